"""The program that runs a file's parser under limits, and writes its records as JSON Lines.

Its arguments are the file of `xgrasp.system`, the parser's script, the limits on memory, CPU
seconds and output, and the arguments of the script's `records`. The file is on stdin.
"""

import runpy
import sys

import msgspec

TOO_LARGE, UNREADABLE = 3, 4
"""Exit statuses for a file at fault. A failure has its cause as the last line on stderr."""


def _main(system: str, script: str, memory: int, seconds: int, output: int, *arguments: int) -> int:
    records = runpy.run_path(script)["records"]
    encode = msgspec.json.Encoder(enc_hook=str).encode
    runpy.run_path(system)["limit_process"](memory, seconds)
    try:
        for record in records(sys.stdin.buffer, *arguments):
            line = encode(record) + b"\n"
            if (output := output - len(line)) < 0:
                return TOO_LARGE
            sys.stdout.buffer.write(line)
    except MemoryError:
        return TOO_LARGE
    except BaseException as error:  # Some damage makes a Rust library panic, which is no Exception.
        if isinstance(error, KeyboardInterrupt) or getattr(error, "errno", None):
            raise
        sys.stderr.write(" ".join(str(error).split()) + "\n")
        return TOO_LARGE if "limit exceeded" in str(error) else UNREADABLE
    return 0


if __name__ == "__main__":
    sys.exit(_main(sys.argv[1], sys.argv[2], *map(int, sys.argv[3:])))

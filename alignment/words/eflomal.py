"""Running eflomal (Östling and Tiedemann 2016), which is a separate program under the GPL."""

import importlib.util
import os
import signal
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from alignment.arrays.ragged import Ragged
from alignment.errors import AlignmentError
from alignment.words.eflomal_files import Priors, read_partners, write_priors, write_sentences

MAX_TOKENS = 8_000_000
"""The most tokens a side for one run: eflomal's 32-bit float counters stop at twice this."""

HOW_TO_INSTALL = (
    "install xgrasp's extra `eflomal`, which needs make and a C compiler with OpenMP (on Windows, "
    "under WSL)"
)

_REINSTALL = "run `pip install --force-reinstall --no-cache-dir --no-deps eflomal`"
_REMEDIES = {
    "SIGILL": f"it was compiled for another processor, so {_REINSTALL}",
    "SIGKILL": "memory may have run out, so try a lower --memory or --jobs",
}

# Kills its process group, eflomal's too, when its input closes: at the latest when we are killed.
_WATCHDOG = ("/bin/sh", "-c", "read -r line; kill -s KILL 0")


@dataclass(frozen=True)
class Sampling:
    """How long eflomal works."""

    sweeps: tuple[int, int, int]
    """Over the corpus, with IBM model 1, the HMM, and the HMM with fertility."""
    samplers: int = 1
    threads: int = 1


def is_installed() -> bool:
    """Say whether eflomal's package is there, working or not."""
    return importlib.util.find_spec("eflomal") is not None


def program() -> Path:
    """Return eflomal's program, without importing its package."""
    package = importlib.util.find_spec("eflomal")
    if package is None or package.origin is None:
        raise AlignmentError(f"eflomal is not installed; {HOW_TO_INSTALL}")
    path = Path(package.origin).parent / "bin" / "eflomal"
    if not path.is_file():
        raise AlignmentError(f"eflomal's program {path} is missing; {_REINSTALL}")
    return path


def align(
    source: Ragged, target: Ragged, priors: Priors, sampling: Sampling, folder: Path
) -> tuple[Ragged, Ragged]:
    """Return the partner of each target token, and that of each source token.

    Sentences have from 1 to 1,024 words, numbered from 0. `folder` is for scratch files.
    """
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        files = {flag: Path(scratch, flag[1:]) for flag in ("-s", "-t", "-p", "-f", "-r")}
        sizes = write_sentences(files["-s"], source), write_sentences(files["-t"], target)
        write_priors(files["-p"], priors, sizes)
        sweeps = dict(zip(("-1", "-2", "-3"), sampling.sweeps, strict=True))
        options = {**files, **sweeps, "-m": 3, "-n": sampling.samplers}
        _run([str(part) for option in options.items() for part in option], sampling.threads)
        return (
            read_partners(files["-f"], target, source, own_column=1),
            read_partners(files["-r"], source, target, own_column=0),
        )


def _run(arguments: list[str], threads: int) -> None:
    # eflomal nests its threads, so that OMP_NUM_THREADS alone is no cap.
    limits = dict.fromkeys(("OMP_THREAD_LIMIT", "OMP_NUM_THREADS"), str(threads))
    with subprocess.Popen(_WATCHDOG, stdin=subprocess.PIPE, process_group=0) as watchdog:
        try:
            finished = subprocess.run(
                [program(), "-q", *arguments],
                env=os.environ | limits,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                process_group=watchdog.pid,
            )
        except OSError as error:
            raise AlignmentError(
                f"eflomal cannot start ({error.strerror}); {_REINSTALL}"
            ) from error
    if finished.returncode:
        complaint = finished.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise AlignmentError(_explain(finished.returncode, complaint))


def _explain(status: int, complaint: str) -> str:
    advice = f"check for free disk space and memory, or {_REINSTALL}"
    if status > 0:
        return f"eflomal failed with status {status} ({complaint or 'no message'}); {advice}"
    name = {number.value: number.name for number in signal.Signals}.get(-status, str(-status))
    return f"eflomal was ended by signal {name}; {_REMEDIES.get(name, advice)}"

"""Running eflomal (Östling and Tiedemann 2016), which is a separate program under the GPL."""

import importlib.util
import os
import signal
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from alignment.eflomal_files import Priors, read_partners, write_priors, write_sentences
from alignment.errors import AlignmentError
from alignment.ragged import Ragged

MAX_TOKENS = 8_000_000
"""The most tokens a side for one run: eflomal's 32-bit float counters stop at twice this."""

_REINSTALL = "run `pip install --force-reinstall --no-cache-dir --no-deps eflomal`"
_REMEDIES: dict[int, str] = {
    signal.SIGILL: f"it was compiled for another processor, so {_REINSTALL}",
    signal.SIGKILL: "memory may have run out, so try a lower --memory or --jobs",
}

# The pipe closes without a line only if we die, however we die.
_WATCHDOG = 'trap "" INT TERM; read finished || kill -KILL "$0"'


@dataclass(frozen=True)
class Sampling:
    """How long eflomal works."""

    sweeps: tuple[int, int, int]
    """Over the corpus, with IBM model 1, the HMM, and the HMM with fertility."""
    samplers: int = 1
    threads: int = 1


def program() -> Path:
    """Return eflomal's program, without importing its package."""
    package = importlib.util.find_spec("eflomal")
    if package is None or package.origin is None:
        raise AlignmentError(
            "eflomal is not installed; run `pip install eflomal`, which needs make and a C compiler"
        )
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
    try:
        child = subprocess.Popen(
            [program(), "-q", *arguments],
            env=os.environ | limits,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
        )
    except OSError as error:
        raise AlignmentError(f"eflomal cannot start ({error.strerror}); {_REINSTALL}") from error
    with child:
        try:
            complaint = _wait_watched(child)
        finally:
            child.kill()
    if child.returncode:
        raise AlignmentError(_explain(child.returncode, complaint))


def _wait_watched(child: subprocess.Popen[bytes]) -> str:
    """Wait for a child that must not outlive this process, and return its last line of stderr."""
    command = ["/bin/sh", "-c", _WATCHDOG, str(child.pid)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as watchdog:
        complaints = child.communicate()[1]
        watchdog.communicate(b"\n")
    return complaints.decode(errors="replace").strip().rpartition("\n")[2]


def _explain(status: int, complaint: str) -> str:
    advice = f"check for free disk space and memory, or {_REINSTALL}"
    if status > 0:
        return f"eflomal failed with status {status} ({complaint or 'no message'}); {advice}"
    names = {number.value: number.name for number in signal.Signals}
    return (
        f"eflomal was ended by signal {names.get(-status, -status)}; "
        f"{_REMEDIES.get(-status, advice)}"
    )

"""Time and memory of a command together with all the processes that it starts."""

import resource
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

XGRASP = (sys.executable, "-m", "xgrasp")

_SECONDS_BETWEEN_SAMPLES = 0.1


@dataclass(frozen=True)
class Measurement:
    """What a command cost."""

    seconds: float
    cpu_seconds: float
    peak_bytes: int
    """The largest sum of resident sizes that was sampled. Mapped files count."""

    def __str__(self) -> str:
        return (
            f"{self.seconds:.1f} s, {self.cpu_seconds:.1f} s of CPU, "
            f"{self.peak_bytes / 2**30:.2f} GB at the peak"
        )


def measure(command: Sequence[str | Path], **options: Any) -> Measurement:
    """Run a command, which must succeed. `options` are those of `subprocess.Popen`."""
    started, cpu_before, peak = time.perf_counter(), _cpu_of_children(), 0
    with subprocess.Popen(command, **options) as process:
        root = psutil.Process(process.pid)
        while process.returncode is None:
            peak = max(peak, _resident_bytes(root))
            with suppress(subprocess.TimeoutExpired):
                process.wait(_SECONDS_BETWEEN_SAMPLES)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Measurement(time.perf_counter() - started, _cpu_of_children() - cpu_before, peak)


def folder_bytes(folder: Path) -> int:
    """Return the size of all the files below a folder."""
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def _resident_bytes(root: psutil.Process) -> int:
    total = 0
    with suppress(psutil.NoSuchProcess):
        for process in [root, *root.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
    return total


def _cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime

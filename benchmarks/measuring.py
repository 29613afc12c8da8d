"""Time and memory: of a call, or of a command together with all the processes that it starts."""

import os
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import psutil

XGRASP = (sys.executable, "-m", "xgrasp")

Clock = Callable[[], float]

_IMPORTS = (sys.executable, "-c", "import numpy, click")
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


def cpu_seconds() -> float:
    """Return the CPU time of this process and its ended children: the clock for a busy machine."""
    return time.process_time() + _cpu_of_children()


def seconds(clock: Clock, action: Callable[[], object]) -> float:
    """Return how long an action takes."""
    started = clock()
    action()
    return clock() - started


def milliseconds(clock: Clock, action: Callable[[], object], repeats: int = 5) -> float:
    """Return the median time of an action that has been done once before."""
    action()
    return 1000 * statistics.median(seconds(clock, action) for _ in range(repeats))


def run(command: Sequence[str | Path], stdin: str = "") -> None:
    """Run a command, which must succeed, and show only what it says if it fails."""
    done = subprocess.run(command, input=stdin.encode(), capture_output=True, check=False)
    if done.returncode:
        sys.stderr.buffer.write(done.stderr)
    done.check_returncode()


def cold_ratio(
    clock: Clock, arguments: Sequence[str | Path], stdins: Sequence[str] = ("",) * 7
) -> float:
    """Run xgrasp once for each of `stdins`, in turns with importing NumPy and click, and divide."""
    if clock is cpu_seconds:
        # Idle BLAS threads spin, which would count for NumPy's side alone.
        os.environ["OPENBLAS_NUM_THREADS"] = "1"
    return statistics.median(
        seconds(clock, partial(run, [*XGRASP, *arguments], stdin))
        / seconds(clock, partial(run, _IMPORTS))
        for stdin in stdins
    )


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

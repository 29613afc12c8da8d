"""The bound that `--memory` sets on all of a build's processes together."""

import ctypes
import math
import re
from collections.abc import Callable
from dataclasses import dataclass

import pyarrow as pa

from xgrasp.errors import BuildError, UsageError

PROGRAM_BYTES = {"bitext": 380 << 20, "corpus": 300 << 20}
"""What a process that builds each half takes, with its libraries and kernels but no data."""

_DEFAULT = 4 << 30
_LEAST = 512 << 20
_LEAST_A_JOB = 512 << 20
_LEAST_OF_PARENT = 768 << 20
_UNITS = {"": 0, "K": 10, "M": 20, "G": 30, "T": 40}
_ADVICE_STEP = 256 << 20


@dataclass
class MemoryBound:
    """A number of bytes. One that the user gave is never passed; the default yields to a need."""

    total: int
    is_given: bool = True
    program: int = max(PROGRAM_BYTES.values())

    @classmethod
    def of(cls, size: str | int | None) -> "MemoryBound":
        """Return the bound of a size such as `4G`, `1.5GB` or `800M`, or else the default."""
        return cls(_DEFAULT, is_given=False) if size is None else cls(parse_memory(size))

    @property
    def most_jobs(self) -> int:
        """How many jobs fit beside the parent process. A single job runs inside it."""
        return max(1, (self.total - _LEAST_OF_PARENT) // _LEAST_A_JOB)

    def room(self, jobs: int) -> int:
        """Return the bytes left for data, beside the programs of that many jobs."""
        return self.total - self.program * (1 if jobs == 1 else jobs + 1)

    def afford(self, data_bytes: int, notice: Callable[[str], None]) -> None:
        """Make sure that one process can hold that much data."""
        if data_bytes <= self.room(1):
            return
        needed = math.ceil((data_bytes + self.program) / _ADVICE_STEP) * _ADVICE_STEP
        size = f"{needed / 2**30:g}G"
        if self.is_given:
            raise BuildError(
                f"this text needs --memory {size} or more; run the same command with that, and "
                "it will go on from the stages that are finished"
            )
        notice(f"This text needs more memory than the default, so up to {size} will be used.")
        self.total = needed


def hand_back() -> None:
    """Return to the system the freed memory that this process's allocators hold on to."""
    pa.default_memory_pool().release_unused()
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):  # Only glibc has it, or needs it.
        trim(0)


def parse_memory(size: str | int) -> int:
    """Return the bytes in a size."""
    match = re.fullmatch(r"(\d{1,15}(?:\.\d+)?) ?([KMGT]?)(?:I?B)?", str(size).strip().upper())
    amount = int(float(match[1]) * 2 ** _UNITS[match[2]]) if match else 0
    if amount < _LEAST:
        raise UsageError(f"--memory takes a size of at least 512M, such as 4G, not {size}")
    return amount

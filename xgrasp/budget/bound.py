"""The bound that `--memory` sets on all of a command's processes together."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass

from xgrasp.budget.costs import MB, PROGRAMS
from xgrasp.errors import BuildError, UsageError

_DEFAULT = 4096 * MB
_LEAST = 512 * MB
_LEAST_PER_JOB = 512 * MB
_LEAST_FOR_PARENT = 768 * MB
_ADVICE_STEP = 256 * MB
_UNITS = {"": 0, "K": 10, "M": 20, "G": 30, "T": 40}


@dataclass
class MemoryBound:
    """A number of bytes. One that the user gave is never passed; the default yields to a need."""

    total: int
    is_given: bool = True
    program: int = max(PROGRAMS.values())

    @classmethod
    def of(cls, size: str | int | None, work: str = "bitext") -> "MemoryBound":
        """Return the bound of a size such as `4G`, `1.5GB` or `800M`, for one of `PROGRAMS`."""
        if size is None:
            return cls(_DEFAULT, is_given=False, program=PROGRAMS[work])
        return cls(_parse_size(size), program=PROGRAMS[work])

    @property
    def most_jobs(self) -> int:
        """How many jobs fit beside the parent process. A single job runs inside it."""
        return max(1, (self.total - _LEAST_FOR_PARENT) // _LEAST_PER_JOB)

    def room(self, jobs: int) -> int:
        """Return the bytes left for data, beside the programs of that many jobs."""
        return self.total - self.program * (1 if jobs == 1 else jobs + 1)

    def afford(self, data_bytes: int, notice: Callable[[str], None] = lambda _: None) -> None:
        """Make sure that one process can hold that much data."""
        if data_bytes <= self.room(1):
            return
        needed = math.ceil((data_bytes + self.program) / _ADVICE_STEP) * _ADVICE_STEP
        size = f"{needed / 2**30:g}G"
        if self.is_given:
            raise BuildError(
                "too-little-memory",
                "this text needs --memory {size} or more; run the same command with that, and it "
                "will reuse any stages that are finished",
                size=size,
            )
        notice(f"This text needs more memory than the default, so up to {size} will be used.")
        self.total = needed


def _parse_size(size: str | int) -> int:
    match = re.fullmatch(r"(\d{1,15}(?:\.\d+)?) ?([KMGT]?)(?:I?B)?", str(size).strip().upper())
    amount = int(float(match[1]) * 2 ** _UNITS[match[2]]) if match else 0
    if amount < _LEAST:
        raise UsageError(
            "bad-memory-size",
            "--memory takes a size of at least 512M, such as 4G, not {size}",
            size=size,
        )
    return amount

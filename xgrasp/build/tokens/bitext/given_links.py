"""Links that the user brings from another aligner."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

import numpy as np

from alignment.arrays.ragged import Array, Ragged, offsets_of
from xgrasp.errors import DataError
from xgrasp.readers.bitext.pairs import Pair

_LINKS = re.compile(r"\s*+(?:\d{1,9}-\d{1,9}(?:\s++|\Z))*+", re.ASCII)
_PAIRS_TO_JUDGE_BY = 10_000
_MOST_MISFITS = 0.01
_TOKEN = re.compile(r"[^ \t]+")


@dataclass(frozen=True)
class LinkLines:
    """A run of lines of a links file, one for each pair of a batch."""

    file: str
    first_line: int
    lines: list[str]

    def parse(self, rows: Array, lengths: Array) -> Ragged:
        """Return the links on some lines, checked against their (source, target) token counts."""
        links = self._numbers(rows)
        owners = links.row_numbers()
        outside = np.flatnonzero((links.values >= lengths[owners]).any(axis=1))
        if len(outside):
            source, target = links.values[outside[0]]
            owner = owners[outside[0]]
            raise DataError(
                "link-out-of-range",
                "{file}, line {line}: the link {link} is out of range for a pair of {sources} and "
                "{targets} tokens; links are source-target, counted from 0",
                file=self.file,
                line=self.first_line + int(rows[owner]),
                link=f"{source}-{target}",
                sources=int(lengths[owner, 0]),
                targets=int(lengths[owner, 1]),
            )
        keys = np.sort(owners << 32 | links.values[:, 1] << 16 | links.values[:, 0])
        keys = keys[np.diff(keys, prepend=-1) != 0]
        values = np.stack([keys & 0xFFFF, keys >> 16 & 0xFFFF], axis=1).astype(np.uint16)
        return Ragged(values, offsets_of(np.bincount(keys >> 32, minlength=len(rows))))

    def _numbers(self, rows: Array) -> Ragged:
        lines = [self.lines[row] for row in rows.tolist()]
        for row, line in zip(rows.tolist(), lines, strict=True):
            if not _LINKS.fullmatch(line):
                raise DataError(
                    "not-links",
                    "{file}, line {line}: expected links such as `0-0 2-1`, found {found!r}",
                    file=self.file,
                    line=self.first_line + row,
                    found=line[:40],
                )
        offsets = offsets_of([line.count("-") for line in lines])
        text = " ".join(lines).replace("-", " ")
        numbers = np.fromstring(text, np.int64, 2 * int(offsets[-1]), sep=" ")
        return Ragged(numbers.reshape(-1, 2), offsets)


def fit_spaced_tokens(pairs: Iterable[Pair], lines: Iterable[str]) -> bool:
    """Say whether links index the space-separated tokens of the pairs, by the first of them.

    A rare misfit is a bad link, to be reported, and no sign that the links mean other tokens.
    """
    judged = islice(zip(pairs, lines, strict=False), _PAIRS_TO_JUDGE_BY)
    misfits = [not _fits(pair, line) for pair, line in judged]
    return sum(misfits) <= _MOST_MISFITS * len(misfits)


def _fits(pair: Pair, line: str) -> bool:
    sources, targets = len(_TOKEN.findall(pair.source)), len(_TOKEN.findall(pair.target))
    links = re.findall(r"(\d{1,9})-(\d{1,9})", line)
    return all(int(source) < sources and int(target) < targets for source, target in links)

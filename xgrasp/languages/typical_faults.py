"""Reads a language's list of learners' typical faults, for the checker and the translator."""

from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

SOMETIMES, ALWAYS = 1, 2
"""How often a listed wording is wrong."""


class Entry(NamedTuple):
    """The right words for a wrong one, and how often it is wrong."""

    rights: tuple[str, ...] = ()
    grade: int = 0


Listed = dict[tuple[str, str], Entry]
"""The entry for each wrong word and its partner: ("do", "choice") has "make"."""


@cache
def listed_faults(path: Path) -> dict[str, Listed]:
    """Return the faults under each heading of a list."""
    sections: dict[str, Listed] = {}
    for line in path.read_text(encoding="utf-8").splitlines():
        partners, colon, entries = line.partition(": ")
        if not line or line.startswith("#"):
            continue
        if not colon:
            section = sections[line] = {}
            continue
        for entry in entries.split("; "):
            rights, wrongs = map(str.split, entry.split("<"))
            own = tuple(right.strip("-") for right in rights)
            for wrong, partner in product(wrongs, partners.split()):
                grade = SOMETIMES if wrong.endswith("?") else ALWAYS
                section[wrong.strip("-?"), partner] = Entry(own, grade)
    return sections

"""Reads WordNet 3.0's database files, as Debian's wordnet-base installs them."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

SENSE_TYPES = {"noun": "1", "verb": "2", "adj": "35", "adv": "4"}
"""The digits that stand for each part of speech in a sense's key, by its name in file names."""


class Synset(NamedTuple):
    """A line of a data file."""

    offset: str
    lexicographer_file: int
    words: list[str]
    pointers: list[tuple[str, str, str]]
    """The symbol, the target's offset and the letter of the target's part of speech."""


def read_rows(path: Path) -> Iterator[list[str]]:
    """Yield the fields of each line, without glosses and the licence at the top."""
    for line in path.read_text(encoding="utf-8").splitlines():
        if not line.startswith(" "):
            yield line.partition("|")[0].split()


def read_synsets(wordnet: Path, name: str) -> Iterator[Synset]:
    """Yield the synsets of one part of speech."""
    for offset, file, _, word_count, *rest in read_rows(wordnet / f"data.{name}"):
        # A word takes two fields, and a pointer four.
        end = 2 * int(word_count, 16)
        words = [word.partition("(")[0] for word in rest[:end:2]]
        starts = range(end + 1, end + 1 + 4 * int(rest[end]), 4)
        yield Synset(
            offset, int(file), words, [(rest[n], rest[n + 1], rest[n + 2]) for n in starts]
        )


def read_glosses(wordnet: Path, name: str) -> dict[str, str]:
    """Return each synset's definition and quoted examples, by its offset."""
    lines = (wordnet / f"data.{name}").read_text(encoding="utf-8").splitlines()
    return {line.split()[0]: line.partition("|")[2] for line in lines if not line.startswith(" ")}


def read_counts(wordnet: Path, name: str) -> Counter[str]:
    """Return how often each lemma has one part of speech in the sense-tagged texts."""
    counts: Counter[str] = Counter()
    for key, _, count in read_rows(wordnet / "cntlist.rev"):
        lemma, _, sense = key.partition("%")
        if sense[0] in SENSE_TYPES[name]:
            counts[lemma] += int(count)
    return counts

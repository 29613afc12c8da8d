"""Scores a sentence alignment against a gold one, as the papers on Vecalign and Bertalign do."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from xgrasp.errors import DataError
from xgrasp.readers.files.opening import single_file
from xgrasp.results import Result

Group = tuple[tuple[int, ...], tuple[int, ...]]
"""The numbers of some source sentences, and of their translation's."""

_NUMBERS = r"\[((?: *\d{1,9} *(?:,|(?=\])))*+) *\]"
_GROUP = re.compile(rf"{_NUMBERS} *: *{_NUMBERS}(?::.*)?")


@dataclass(frozen=True)
class SentenceScore(Result):
    """Strict scores count a group that is exactly a gold one; lax scores, one that overlaps it.

    Precision is over all groups, and recall over the gold groups that have two sides.
    """

    f1: float
    precision: float
    recall: float
    lax_f1: float
    groups: int
    gold_groups: int
    documents: int
    settings: dict[str, Any] = field(default_factory=dict)


def gold_files(named: Iterable[str | Path]) -> list[Path]:
    """Return the files that were named, and the `.gold` files of the folders."""
    found = []
    for path in map(Path, named):
        files = sorted(path.glob("*.gold")) if path.is_dir() else [path]
        if not (files and files[0].exists()):
            raise DataError("no-gold-file", "there is no gold file at {path}", path=str(path))
        found += files
    return found


def texts_beside(
    gold: Path, codes: tuple[str, str], given: tuple[str | Path | None, str | Path | None]
) -> tuple[Path, Path]:
    """Return a gold file's two texts: those that were given, or else NAME.LANGUAGE.txt."""
    source, target = (
        Path(path or gold.with_suffix(f".{code}.txt"))
        for code, path in zip(codes, given, strict=True)
    )
    for path in (source, target):
        if not path.exists():
            raise DataError(
                "no-gold-text",
                "{file} does not exist; name the texts of {gold} with --src and --tgt, or their "
                "languages with --src-lang and --tgt-lang",
                file=str(path),
                gold=str(gold),
            )
    return source, target


def read_gold(path: Path) -> list[Group]:
    """Read lines such as `[3]:[4, 5]`, which may end with a score after another colon."""
    file, groups = single_file(path), []
    for number, line in enumerate(file.lines(), 1):
        if found := _GROUP.fullmatch(line.strip()):
            source, target = (tuple(map(int, re.findall(r"\d+", side))) for side in found.groups())
            groups.append((source, target))
        elif line.strip():
            raise DataError(
                "bad-gold-group",
                "{file}, line {line}: expected sentence numbers from 0, as in [3]:[4, 5]",
                file=file.name,
                line=number,
            )
    if not groups:
        raise DataError("no-gold-groups", "{file} has no groups of sentences", file=file.name)
    return groups


def score_groups(documents: Iterable[tuple[list[Group], list[Group]]]) -> SentenceScore:
    """Score the groups of each document against its gold ones, all counted together."""
    precise, recalled, count = Counter[str](), Counter[str](), 0
    for found, gold in documents:
        precise += _hits(found, gold)
        recalled += _hits([group for group in gold if all(group)], found)
        count += 1
    strict, lax = (
        [hits[kind] / max(hits["all"], 1) for hits in (precise, recalled)]
        for kind in ("strict", "lax")
    )
    sizes = precise["all"], recalled["all"], count
    return SentenceScore(_f1(*strict), strict[0], strict[1], _f1(*lax), *sizes)


def _hits(groups: list[Group], others: list[Group]) -> Counter[str]:
    exact = set(others)
    partners = {sentence: set(targets) for sources, targets in others for sentence in sources}
    hits = Counter[str]()
    for sources, targets in filter(any, groups):
        is_exact = (sources, targets) in exact
        overlaps = any(partners.get(sentence, set()).intersection(targets) for sentence in sources)
        hits.update(all=1, strict=int(is_exact), lax=int(is_exact or overlaps))
    return hits


def _f1(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall) if precision + recall else 0.0

"""Measuring word links against people's."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, Literal

from alignment.words.aer import Annotation, accuracy, parse_links
from xgrasp.errors import DataError, UsageError
from xgrasp.export.budget import Budget
from xgrasp.export.pairs import bitext_records, link_records
from xgrasp.readers.files.opening import read_lines
from xgrasp.results import Result
from xgrasp.store.paging import Pager
from xgrasp.store.snapshot import Bitext

End = Literal["first", "last"]

_BUDGET = Budget(rows=50_000, pager=Pager(None))


@dataclass(frozen=True)
class AlignmentScore(Result):
    """How links compare with gold links. The three measures are shares from 0 to 1."""

    aer: float
    precision: float
    recall: float
    pairs: int
    missing: int
    """The gold pairs that the model left out, which are scored as having no links."""
    links: int
    sure_links: int
    possible_links: int
    """The sure links too."""
    gold_base: int
    """The number of a sentence's first token in the gold file."""
    matched_by: str
    """How the gold pairs were found: by their `text`, or as the `first` or `last` pairs."""
    settings: dict[str, dict[str, Any]]
    """What the model was built with; empty for a file of links."""


@dataclass(frozen=True)
class _Gold:
    name: str
    pairs: list[Annotation]
    base: int


@dataclass(frozen=True)
class _Pair:
    """An input pair of a model. All three are empty if it was left out."""

    source: str
    target: str
    links: str

    def can_have(self, annotation: Annotation) -> bool:
        return annotation.fits(self.source.count(" ") + 1, self.target.count(" ") + 1)


_LEFT_OUT = _Pair("", "", "")


def score_bitext(
    bitext: Bitext, gold: str | Path, text: str | Path | None, end: End | None, base: int | None
) -> AlignmentScore:
    """Score a model's links; see `Model.evaluate_alignment`."""
    reference = _read_gold(gold, base)
    if text and end:
        raise UsageError(
            "text-and-end", "find the gold pairs either by --text or by --at, not by both"
        )
    sibling = Path(gold).parent / f"{Path(gold).stem}.tsv"
    if not (text or end) and sibling.is_file() and sibling != Path(gold):
        text = sibling
    if text:
        matched_by, pairs = "text", _pairs_with_text(bitext, text, reference)
    else:
        matched_by, pairs = _pairs_at_end(bitext, reference, end)
    _check_tokens(pairs, reference, raw=bitext.settings.text.tokens == "raw")
    settings = bitext.settings.as_dict()
    return _score(
        [parse_links(pair.links) for pair in pairs],
        reference,
        matched_by,
        missing=pairs.count(_LEFT_OUT),
        settings={name: settings[name] for name in ("text", "alignment")},
    )


def score_file(
    links: str | Path, gold: str | Path, end: End | None, base: int | None
) -> AlignmentScore:
    """Score a file of links; see `xgrasp.evaluate_links`."""
    reference = _read_gold(gold, base)
    size = len(reference.pairs)
    ends, count = _ends(enumerate(read_lines(links), 1), size)
    if count < size:
        raise _length_differs(links, count, reference)
    if count > size and end is None:
        raise DataError(
            "gold-end-unknown",
            "{file} has {lines:,} lines, but {gold} has {pairs:,}; say with --at whether the gold "
            "pairs are first or last",
            file=str(links),
            lines=count,
            gold=str(gold),
            pairs=size,
        )
    return _score(_parse(str(links), ends[end or "first"]), reference, end or "first", 0, {})


def _score(
    found: Sequence[Annotation],
    gold: _Gold,
    matched_by: str,
    missing: int,
    settings: dict[str, dict[str, Any]],
) -> AlignmentScore:
    return AlignmentScore(
        *accuracy([each.possible for each in found], gold.pairs),
        pairs=len(found),
        missing=missing,
        links=sum(len(each.possible) for each in found),
        sure_links=sum(len(each.sure) for each in gold.pairs),
        possible_links=sum(len(each.possible) for each in gold.pairs),
        gold_base=gold.base,
        matched_by=matched_by,
        settings=settings,
    )


def _parse(name: str, lines: Iterable[tuple[int, str]]) -> list[Annotation]:
    annotations = []
    for number, line in lines:
        try:
            annotations.append(parse_links(line))
        except ValueError as error:
            raise DataError(
                "unreadable-links",
                "{file}, line {line:,}: {cause}",
                file=name,
                line=number,
                cause=str(error),
            ) from error
    return annotations


def _read_gold(path: str | Path, base: int | None) -> _Gold:
    """Read gold links. They count from 1 if no position in the file is 0."""
    pairs = _parse(str(path), enumerate(read_lines(path), 1))
    least = min((min(link) for pair in pairs for link in pair.possible), default=None)
    if least is None:
        raise DataError("no-gold-links", "{file} has no links", file=str(path))
    base = min(least, 1) if base is None else base
    if least < base:
        raise DataError(
            "wrong-gold-base",
            "{file} has the position {position}, so it does not count from {base}",
            file=str(path),
            position=least,
            base=base,
        )
    return _Gold(str(path), [pair.shifted(-base) for pair in pairs], base)


def _length_differs(file: str | Path, lines: int, gold: _Gold) -> DataError:
    return DataError(
        "gold-length-differs",
        "{file} has {lines:,} lines, but {gold} has {pairs:,}",
        file=str(file),
        lines=lines,
        gold=gold.name,
        pairs=len(gold.pairs),
    )


def _ends(items: Iterator[Any], size: int) -> tuple[dict[str, list[Any]], int]:
    """Return the first and the last items, and the number of all."""
    first = list(islice(items, size))
    last, count = deque(first, size), len(first)
    for item in items:
        last.append(item)
        count += 1
    return {"first": first, "last": list(last)}, count


def _model_pairs(bitext: Bitext) -> Iterator[tuple[str, str, str]]:
    batches = bitext_records(bitext, _BUDGET), link_records(bitext, _BUDGET)
    for texts, links in zip(*batches, strict=True):
        columns = (column.to_pylist() for column in (*texts.columns, *links.columns))
        yield from zip(*columns, strict=True)


def _pairs_with_text(bitext: Bitext, text: str | Path, gold: _Gold) -> list[_Pair]:
    keys = [_key(line.replace(" ||| ", "\t").split("\t")[:2]) for line in read_lines(text)]
    if len(keys) != len(gold.pairs):
        raise _length_differs(text, len(keys), gold)
    found = dict.fromkeys(keys, _LEFT_OUT)
    for source, target, links in _model_pairs(bitext):
        if (key := (source.lower(), target.lower())) in found:
            found[key] = _Pair(source, target, links)
    return [found[key] for key in keys]


def _key(sides: list[str]) -> tuple[str, ...]:
    return tuple(" ".join(filter(None, side.lower().split(" "))) for side in sides)


def _pairs_at_end(bitext: Bitext, gold: _Gold, end: End | None) -> tuple[str, list[_Pair]]:
    ends, count = _ends(_model_pairs(bitext), len(gold.pairs))
    if count < len(gold.pairs):
        raise DataError(
            "model-shorter-than-gold",
            "the model has {found:,} pairs, but {gold} has {pairs:,}",
            found=count,
            gold=gold.name,
            pairs=len(gold.pairs),
        )
    pairs = {name: [_Pair(*row) for row in rows] for name, rows in ends.items()}
    fitting = [name for name in pairs if _first_misfit(pairs[name], gold) is None]
    if end is None and len(fitting) == 2 and pairs["first"] != pairs["last"]:
        raise UsageError(
            "gold-fits-both-ends",
            "the gold links fit both the first and the last pairs; choose with --at",
        )
    chosen: str = end or (fitting[0] if fitting else "last")
    return chosen, pairs[chosen]


def _first_misfit(pairs: list[_Pair], gold: _Gold) -> int | None:
    for line, (pair, annotation) in enumerate(zip(pairs, gold.pairs, strict=True), 1):
        if pair != _LEFT_OUT and not pair.can_have(annotation):
            return line
    return None


def _check_tokens(pairs: list[_Pair], gold: _Gold, raw: bool) -> None:
    """Refuse to score other tokens than the gold links index. A few pairs may have been dropped."""
    missing = pairs.count(_LEFT_OUT)
    if missing > (0 if raw else len(pairs) / 2):
        raise DataError(
            "gold-pairs-missing",
            "{missing:,} of the {pairs:,} gold pairs are not in the model with the same tokens, "
            "the first on line {line:,}; add the gold sentences to the input, and build with "
            "--pretokenized",
            missing=missing,
            pairs=len(pairs),
            line=pairs.index(_LEFT_OUT) + 1,
        )
    if line := _first_misfit(pairs, gold):
        raise DataError(
            "gold-links-misfit",
            "{gold}, line {line:,}: the links do not fit the model's tokens; add the gold "
            "sentences to the input, and build with --pretokenized",
            gold=gold.name,
            line=line,
        )

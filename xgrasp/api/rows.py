"""Each result as the rows of a spreadsheet, the first of which names the columns."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from functools import singledispatch
from typing import Any

from xgrasp.check.results import Check
from xgrasp.export.spreadsheet import Cell
from xgrasp.grasp.results import (
    Collocations,
    Comparison,
    Concordance,
    Frequencies,
    Frequency,
    Group,
    Keyword,
    Keywords,
    Patterns,
    Search,
)
from xgrasp.memory.results import Matches, ParallelConcordance
from xgrasp.pmi.results import Hits
from xgrasp.results import cited
from xgrasp.thesaurus.results import Similar, SimilarWord, Synonym
from xgrasp.translate.results import Translations

Row = tuple[Cell, ...]

ENTRY_COLUMNS = ("kind", "text", "detail", "count", "example", "parallel_example")
"""The columns of translations and of patterns, which the page lists in one file."""


@singledispatch
def rows_of(found: object) -> Iterator[Row]:
    """Yield a result's header, and then a row for each item of its list."""
    raise TypeError(f"{type(found).__name__} is not a list")


def _plain(kind: Any, items: Iterable[object]) -> Iterator[Row]:
    """Yield a column for each field of a dataclass."""
    names = tuple(field.name for field in fields(kind))
    yield names
    yield from (tuple(getattr(item, name) for name in names) for item in items)


@rows_of.register
def _frequencies(found: Frequencies) -> Iterator[Row]:
    return _plain(Frequency, found.items)


@rows_of.register
def _keywords(found: Keywords) -> Iterator[Row]:
    return _plain(Keyword, found.items)


@rows_of.register
def _similar(found: Similar) -> Iterator[Row]:
    return _plain(SimilarWord, found.similar)


@rows_of.register
def _hits(found: Hits) -> Iterator[Row]:
    return _plain(Hits, [found])


@rows_of.register
def _concordance(found: Concordance) -> Iterator[Row]:
    is_parallel = isinstance(found, ParallelConcordance)
    names = "left", "match", "right", "document", *("translation", "rendering") * is_parallel
    yield *names, "origin"
    for line in found.lines:
        yield *(getattr(line, name) for name in names), cited(line.origin)


@rows_of.register
def _matches(found: Matches) -> Iterator[Row]:
    yield "source", "target", "similarity", "origin"
    for each in found.matches:
        yield each.source, each.target, each.similarity, cited(each.origin)


@rows_of.register
def _search(found: Search) -> Iterator[Row]:
    if found.by:
        yield from _plain(Group, found.groups)
    else:
        yield "phrase", "count", "share"
        yield from ((each.text, each.count, round(each.share, 6)) for each in found.phrases)


@rows_of.register
def _collocations(found: Collocations) -> Iterator[Row]:
    measures = "mi", "log_dice", "log_likelihood", "t_score"
    names = "relation", "collocate", "phrase", "count", *measures
    yield *names, "example"
    for each in found.collocations:
        yield *(getattr(each, name) for name in names), each.example.text


@rows_of.register
def _synonym(found: Synonym) -> Iterator[Row]:
    yield "problem", "choice", "score", "is_answer", "method"
    for choice, score in found.scores.items():
        yield found.problem, choice, score, choice == found.answer, found.method


@rows_of.register
def _comparison(found: Comparison) -> Iterator[Row]:
    yield "prefers", "relation", "collocate", *found.words, "example"
    lists = (found.first, found.second, found.both)
    for preferred, collocations in zip((*found.words, "both"), lists, strict=True):
        for each in collocations:
            counts = each.first_count, each.second_count
            yield preferred, each.relation, each.collocate, *counts, each.example.text


@rows_of.register
def _check(found: Check) -> Iterator[Row]:
    yield "start", "end", "found", "replacements", "reason"
    for each in found.suggestions:
        yield each.start, each.end, each.found, "; ".join(each.replacements), each.reason


@rows_of.register
def _translations(found: Translations) -> Iterator[Row]:
    yield ENTRY_COLUMNS
    for each in found.translations:
        pair = next(((one.target, one.source) for one in each.examples), (None, None))
        yield "translation", each.text, each.usage, each.count, *pair
    for part in found.parts:
        for each in part.translations:
            yield "part", each.text, part.query, each.count, None, None
    for frame in found.frames:
        pair = frame.example.target, frame.example.source
        yield "frame", frame.english, frame.chinese, frame.count, *pair


@rows_of.register
def _patterns(found: Patterns) -> Iterator[Row]:
    yield ENTRY_COLUMNS
    for main in found.main:
        yield "main", main.pattern, None, main.count, next(iter(main.examples), None), None
    for kind in ("between", "after", "before"):
        for each in getattr(found, kind):
            yield kind, each.pattern, each.gloss, each.count, next(iter(each.examples), None), None
            for instance in each.instances:
                yield "phrase", instance.wording, each.pattern, instance.count, None, None

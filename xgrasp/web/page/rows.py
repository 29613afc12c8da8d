"""Each view's result as the rows of a CSV file, the first of which names the columns."""

from collections.abc import Iterator

from xgrasp.check.results import Check
from xgrasp.export.spreadsheet import Cell
from xgrasp.grasp.results import Comparison, Concordance, Patterns, Search
from xgrasp.thesaurus.results import Synonym
from xgrasp.translate.results import Translations
from xgrasp.web.page.lookup import Lookup

Row = tuple[Cell, ...]


def of_lookup(found: Lookup) -> Iterator[Row]:
    """Yield translations, frames, collocations, similar words and patterns, told apart by kind."""
    yield "kind", "text", "detail", "count", "example", "parallel_example"
    if found.translations:
        yield from _translations(found.translations)
    for each in found.sketch.collocations if found.sketch else ():
        yield "collocation", each.phrase, each.relation, each.count, each.example.text, None
    for similar in found.similar:
        yield "similar", similar.word, similar.pos, None, None, None
    if found.patterns:
        yield from _patterns(found.patterns)


def of_concordance(found: Concordance) -> Iterator[Row]:
    """Yield the lines, cut around their match."""
    yield "left", "match", "right", "document"
    yield from ((line.left, line.match, line.right, line.document) for line in found.lines)


def of_search(found: Search) -> Iterator[Row]:
    """Yield the phrases."""
    yield "phrase", "count", "share"
    yield from ((each.text, each.count, round(each.share, 6)) for each in found.phrases)


def of_synonym(found: Synonym) -> Iterator[Row]:
    """Yield the choices."""
    yield "problem", "choice", "score", "is_answer", "method"
    for choice, score in found.scores.items():
        yield found.problem, choice, score, choice == found.answer, found.method


def of_comparison(found: Comparison) -> Iterator[Row]:
    """Yield the collocates, with their count beside each word."""
    yield "prefers", "relation", "collocate", *found.words, "example"
    lists = (found.first, found.second, found.both)
    for preferred, collocations in zip((*found.words, "both"), lists, strict=True):
        for each in collocations:
            counts = each.first_count, each.second_count
            yield preferred, each.relation, each.collocate, *counts, each.example.text


def of_check(found: Check) -> Iterator[Row]:
    """Yield the suggestions."""
    yield "start", "end", "found", "replacements", "reason"
    for each in found.suggestions:
        yield each.start, each.end, each.found, "; ".join(each.replacements), each.reason


def _translations(found: Translations) -> Iterator[Row]:
    for each in found.translations:
        pair = next(((one.target, one.source) for one in each.examples), (None, None))
        yield "translation", each.text, each.usage, each.count, *pair
    for part in found.parts:
        for each in part.translations:
            yield "part", each.text, part.query, each.count, None, None
    for frame in found.frames:
        pair = frame.example.target, frame.example.source
        yield "frame", frame.english, frame.chinese, frame.count, *pair


def _patterns(found: Patterns) -> Iterator[Row]:
    for kind in ("between", "after", "before"):
        for each in getattr(found, kind):
            yield kind, each.pattern, each.gloss, each.count, next(iter(each.examples), None), None
            for instance in each.instances:
                yield "phrase", instance.wording, each.pattern, instance.count, None, None

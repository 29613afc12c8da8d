"""The rows of a page's CSV file, where they are not just those of a result in `api.rows`."""

from collections.abc import Iterator

from xgrasp.api.rows import ENTRY_COLUMNS, Row, rows_of
from xgrasp.grasp.results import ClassPattern, MainPattern, Pattern
from xgrasp.results import cited
from xgrasp.translate.results import Example, Translation, Translations
from xgrasp.web.page.checking import Checked
from xgrasp.web.page.lookup import Lookup
from xgrasp.web.page.pieces import labels_of

_COLUMNS = *ENTRY_COLUMNS, "labels", "origin"


def of_lookup(found: Lookup) -> Iterator[Row]:
    """Yield a row for each thing that the page shows, and for no other, told apart by kind."""
    yield _COLUMNS
    for row in _entries(found):
        yield row + (None,) * (len(_COLUMNS) - len(row))


def of_check(checked: Checked) -> Iterator[Row]:
    """Yield the suggestions, each with the wording that the writer chose."""
    chosen = "chosen", *(wording for *_, wording in checked.choices)
    for row, wording in zip(rows_of(checked.found), chosen, strict=True):
        yield *row, wording


def _entries(found: Lookup) -> Iterator[Row]:
    if found.translations:
        yield from _translations(found.translations, found.chosen)
    if sketch := found.sketch:
        for each in sketch.found.collocations:
            yield "collocation", each.phrase, each.relation, each.count, each.example.text
        yield from (("similar", each.word, each.pos) for each in sketch.similar)
    for kind in ("main", "between", "after", "before") if found.usage else ():
        for pattern in getattr(found.usage and found.usage.patterns, kind):
            yield from _pattern(kind, pattern)


def _translations(found: Translations, chosen: Translation | None) -> Iterator[Row]:
    for each in found.translations:
        labels = ", ".join(labels_of(each))
        yield "translation", each.text, each.usage, each.count, None, None, labels
        for example in each.examples if each is chosen else ():
            yield "example", each.text, None, None, *_pair(example)
    for entry in found.entries:
        yield "entry", "; ".join(entry.definitions), entry.reading, *[None] * 4, entry.dictionary
    for part in found.parts:
        yield from (("part", each.text, part.query, each.count) for each in part.translations)
    for near in found.matches:
        yield (
            "match",
            None,
            near.similarity,
            None,
            near.target,
            near.source,
            None,
            cited(near.origin),
        )
    for frame in found.frames:
        yield "frame", frame.english, frame.chinese, frame.count, *_pair(frame.example)


def _pair(example: Example) -> Row:
    return example.target, example.source, None, cited(example.origin)


def _pattern(kind: str, found: Pattern | MainPattern) -> Iterator[Row]:
    if isinstance(found, ClassPattern):
        yield "class", found.pattern, found.gloss, found.count
        return
    gloss = found.gloss if isinstance(found, Pattern) else None
    yield kind, found.pattern, gloss, found.count, *found.examples[:1]
    yield from (("phrase", each.wording, found.pattern, each.count) for each in found.instances)

"""The look-up page as the rows of a CSV file. Those of other results are in `api.rows`."""

from collections.abc import Iterator
from itertools import islice

from xgrasp.api.rows import ENTRY_COLUMNS, Row, rows_of
from xgrasp.web.page.lookup import Lookup


def of_lookup(found: Lookup) -> Iterator[Row]:
    """Yield translations, frames, collocations, similar words and patterns, told apart by kind."""
    yield ENTRY_COLUMNS
    if found.translations:
        yield from islice(rows_of(found.translations), 1, None)
    for each in found.sketch.collocations if found.sketch else ():
        yield "collocation", each.phrase, each.relation, each.count, each.example.text, None
    for similar in found.similar:
        yield "similar", similar.word, similar.pos, None, None, None
    if found.patterns:
        yield from islice(rows_of(found.patterns), 1, None)

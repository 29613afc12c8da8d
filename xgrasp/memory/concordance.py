"""A bitext's concordance: every hit, with its translation and the words that render it."""

import math
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.errors import QueryError
from xgrasp.grasp.concordance import Page, in_order_of_text, rows_on_page
from xgrasp.grasp.examples import Examples
from xgrasp.grasp.results import Line
from xgrasp.index.marks import marks_of
from xgrasp.index.restricted import Restricted
from xgrasp.memory.renderings import Renderings
from xgrasp.memory.results import ParallelConcordance, ParallelLine
from xgrasp.store.characters import CharacterIndex
from xgrasp.store.snapshot import Corpus
from xgrasp.translate.find.characters import folded, pieces_of
from xgrasp.translate.find.occurrences import CONTIGUOUS, GAPPED, INSIDE, spread
from xgrasp.translate.lookup import Lookup

MOST_COUNTED = 20_000
"""The renderings of more hits are counted only when the lines are chosen or sorted by them."""

_RENDERINGS_NAMED = 12
_LONGEST_GAP = 30


class Hits(NamedTuple):
    """A row for each hit, with the positions of its tokens. A short row repeats its last."""

    tokens: Array
    kinds: Array
    text: str = ""
    """The folded characters that were found, which may begin or end inside a token."""

    @classmethod
    def of_tokens(cls, tokens: Array) -> "Hits":
        """Return hits of whole tokens."""
        return cls(tokens, np.full(len(tokens), CONTIGUOUS))

    @classmethod
    def of_lookup(cls, lookup: Lookup) -> "Hits":
        """Return the uses that `translate-query` counts. Those it has kept need no new check."""
        return cls(lookup.found.tokens, np.minimum(lookup.found.kinds, GAPPED))


def find_characters(corpus: Corpus, index: CharacterIndex, query: str) -> Hits:
    """Find a query in either script, however the text was cut. `…` is a gap within a segment."""
    store = corpus.tokens
    pieces = pieces_of(folded(store, query))
    found = index.find(pieces[0] if pieces else "")
    firsts, rows = np.unique(found.first, return_index=True)
    rows = rows[store.holds(firsts)] if isinstance(store, Restricted) else rows
    tokens = spread(found.first[rows], found.last[rows])
    if len(pieces) <= 1:
        return Hits(tokens, np.where(found.whole[rows], CONTIGUOUS, INSIDE), "".join(pieces))
    for following in map(index.find, pieces[1:]):
        order = following.first.argsort()
        if not (len(order) and len(tokens)):
            return Hits.of_tokens(tokens[:0])
        ends = tokens[:, -1]
        nearest = order.take(following.first[order].searchsorted(ends, "right"), mode="clip")
        starts = following.first[nearest]
        fits = (starts > ends) & (starts - ends <= _LONGEST_GAP)
        fits &= store.sentence_of(starts) == store.sentence_of(ends)
        fits &= np.diff(nearest, append=-1).astype(bool) | ~np.roll(fits, -1)
        tokens = np.hstack([tokens, spread(starts, following.last[nearest])])[fits]
    return Hits.of_tokens(tokens)


def parallel_page(
    corpus: Corpus, query: str, hits: Hits, lookup: Lookup, page: Page, rendering: str | None
) -> ParallelConcordance:
    """Return one page of a bitext's hits, or of those that have one rendering."""
    rows = in_order_of_text(hits.tokens.min(axis=1), hits.tokens.max(axis=1))
    tokens, kinds = hits.tokens[rows], hits.kinds[rows]
    firsts, lasts = tokens.min(axis=1), tokens.max(axis=1)
    by_rendering = page.sort == "rendering"
    reads_all = by_rendering or rendering is not None or len(tokens) <= MOST_COUNTED
    chosen = np.arange(len(tokens))
    if reads_all:
        renderings = Renderings(lookup, tokens, kinds)
        if rendering is not None and len(tokens):
            chosen = _having(renderings, rendering)
        keys = renderings.ranks()[chosen] if by_rendering else None
        shown = read = chosen[rows_on_page(corpus, firsts[chosen], lasts[chosen], page, keys)]
    else:
        shown = rows_on_page(corpus, firsts, lasts, page)
        renderings, read = Renderings(lookup, tokens[shown], kinds[shown]), np.arange(len(shown))
    other, lines = lookup.direction.target, []
    for line, segment, row in zip(
        Examples(corpus).lines(firsts[shown], lasts[shown]),
        corpus.tokens.sentence_of(firsts[shown]).tolist(),
        read.tolist(),
        strict=True,
    ):
        marked = renderings.positions[row] - other.sentence_offsets[segment]
        lines.append(
            ParallelLine(
                **vars(_narrowed(corpus, line, hits.text)),
                translation=other.texts[segment],
                translation_marks=marks_of(other.spans(segment), marked.tolist()),
                rendering=renderings.name(renderings.numbers.item(row)),
            )
        )
    return ParallelConcordance(
        query,
        corpus.label,
        len(chosen),
        page.sort,
        page.number,
        math.ceil(len(chosen) / page.size),
        tuple(lines),
        language=corpus.tokens.language.code,
        translation_language=other.language.code,
        renderings=renderings.counted() if reads_all else (),
    )


def _having(renderings: Renderings, text: str) -> Array:
    if not len(rows := np.flatnonzero(renderings.having(text))):
        names = [each.text for each in renderings.counted() if each.text]
        raise QueryError(
            "unknown-rendering",
            "no line has the rendering `{rendering}`; the renderings are {renderings}",
            rendering=text,
            renderings=", ".join(
                names[:_RENDERINGS_NAMED] + ["…"] * (len(names) > _RENDERINGS_NAMED)
            ),
        )
    return rows


def _narrowed(corpus: Corpus, line: Line, text: str) -> Line:
    """Take out of a match the characters that only share a token with the query."""
    if len(line.match) <= len(text) or not text:
        return line
    start = corpus.tokens.language.fold(line.match).find(text)
    if start < 0:
        return line
    before, match, after = (
        line.match[:start],
        line.match[start : start + len(text)],
        line.match[start + len(text) :],
    )
    return Line(line.left + before, match, after + line.right, line.document, line.origin)

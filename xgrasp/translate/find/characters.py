"""Finds a query by its characters: whole, inside tokens, with gaps, or with two words swapped."""

import math
import re
from collections.abc import Sequence

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.store.characters import CharacterIndex, Found
from xgrasp.store.tokens import TokenStore
from xgrasp.translate.direction import Direction
from xgrasp.translate.find.occurrences import (
    CONTIGUOUS,
    GAPPED,
    INSIDE,
    REORDERED,
    Hits,
    Occurrences,
    gather,
    spread,
    within_a_clause,
)

GAP = re.compile(r"(?:[…⋯*＊~～]|\.{2,}|。{2,})+")

_IGNORED = re.compile(r"[\s\u00ad\u200b-\u200f\u2060\ufe00-\ufe0f\ufeff]")
_EDGE_PUNCTUATION = re.compile(r"^[\W_]+|[\W_]+$")
_LONGEST_WORD = 8
_MOST_GAPPED_WORDS = 5
# Gaps, in tokens.
_GAP = 5
_GAP_IN_A_WORD = 1
_REORDERED_GAP = 3
_WRITTEN_GAP = 14
# With this many occurrences, a word needs no help from longer words or from its own characters.
_ENOUGH = 30
_FEW = 3
_UNSEEN_COUNT = 0.1


def pieces_of(query: str) -> list[str]:
    """Return the text between a query's gaps, without spaces or outer punctuation."""
    pieces = GAP.split(_IGNORED.sub("", query))
    return [bare for piece in pieces if (bare := _EDGE_PUNCTUATION.sub("", piece))]


def find_by_characters(direction: Direction, index: CharacterIndex, query: str) -> Occurrences:
    """Return the occurrences of a query, whatever its script and spacing."""
    store = direction.source
    pieces = pieces_of(folded(store, query))
    if len(pieces) > 1 and len(found := _with_written_gaps(direction, index, pieces)):
        return found
    text = "".join(pieces)
    is_word = store.lemma_count(text) >= _FEW
    if len(text) == 1 and is_word:
        # The index would also list each longer word that has the character.
        uses = store.postings[store.lemma_id(text)]
        return gather(direction, [Hits(uses[:, None], CONTIGUOUS)], text, [text])
    together = _find(direction, index, text)
    tokens = spread(together.first, together.last)
    hits = [Hits(tokens.compress(together.whole, axis=0), CONTIGUOUS)]
    whole_count = len(hits[0].tokens)
    cut = [word for word in likeliest_words(store, text) if word.isalnum()]
    citing = store.language.citing
    words = cut[:1] + [word for word in cut[1:] if word not in citing.function_words]
    # One token may be a collocation, as 下订单 is, but not if its pieces are mere characters.
    is_word = is_word or bool(direction.dictionaries.entries(text))
    is_unit = is_word and (len(text) <= 2 or len(text) == len(words) == 3)
    spans_clauses = not text.isalnum()
    # Without its particle, 我的书 would be found in 给我一本书.
    has_particle = any(word not in (*words, *citing.markers) for word in cut)
    stays_together = (has_particle and whole_count >= _FEW) or (is_unit and whole_count >= _ENOUGH)
    if 2 <= len(words) <= _MOST_GAPPED_WORDS and not (stays_together or spans_clauses):
        hits += _apart(direction, words, _GAP_IN_A_WORD if is_unit else _GAP)
    if whole_count < (_ENOUGH if len(text) > 2 else _FEW):
        hits.append(Hits(tokens.compress(~together.whole, axis=0), INSIDE))
    return gather(direction, hits, text, [text] if is_unit else words, spans_clauses)


def likeliest_words(store: TokenStore, text: str) -> list[str]:
    """Cut folded text into the store's words, and into two at least."""
    best: list[tuple[float, list[str]]] = [(0.0, [])]
    log_total = math.log(store.token_count + 1)
    for stop in range(1, len(text) + 1):
        ways = []
        for start in range(max(stop - _LONGEST_WORD, int(1 < stop == len(text))), stop):
            word = text[start:stop]
            count = store.lemma_count(word)
            if count or len(word) == 1:
                ways.append((best[start][0] + math.log(count + _UNSEEN_COUNT) - log_total, start))
        score, start = max(ways)
        best.append((score, [*best[start][1], text[start:stop]]))
    return best[-1][1]


def folded(store: TokenStore, text: str) -> str:
    """Fold text. That is slow to start, so a character that begins a lemma is left as it is."""
    fold = store.language.fold
    return "".join(each if store.lemmas.starting_with(each) else fold(each) for each in text)


def _find(direction: Direction, index: CharacterIndex, text: str) -> Found:
    found = index.find(text)
    if direction.selected is None:
        return found
    kept = direction.selected.take(direction.source.sentence_of(found.first))
    return Found(found.first[kept], found.last[kept], found.whole[kept])


def _apart(direction: Direction, words: Sequence[str], gap: int) -> list[Hits]:
    places = [_word_positions(direction.source, word)[:, None] for word in words]
    hits = [Hits(_chained(places, 0, gap), GAPPED)]
    if len(words) == 2 and len("".join(words)) > 2:
        hits.append(Hits(_chained(places[::-1], 0, _REORDERED_GAP)[:, ::-1], REORDERED))
    return [Hits(rows[within_a_clause(direction, rows)], kind) for rows, kind in hits if len(rows)]


def _word_positions(store: TokenStore, word: str) -> Array:
    """Return where a word is, alone or joined to a marker, ascending."""
    lemmas = [store.lemmas.find(word + marker) for marker in ("", *store.language.citing.markers)]
    lists = [store.positions(lemma) for lemma in lemmas if lemma] or [np.arange(0)]
    return lists[0] if len(lists) == 1 else np.sort(np.concatenate(lists), kind="stable")


def _with_written_gaps(
    direction: Direction, index: CharacterIndex, pieces: Sequence[str]
) -> Occurrences:
    places = []
    for piece in pieces:
        found = _find(direction, index, piece)
        chosen = np.flatnonzero(found.whole) if found.whole.any() else np.arange(len(found.whole))
        chosen = chosen[found.first[chosen].argsort(kind="stable")]
        places.append(spread(found.first[chosen], found.last[chosen]))
    rows = _chained(places, 1, _WRITTEN_GAP)
    close = within_a_clause(direction, rows)
    # Pairs such as 虽然…但是 join two clauses; for any other, a comma means an accident.
    spans_clauses = 4 * int(close.sum()) < len(rows)
    hits = Hits(rows if spans_clauses else rows[close], GAPPED)
    return gather(direction, [hits], "…".join(pieces), pieces, spans_clauses)


def _chained(places: Sequence[Array], least: int, most: int) -> Array:
    """Join ascending rows of positions that are each other's nearest, with a gap in some range."""
    rows = places[0]
    for following in places[1:]:
        if not (len(rows) and len(following)):
            return np.zeros((0, sum(each.shape[1] for each in places)), np.int64)
        ends, starts = rows[:, -1], following[:, 0]
        before = np.arange(len(ends))
        if len(starts) < len(ends):
            before = np.maximum(ends.searchsorted(starts) - 1, 0)
            before = before[np.diff(before, prepend=-1) > 0]
        after = starts.searchsorted(ends[before], side="right")
        gaps = starts.take(after, mode="clip") - ends[before] - 1
        near = (gaps >= least) & (gaps <= most) & (np.diff(after, append=-1) != 0)
        rows = np.hstack([rows[before[near]], following[after[near]]])
    return rows

"""The few patterns that cover most uses of some words, grouped as a grammar book would.

A *use* is a hit whose words belong together. Uses are told apart by the order of the words, by an
object between them, and by up to two complements after them.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array, offsets_of
from xgrasp.grasp.examples import Examples
from xgrasp.grasp.notation import Piece
from xgrasp.grasp.patterns.complements import GLOSSES, NOUN, ArcReader, Complements
from xgrasp.grasp.patterns.fillings import forms_of
from xgrasp.grasp.results import Depth, Instance, MainPattern
from xgrasp.index.counting import group, group_within, largest, largest_within, runs, tally
from xgrasp.index.hashing import scramble
from xgrasp.index.matcher import Placement, hit_count
from xgrasp.index.sampling import evenly, scale_of
from xgrasp.index.words import shown_lemma
from xgrasp.languages.tagset import PARTS_OF_SPEECH
from xgrasp.store.snapshot import Corpus
from xgrasp.store.sorted_keys import is_among
from xgrasp.store.tokens import TokenStore

MOST_HITS = 20_000
"""Of more hits than this, an even sample is read, and the counts are estimates."""

_LEAST_SHARE, _LEAST_COUNT = 0.025, 2
"""A rarer pattern is folded into the one that lacks its last complement."""
_FEW_HITS = 32
"""How many hits tell a word's class, or the usual wording of an instance."""
_CODE_BITS = 34
_SALTS = scramble(np.arange(1, 1024, dtype=np.uint64))


class Summary(NamedTuple):
    """The main patterns of so many uses."""

    uses: int = 0
    patterns: tuple[MainPattern, ...] = ()
    is_estimate: bool = False


class _Group(NamedTuple):
    pattern: str
    firsts: Array
    lasts: Array


class _Uses(NamedTuple):
    places: Array
    """A row for each query word, in the order in which a use has them."""
    orders: Array
    """Each use's index in a list of those orders."""

    def take(self, columns: Array) -> "_Uses":
        return _Uses(self.places.take(columns, axis=1), self.orders.take(columns))


def main_patterns(
    corpus: Corpus,
    words: Sequence[Piece],
    placements: Sequence[Placement],
    depth: Depth,
) -> Summary:
    """Return the commonest patterns. Text without arcs has none, and nor has a function word."""
    store, scale = corpus.tokens, scale_of(hit_count(placements), MOST_HITS)
    total, groups = _grouped(store, words, placements, scale, depth.main)
    if not groups:
        return Summary()
    examples = Examples(corpus)
    firsts, lasts = (
        [examples.sample(getattr(each, edge), depth.examples) for each in groups]
        for edge in ("firsts", "lasts")
    )
    wanted, lengths = [depth.examples] * len(groups), list(map(len, firsts))
    citations = examples.best_of_each(
        np.concatenate(firsts), np.concatenate(lasts), lengths, wanted
    )
    found = []
    instances = _instances(store, groups, depth.instances, scale)
    for each, own, cited in zip(groups, instances, citations, strict=True):
        count, share = round(len(each.firsts) * scale), round(len(each.firsts) / total, 4)
        sentences = tuple(citation.text for citation in cited)
        found.append(MainPattern(each.pattern, count, share, tuple(own), sentences, cited))
    return Summary(round(total * scale), tuple(found), scale > 1)


def uses_of_pattern(
    corpus: Corpus, words: Sequence[Piece], placements: Sequence[Placement], pattern: str
) -> tuple[Array, Array]:
    """Return the first and the last position of each use of a main pattern."""
    # A pattern that only just made the list of a sample may be folded away among all the uses.
    for scale in dict.fromkeys([1.0, scale_of(hit_count(placements), MOST_HITS)]):
        for each in _grouped(corpus.tokens, words, placements, scale, MOST_HITS)[1]:
            if each.pattern == pattern:
                return each.firsts, each.lasts
    return np.arange(0), np.arange(0)


def _grouped(
    store: TokenStore,
    words: Sequence[Piece],
    placements: Sequence[Placement],
    scale: float,
    top: int,
) -> tuple[int, list[_Group]]:
    """Return the number of uses in one of each `scale` hits, and their commonest patterns."""
    is_lone = len(words) == 1
    if store.arcs is None or not top or (is_lone and not _is_content(store, placements[0])):
        return 0, []
    reader = ArcReader(store, store.arcs)
    (places, keys), orders = _uses(reader, placements, scale)
    if not (total := len(keys)):
        return 0, []
    order_of, least = keys, max(_LEAST_COUNT, _LEAST_SHARE * total)
    objects = [reader.is_object_between(*pair) for pair in pairwise(places)]
    for is_object in objects:
        keys = _numbered(keys * 2 + is_object)
    keys, ends, complements = _with_complements(reader, places, keys, least)
    groups, found = group(keys), []
    # A lone word without a complement is no pattern.
    sizes = groups.counts * (complements[0].codes.take(groups.members) != 0 if is_lone else 1)
    best = largest(sizes, top)
    for at in best[sizes[best] >= min(least, groups.counts.max())].tolist():
        uses = np.sort(groups.order[groups.offsets[at] :][: groups.counts[at]])
        one, own = uses.item(0), places.take(uses, axis=1)
        first, *others = (words[index].text for index in orders[order_of[one]])
        texts = [first]
        for word, steps, is_object in zip(others, np.diff(own, axis=0), objects, strict=True):
            gap = " … " if 2 * np.count_nonzero(steps > 1) > len(uses) else " "
            texts += [f" + {GLOSSES[NOUN]} + " if is_object[one] else gap, word]
        for codes, heads in complements:
            texts += [" + ", reader.gloss(codes.item(one), heads.item(one))] if codes[one] else []
        found.append(_Group("".join(texts), own[0], ends.take(uses)))
    return total, found


def _is_content(store: TokenStore, placement: Placement) -> bool:
    tags = store.word_tags.take(store.words.take(evenly(placement.starts, _FEW_HITS)))
    return bool(store.language.tagset.mask(*PARTS_OF_SPEECH).take(tags).mean() >= 0.5)


def _uses(
    reader: ArcReader, placements: Sequence[Placement], scale: float
) -> tuple[_Uses, list[tuple[int, ...]]]:
    """Return the uses, and the orders that they have. Of hits that share a token, one is kept."""
    orders: dict[tuple[int, ...], int] = {}
    columns, numbers, together = [], [], 0
    # That one has the words in the typed order, or else closest together.
    for placement in sorted(placements, key=lambda each: (_order(each), each.width)):
        (offsets, width, starts), order = placement, _order(placement)
        columns.append(np.array(offsets)[:, None] + evenly(starts, len(starts) / scale))
        numbers.append(orders.setdefault(order, len(orders)))
        if width <= len(offsets) and order == tuple(range(len(order))):
            together += columns[-1].shape[1]
    places, sizes = np.concatenate(columns, axis=1), [each.shape[1] for each in columns]
    uses = _Uses(places, np.repeat(numbers, sizes))
    if together < places.shape[1]:
        joined = reader.are_joined(places[:, together:]).nonzero()[0] + together
        uses = uses.take(np.append(np.arange(together), joined))
        for row in range(len(places)):
            ascending = uses.places[row].argsort(kind="stable")
            firsts = ascending.take(runs(uses.places[row].take(ascending))[0])
            uses = uses if len(firsts) == len(ascending) else uses.take(np.sort(firsts))
    if turned := [number for order, number in orders.items() if list(order) != sorted(order)]:
        first = uses.orders.searchsorted(turned[0])
        uses.places[:, first:].sort(axis=0)
    return uses, list(orders)


def _order(placement: Placement) -> tuple[int, ...]:
    return tuple(sorted(range(len(placement.offsets)), key=placement.offsets.__getitem__))


def _with_complements(
    reader: ArcReader, places: Array, keys: Array, least: float
) -> tuple[Array, Array, list[Complements]]:
    """Divide the uses by the complements that enough of them have; also return where each ends."""
    keys, ends, found = keys.copy(), places[-1].copy(), []
    open_uses = np.arange(len(keys))
    for _ in range(2):
        codes, heads = reader.complements(ends.take(open_uses), places.take(open_uses, axis=1))
        finer = keys.take(open_uses) << _CODE_BITS | codes
        distinct, counts = tally(finer)
        common = distinct[counts >= least]
        kept = (is_among(common, finer) & (codes != 0)).nonzero()[0]
        open_uses = open_uses.take(kept)
        keys[open_uses] = keys.max() + 1 + common.searchsorted(finer.take(kept))
        ends[open_uses] = heads.take(kept)
        found.append(Complements(np.zeros_like(keys), ends.copy()))
        found[-1].codes[open_uses] = codes.take(kept)
        # Only an object may have another complement after it: "ask her to stay".
        open_uses = open_uses.compress(codes.take(kept) == NOUN)
        if len(open_uses) < least:
            break
    return keys, ends, found


def _numbered(keys: Array) -> Array:
    """Return small keys without the gaps between them."""
    return np.asarray(np.cumsum(np.bincount(keys) > 0).take(keys))


def _instances(
    store: TokenStore, groups: Sequence[_Group], top: int, scale: float
) -> list[list[Instance]]:
    """Return each group's commonest runs of lemmas, each with its commonest wording."""
    firsts = np.concatenate([each.firsts for each in groups])
    lengths = np.concatenate([each.lasts for each in groups]) - firsts + 1
    starts = offsets_of(lengths)[:-1]
    steps = np.arange(starts[-1] + lengths[-1]) - starts.repeat(lengths)
    words = store.words.take(firsts.repeat(lengths) + steps)
    terms = store.word_lemmas.take(words).astype(np.uint64)
    terms *= _SALTS.take(steps, mode="wrap")
    # With the length in the top bits, the shorter of two equally common runs comes first.
    keys = np.add.reduceat(terms, starts) >> 10 | lengths.astype(np.uint64) << 54
    owners = np.arange(len(groups)).repeat([len(each.firsts) for each in groups])
    order, offsets, counts = group_within(owners, keys)
    best = largest_within(owners.take(order.take(offsets)), counts, top)
    found: list[list[Instance]] = [[] for _ in groups]
    forms, rows, starts_at, words_at = forms_of(store), order.data, starts.data, words.data
    for offset, count in zip(offsets.take(best).tolist(), counts.take(best).tolist(), strict=True):
        size, length = min(count, _FEW_HITS), lengths.item(rows[offset])
        few = [starts_at[rows[offset + index * count // size]] for index in range(size)]
        wordings = Counter([words_at[start : start + length].tobytes() for start in few])
        row = memoryview(max(wordings, key=wordings.__getitem__)).cast("i")
        text = " ".join([shown_lemma(store, store.word_lemmas.item(word)) for word in row])
        wording = forms.join([forms[word] for word in row])
        found[owners.item(rows[offset])].append(Instance(text, round(count * scale), wording))
    return found

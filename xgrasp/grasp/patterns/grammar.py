"""The few patterns that cover most uses of some words, grouped as a grammar book would.

A *use* is a hit whose words belong together by the stored arcs. Uses are told apart by the order of
the words, and by up to two *complements*: phrases after them that depend on them.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array, ranges
from xgrasp.grasp.examples import Examples
from xgrasp.grasp.notation import Piece
from xgrasp.grasp.results import Depth, Instance, MainPattern
from xgrasp.index.counting import group, largest, runs
from xgrasp.index.hashing import scramble
from xgrasp.index.matcher import Placement
from xgrasp.index.remembering import per_store
from xgrasp.index.restricted import whole_of
from xgrasp.index.sampling import evenly
from xgrasp.index.words import shown_form
from xgrasp.languages.arcs import LABEL_IDS, LABELS, distances_in, labels_in
from xgrasp.languages.tagset import PARTS_OF_SPEECH
from xgrasp.store.snapshot import Corpus
from xgrasp.store.tokens import TokenStore

MOST_HITS = 20_000
"""Of more hits than this, an even sample is read, and the counts are estimates."""

_LEAST_SHARE, _LEAST_COUNT = 0.025, 2
"""A rarer pattern is folded into the one that lacks its last complement."""
_HITS_FOR_CLASS = 64
_DEEPEST = 4
"""How many arcs are followed from a phrase's first word to its head."""

# The kinds of word, and of a phrase by its head. Each from NOUN to VERB can be a complement.
_OTHER, _NOUN, _ADJECTIVE, _GERUND, _CLAUSE, _PARTICIPLE, _VERB, _ADVERB, _MARKER, _PARTICLE = (
    range(10)
)
_KIND_BITS = 4
_GLOSSES = ("", "noun phrase", "adjective", "-ing form", "clause", "past participle", "verb")
_NOT_COMPLEMENTS = ("", "root", "punct", "conj", "cc", "parataxis", "appos", "nsubj", "discourse")
_IS_COMPLEMENT = np.isin(LABELS, [*_NOT_COMPLEMENTS, "obl:unmarked", "acl:relcl"], invert=True)
_SUBJECTS = np.isin(LABELS, ["nsubj", "nsubj:pass", "expl", "csubj"])


class Summary(NamedTuple):
    """The main patterns of so many uses."""

    uses: int = 0
    patterns: tuple[MainPattern, ...] = ()
    is_estimate: bool = False


class _Phrases(NamedTuple):
    """For each use: the kind of a phrase with the lemma that opens it, or 0, and its head."""

    codes: Array
    heads: Array


def main_patterns(
    corpus: Corpus, words: Sequence[Piece], placements: Sequence[Placement], depth: Depth
) -> Summary:
    """Return the commonest patterns. Text without arcs has none, and nor has a function word."""
    store = corpus.tokens
    if store.arcs is None or not depth.main:
        return Summary()
    if len(words) == 1 and not _is_content(store, placements[0].starts):
        return Summary()
    reader = _Reader(store, store.arcs)
    rows, scale = _sample(placements)
    kinds = reader.kinds_at(rows)
    rows = _one_for_each_use(rows[reader.belong_together(rows, kinds)])
    if not len(rows):
        return Summary()
    order = rows.argsort(axis=1)
    rows = np.take_along_axis(rows, order, axis=1)
    first = reader.phrases_after(rows[:, -1], rows)
    second = reader.phrases_after(np.where(first.codes == _NOUN, first.heads, 0), rows)
    objects = reader.objects_between(rows)
    columns = [*order.T, *objects.T]
    least = max(_LEAST_COUNT, _LEAST_SHARE * len(rows))
    keys, ends, codes = _keys(np.zeros(len(rows), np.uint64), columns), rows[:, -1], []
    is_open = np.ones(len(rows), np.bool_)
    for phrases in (first, second):
        is_open &= (phrases.codes != 0) & (_sizes(_keys(keys, [phrases.codes])) >= least)
        codes.append(phrases.codes * is_open)
        keys, ends = _keys(keys, codes[-1:]), np.where(is_open, phrases.heads, ends)
    groups, examples, found = group(keys), Examples(corpus), []
    # A lone word without a complement is no pattern.
    sizes = groups.counts * (len(words) > 1 or codes[0].take(groups.members) != 0)
    best = largest(sizes, depth.main)
    if not len(best := best[sizes[best] >= min(least, groups.counts.max())]):
        return Summary()
    members = [np.sort(groups.order[groups.offsets[at] :][: groups.counts[at]]) for at in best]
    samples = [examples.sample(each, depth.examples) for each in members]
    candidates = np.concatenate(samples)
    citations = examples.best_of_each(
        rows[candidates, 0], ends[candidates], list(map(len, samples)), [depth.examples] * len(best)
    )
    for uses, cited in zip(members, citations, strict=True):
        one, is_apart = uses[0], (np.diff(rows[uses], axis=1) > 1).mean(axis=0) > 0.5
        text = words[order[one, 0]].text
        for gap, word in enumerate(order[one, 1:].tolist()):
            between = (
                f" + {_GLOSSES[_NOUN]} + " if objects[one, gap] else " … " * is_apart.item(gap)
            )
            text += (between or " ") + words[word].text
        text += "".join(f" + {reader.gloss(each[one])}" for each in codes if each[one])
        instances = _instances(store, rows[uses, 0], ends[uses], depth.instances, scale)
        count, share = round(len(uses) * scale), round(len(uses) / len(rows), 4)
        found.append(
            MainPattern(text, count, share, instances, tuple(c.text for c in cited), cited)
        )
    return Summary(round(len(rows) * scale), tuple(found), scale > 1)


class _Reader:
    """Reads a store's arcs around given positions. Position 0, a boundary, stands for none."""

    def __init__(self, store: TokenStore, arcs: Array) -> None:
        self._store, self._arcs, self._kinds = store, arcs, _word_kinds(whole_of(store))

    def kinds_at(self, positions: Array) -> Array:
        return self._kinds.take(self._store.words.take(positions, mode="clip"))

    def belong_together(self, rows: Array, kinds: Array) -> Array:
        """Say whether a hit's words stand together as typed, or arcs join them into one tree."""
        heads = self._heads(rows)
        # A preposition depends on its own noun, and through that on the word that governs it.
        is_inside = _among(heads, rows) | (kinds == _MARKER) & _among(self._heads(heads), rows)
        is_joined = np.count_nonzero(is_inside, axis=1) >= rows.shape[1] - 1
        return np.asarray(is_joined | (np.diff(rows, axis=1) == 1).all(axis=1))

    def objects_between(self, rows: Array) -> Array:
        """Say of each gap whether it ends in a noun phrase of its own: "provide them with"."""
        before, following = rows[:, 1:] - 1, self.kinds_at(rows[:, 1:])
        is_noun = (before > rows[:, :-1]) & (self.kinds_at(before) == _NOUN)
        return np.asarray(
            is_noun
            & (following != _NOUN)
            & (following != _ADJECTIVE)
            & (self.kinds_at(rows[:, :-1]) != _NOUN)
        )

    def phrases_after(self, lasts: Array, rows: Array) -> _Phrases:
        """Return the complement of each row's words that begins after a position, if one does."""
        codes, heads = np.zeros((2, len(lasts)), np.int64)
        wanted = lasts.nonzero()[0]
        lasts, rows = lasts.take(wanted), rows[wanted]
        starts = lasts + 1
        starts += (self.kinds_at(starts) == _ADVERB) & (self._heads(starts) <= lasts)
        opener = self.kinds_at(starts)
        is_marked = (opener == _MARKER) & (self._heads(starts) > starts)
        tops, has_subject = starts + is_marked, np.zeros(len(starts), np.bool_)
        for _ in range(_DEEPEST):
            above = self._heads(tops)
            if not (goes_on := above >= starts).any():
                break
            has_subject |= goes_on & _SUBJECTS.take(self._labels(tops))
            tops = np.where(goes_on, above, tops)
        # What follows a preposition of the query belongs to it, wherever the parser put that.
        is_governed = self.kinds_at(lasts) == _MARKER
        is_governed &= (opener != _MARKER) | (self._labels(starts) == LABEL_IDS["mark"])
        own = self._heads(lasts)
        tops = np.where(is_governed & (own >= starts), own, tops)
        depends = _among(self._heads(tops)[:, None], rows)[:, 0]
        depends &= _IS_COMPLEMENT.take(self._labels(tops))
        kinds = self._phrase_kinds(tops, has_subject, np.where(is_marked, starts, lasts))
        is_complement = (is_governed | depends) & (kinds != _OTHER) & (kinds <= _VERB)
        is_particle = (opener == _PARTICLE) & (tops == starts) & depends
        lemmas = self._store.word_lemmas.take(self._store.words.take(starts, mode="clip"))
        named = lemmas.astype(np.int64) * (is_marked | is_particle) << _KIND_BITS
        codes[wanted] = np.where(is_particle, named, (named | kinds) * is_complement)
        heads[wanted] = tops
        return _Phrases(codes, heads)

    def gloss(self, code: int) -> str:
        """Return a complement in words, such as "in + -ing form"."""
        lemma, kind = divmod(int(code), 1 << _KIND_BITS)
        opener = shown_form(self._store, self._store.lemma_words[lemma].item(0)) if lemma else ""
        return " + ".join(filter(None, [opener, _GLOSSES[kind]]))

    def _phrase_kinds(self, heads: Array, has_subject: Array, markers: Array) -> Array:
        """After a marker, a verb tells more than the head does: "to being here", "to be seen"."""
        kinds, following = self.kinds_at(heads), self.kinds_at(markers + 1)
        is_marker = self.kinds_at(markers) == _MARKER
        is_verb = is_marker & ((following == _GERUND) | (following == _VERB))
        is_verb &= self._labels(markers + 1) != LABEL_IDS["amod"]
        # With an adverb first, as in "to really see", only a subject would make a clause.
        is_clause = (
            is_marker & (self._labels(markers) == LABEL_IDS["mark"]) & (following != _ADVERB)
        )
        return np.where(is_verb, following, np.where(has_subject | is_clause, _CLAUSE, kinds))

    def _heads(self, positions: Array) -> Array:
        distances = distances_in(self._arcs.take(positions, mode="clip"))
        return np.asarray((positions + distances) * (distances != 0))

    def _labels(self, positions: Array) -> Array:
        return labels_in(self._arcs.take(positions, mode="clip"))


@per_store
def _word_kinds(store: TokenStore) -> Array:
    tagset = store.language.tagset
    kinds = np.zeros(len(tagset.names), np.uint8)
    kinds[tagset.mask("noun", "name", "pronoun", "number", "symbol", "determiner")] = _NOUN
    kinds[tagset.mask("verb")] = _VERB
    kinds[tagset.mask("adjective")] = _ADJECTIVE
    kinds[tagset.mask("gerund")] = _GERUND
    kinds[tagset.mask("participle")] = _PARTICIPLE
    kinds[tagset.mask("finite")] = _CLAUSE
    kinds[tagset.mask("adverb")] = _ADVERB
    kinds[tagset.mask("preposition")] = _MARKER
    kinds[tagset.mask("particle")] = _PARTICLE
    return kinds.take(store.word_tags)


def _is_content(store: TokenStore, positions: Array) -> bool:
    tags = store.word_tags.take(store.words.take(evenly(positions, _HITS_FOR_CLASS)))
    return bool(store.language.tagset.mask(*PARTS_OF_SPEECH).take(tags).mean() >= 0.5)


def _sample(placements: Sequence[Placement]) -> tuple[Array, float]:
    """Return a row of positions for each hit, best shapes first, and how many each stands for."""
    hits = sum(len(each.starts) for each in placements)
    scale = max(1.0, hits / MOST_HITS)
    ranked = sorted(
        placements, key=lambda each: (each.offsets != (*sorted(each.offsets),), each.width)
    )
    rows = [
        evenly(each.starts, len(each.starts) / scale)[:, None] + each.offsets for each in ranked
    ]
    return np.concatenate(rows), scale


def _one_for_each_use(rows: Array) -> Array:
    """Keep the first of the hits that share a token for the same query word."""
    for column in range(rows.shape[1] if rows.shape[1] > 1 else 0):
        order = rows[:, column].argsort(kind="stable")
        firsts = order.take(runs(rows[order, column])[0])
        rows = rows if len(firsts) == len(rows) else rows[np.sort(firsts)]
    return rows


def _instances(
    store: TokenStore, firsts: Array, lasts: Array, top: int, scale: float
) -> tuple[Instance, ...]:
    """Return the commonest runs of lemmas, each with its commonest wording."""
    lengths = lasts - firsts + 1
    steps = ranges(firsts * 0, lengths)
    words = store.words.take(firsts.repeat(lengths) + steps)
    starts = (steps == 0).nonzero()[0]

    def keys(symbols: Array) -> Array:
        return np.add.reduceat(
            scramble((steps << 32 | symbols.take(words)).view(np.uint64)), starts
        )

    groups, spellings, found = group(keys(store.word_lemmas)), keys(store.word_spellings), []
    for at in largest(groups.counts, top).tolist():
        alike = groups.order[groups.offsets[at] :][: groups.counts[at]]
        wordings = group(spellings.take(alike))
        use = alike[wordings.members[wordings.counts.argmax()]]
        row = words[starts[use] :][: lengths[use]]
        wording = store.language.join(shown_form(store, word) for word in row.tolist())
        text = " ".join(store.lemmas.take(store.word_lemmas.take(row)))
        found.append(Instance(text, round(len(alike) * scale), wording))
    return tuple(found)


def _among(positions: Array, rows: Array) -> Array:
    """Say of each position whether its row has it."""
    found = positions == rows[:, :1]
    for column in range(1, rows.shape[1]):
        found |= positions == rows[:, column : column + 1]
    return np.asarray(found)


def _keys(keys: Array, columns: Sequence[Array]) -> Array:
    for column in columns:
        keys = scramble(keys + column.astype(np.uint64) + np.uint64(1))
    return keys


def _sizes(keys: Array) -> Array:
    """Return how many keys equal each."""
    order, _, counts = group(keys)
    sizes = np.empty(len(keys), np.int64)
    sizes[order] = counts.repeat(counts)
    return sizes

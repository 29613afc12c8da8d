"""The collocation tables of a part of a text, counted from where each pair was seen."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from alignment.arrays.blocks import runs as sentence_runs
from alignment.arrays.ragged import Array
from xgrasp.index.counting import group, runs, tally
from xgrasp.index.fused import fused_words
from xgrasp.index.remembering import per_store
from xgrasp.index.restricted import Restricted, whole_of
from xgrasp.languages.tagset import WordClass
from xgrasp.store.collocations import (
    FIRST,
    MEASURE_NOUN,
    RELATIONS,
    SECOND,
    VERB_OBJECT,
    CollocationTable,
    example_merits,
    lemmas_in,
    margin_keys,
    pair_keys,
    verb_side,
)
from xgrasp.store.folder import Stage
from xgrasp.store.particles import SUBFOLDER
from xgrasp.store.sorted_keys import is_among
from xgrasp.store.tokens import TokenStore

_BLOCK_TOKENS = 250_000
_PAIRS_AT_ONCE = 1 << 14


class Sightings(NamedTuple):
    """The pairs of one relation, in the order of the text."""

    positions: Array
    """Those of the first words."""
    distances: Array
    """From the first word to the second."""
    particles: Array
    """From the verb to its particle, or 0."""

    @staticmethod
    def files(relation: str) -> list[str]:
        """Return the names under which the three are stored."""
        return [f"sightings/{relation}/{column}" for column in Sightings._fields]

    def take(self, rows: Array | slice) -> "Sightings":
        """Return some of the pairs, by index or by mask."""
        return Sightings(*(column[rows] for column in self))

    def keys(self, store: TokenStore, relation: str) -> Array:
        """Return the key of each pair's lemmas."""
        positions = self.positions.astype(np.int64, copy=False)
        firsts = _lemmas_at(store, positions)
        seconds = _lemmas_at(store, positions + self.distances)
        if fused := fused_words(store):
            if relation == VERB_OBJECT:
                whole = self.distances == 0
                firsts[whole], seconds[whole] = (
                    fused.verbs[firsts[whole]],
                    fused.objects[firsts[whole]],
                )
            firsts = (fused.measures if relation == MEASURE_NOUN else fused.nouns).take(firsts)
            seconds = fused.nouns.take(seconds)
        return pair_keys(relation, firsts, seconds)

    def particle_lemmas(self, store: TokenStore, relation: str) -> Array:
        """Return the lemma of each verb's particle, or 0."""
        verbs = self.positions + self.distances * (verb_side(relation) == SECOND)
        return _lemmas_at(store, np.where(self.particles, verbs + self.particles, 0))


def sightings_in(
    store: TokenStore, roles: Array, offsets: Array
) -> Iterator[tuple[str, Sightings]]:
    """Yield each relation's pairs in the sentences at `offsets`."""
    from xgrasp.index.relations import trees_at

    # The block begins one position early, at a boundary.
    block = slice(offsets[0] - 1, offsets[-1])
    trees = trees_at(store, block, roles)
    for relation in RELATIONS:
        is_own = relation in store.language.grammar.relations
        firsts, seconds = found = trees.collocations(relation) if is_own else (np.arange(0),) * 2
        side = verb_side(relation)
        verbs = np.zeros_like(firsts) if side is None else found[side]
        particles = trees.particles.take(verbs)
        steps = seconds - firsts, np.where(particles, particles - verbs, 0)
        yield relation, Sightings(firsts + block.start, *(each.astype(np.int8) for each in steps))


def class_frequencies(store: TokenStore, part: WordClass) -> Array:
    """Return how often each lemma has a part of speech. A particle is often tagged as an adverb."""
    tags = store.language.tagset.mask(part, "adverb" if part == "particle" else part)
    words = (tags.take(store.word_tags) & (store.word_counts > 0)).nonzero()[0]
    counts = np.zeros(len(store.lemmas), np.uint32)
    np.add.at(counts, store.word_lemmas.take(words), store.word_counts.take(words).astype("u4"))
    if fused := fused_words(store):
        if part in ("measure", "noun"):
            bare = fused.measures if part == "measure" else fused.nouns
            counts = np.bincount(bare, counts, len(counts)).astype(np.uint32)
        if part in ("verb", "noun"):
            inner = (fused.verbs if part == "verb" else fused.objects).take(store.word_lemmas)
            uses = store.word_counts * store.language.tagset.mask("verb").take(store.word_tags)
            counts[1:] += np.bincount(inner, uses, len(counts))[1:].astype(np.uint32)
    return counts


_frequencies = per_store(class_frequencies, kept=16)


def sightings_of(stage: Stage, store: TokenStore, relation: str) -> Sightings:
    """Return a relation's pairs in a store, which may be restricted."""
    names = Sightings.files(relation)
    if names[0] in stage:
        seen = Sightings(*(stage[name] for name in names))
    else:
        seen = _found_now(whole_of(store))[relation]
    return seen.take(store.holds(seen.positions)) if isinstance(store, Restricted) else seen


def recount(stage: Stage, part: Restricted, relation: str) -> dict[str, Any]:
    """Return the arrays of one relation that a build of only `part` would have stored."""
    seen = sightings_of(stage, part, relation)
    keys = np.empty(len(seen.positions), np.int64)
    # In small blocks, a pair's second word is still in the cache from reading its first.
    for first in range(0, len(keys), _PAIRS_AT_ONCE):
        block = slice(first, first + _PAIRS_AT_ONCE)
        keys[block] = seen.take(block).keys(part, relation)
    distinct, counts = tally(keys)
    is_listed = counts >= stage.facts.get("least_listed", 2)
    listed = distinct.compress(is_listed)
    best = partial(best_sightings, part, CollocationTable(stage).sentence_quality)
    examples = _Examples(listed, keys, seen, best)
    arrays = {
        "keys": listed,
        "counts": counts.compress(is_listed),
        "single_keys": distinct.compress(~is_listed),
        "examples": _Column(examples, 0),
        "example_distances": _Column(examples, 1),
        "relation_totals": np.full(len(RELATIONS), len(keys)),
        **_margins(part, relation, distinct, counts),
    }
    rows = (seen.particles != 0).nonzero()[0]
    phrasal = _phrasal(part, relation, keys.take(rows), seen.take(rows), best)
    return arrays | {f"{SUBFOLDER}/{name}": array for name, array in phrasal.items()}


_Chooser = Callable[[Sightings, Array], Sightings]


class _Examples:
    """Finds a listed pair's best example when it is first asked for, as few ever are."""

    def __init__(self, listed: Array, keys: Array, seen: Sightings, best: _Chooser) -> None:
        self._listed, self._keys, self._seen, self._best = listed, keys, seen, best
        self._places = np.zeros((2, len(listed)), np.int64)

    def places(self, rows: Array) -> Array:
        if len(missing := tally(rows[self._places[0, rows] == 0])[0]):
            wanted = self._listed.take(missing)
            # Comparing one lemma is far quicker than a search, and a query has one on either side.
            sides = (lemmas_in(wanted, side) for side in (FIRST, SECOND))
            if np.ptp(next(sides)) == 0:
                near = ((self._keys >= wanted[0]) & (self._keys <= wanted[-1])).nonzero()[0]
            elif np.ptp(seconds := next(sides)) == 0:
                near = (lemmas_in(self._keys, SECOND) == seconds[0]).nonzero()[0]
            else:
                near = np.arange(len(self._keys))
            near = near.compress(is_among(wanted, self._keys.take(near)))
            best = self._best(self._seen.take(near), wanted.searchsorted(self._keys.take(near)))
            self._places[1, missing] = best.distances
            self._places[0, missing] = best.positions
        return self._places[:, rows]


class _Column(NamedTuple):
    """Reads like the stored positions of the examples, or their distances."""

    examples: _Examples
    number: int

    def __getitem__(self, rows: Array) -> Array:  # type: ignore[override]
        return np.asarray(self.examples.places(rows)[self.number])


def best_sightings(store: TokenStore, quality: Array, seen: Sightings, owners: Array) -> Sightings:
    """Return the best example for each of the numbers in `owners`, which leave none out."""
    qualities = quality.take(store.sentence_of(seen.positions.astype(np.int64)))
    merits = example_merits(qualities, seen.distances, seen.particles == 0)
    best = np.zeros(owners.max(initial=-1) + 1, np.int64)
    np.maximum.at(best, owners, merits * len(merits) + np.arange(len(merits)))
    return seen.take(best % max(len(merits), 1))


def _margins(store: TokenStore, relation: str, keys: Array, counts: Array) -> dict[str, Array]:
    columns = []
    for side, part in enumerate(RELATIONS[relation]):
        totals = np.zeros(len(store.lemmas), np.uint32)
        np.add.at(totals, lemmas_in(keys, side), counts.astype(np.uint32))
        lemmas = (totals != 0).nonzero()[0]
        frequencies = _frequencies(store, part).take(lemmas).clip(1)  # type: ignore[arg-type]
        columns.append((margin_keys(relation, side, lemmas), totals.take(lemmas), frequencies))
    joined = map(np.concatenate, zip(*columns, strict=True))
    return dict(zip(("margin_keys", "totals", "frequencies"), joined, strict=True))


def _phrasal(
    store: TokenStore, relation: str, keys: Array, seen: Sightings, best: _Chooser
) -> dict[str, Array]:
    """Count the pairs whose verb has a particle."""
    particles = seen.particle_lemmas(store, relation)
    order, offsets, counts = group(tally(keys)[0].searchsorted(keys) << 32 | particles)
    owners = np.empty(len(keys), np.int64)
    owners[order] = np.arange(len(counts)).repeat(counts)
    examples, members = best(seen, owners), order.take(offsets)
    verbs = lemmas_in(keys, verb_side(relation) or FIRST)
    # Under the particle 0 stands a verb's total with any.
    margins = np.sort(np.concatenate([pair_keys(relation, verbs, each) for each in (particles, 0)]))
    starts, totals = runs(margins)
    return {
        "keys": keys.take(members),
        "particles": particles.take(members),
        "counts": counts,
        "examples": examples.positions,
        "example_distances": examples.distances,
        "margin_keys": margins.take(starts),
        "totals": totals,
    }


@per_store
def _found_now(store: TokenStore) -> dict[str, Sightings]:
    """Find the pairs anew, for a model of format 1, which did not store where they are."""
    from xgrasp.index.relations import word_roles

    offsets, roles = store.sentence_offsets, word_roles(store)
    blocks = [
        dict(sightings_in(store, roles, offsets[run.start : run.stop + 1]))
        for run in sentence_runs(offsets, _BLOCK_TOKENS)
    ]
    return {
        name: Sightings(*map(np.concatenate, zip(*(each[name] for each in blocks), strict=True)))
        for name in RELATIONS
    }


def _lemmas_at(store: TokenStore, positions: Array) -> Array:
    return store.word_lemmas.take(store.words.take(positions))

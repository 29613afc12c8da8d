"""Counts the pairs of some source phrases, and scores those that may survive pruning."""

from dataclasses import dataclass

import numpy as np

from alignment.arrays.grouping import PhraseIndex, among_best, group_by
from alignment.arrays.ragged import Array
from alignment.phrases.cooccurrence import count_containing, sentences_by_key
from alignment.phrases.extract import extract, pairs_at
from alignment.phrases.inner_links import typical_occurrences
from alignment.phrases.lexicon import WordProbabilities, lexical_weights
from alignment.phrases.places import AlignedText, Pairs, Phrases
from alignment.phrases.reordering import count_orientations
from alignment.phrases.sources import Grammar, Listed, Sources

Columns = dict[str, Array]


@dataclass(frozen=True)
class Screen:
    """What is known to doom a pair before its target phrase has been counted."""

    top: int = 0
    """A source phrase's pairs beyond this many go, the rarest and then the longest; 0 for none."""
    least_source_sentences: int = 1
    least_shared_sentences: int = 1


@dataclass(frozen=True)
class Counted:
    """The distinct pairs of some source phrases."""

    targets: Phrases
    """The target of every pair, doomed or not."""
    counts: Array
    """How often each of them was extracted."""
    candidates: Columns
    """The pairs that passed the screen, by source phrase and then commonest first."""


def count_pairs(
    text: AlignedText,
    grammar: Grammar,
    lexicon: WordProbabilities,
    listed: Listed,
    screen: Screen,
) -> Counted:
    """Extract and count pairs. `listed` must have every occurrence of each of its phrases."""
    sources, rows, targets, lone = extract(text, grammar, listed, screen.least_source_sentences > 1)
    phrases = PhraseIndex(text.source.symbols, sources.phrases, sources.heads)
    occurrence_owners = phrases.ids[rows]
    pairs = PhraseIndex(grammar.targets, targets, occurrence_owners)
    owners, distinct = occurrence_owners[pairs.firsts], targets.take(pairs.firsts)
    counts = np.bincount(pairs.ids)

    sentences = sentences_by_key(phrases.ids, len(phrases), sources.sentences)
    source_sentences = sentences.lengths
    kept = np.flatnonzero(source_sentences.take(owners) >= screen.least_source_sentences)
    if screen.top:
        merits = counts[kept] * (grammar.limit + 1) - distinct.take(kept).lengths
        kept = kept[among_best(owners[kept], merits, screen.top)]
    groups = group_by(owners[kept], len(phrases))
    shared = count_containing(grammar, text.target.offsets, distinct.take(kept), groups, sentences)
    enough = shared >= screen.least_shared_sentences
    kept, shared = kept[enough], shared[enough]

    ranks = _ranks(text.source.symbols, sources, phrases, owners[kept])
    order = np.argsort(ranks << 32 | counts.max(initial=0) - counts[kept], kind="stable")
    kept, shared, ranks = kept[order], shared[order], ranks[order]
    numbers = np.full(len(pairs), -1, np.int32)
    numbers[kept] = np.arange(len(kept))
    numbers = numbers.take(pairs.ids)
    seen = np.flatnonzero(numbers >= 0)
    occurrences = pairs_at(sources, rows[seen], targets.take(seen))
    candidates = _describe(text, grammar, lexicon, occurrences, numbers[seen], len(kept))
    candidates |= {
        "opens_source": np.diff(ranks, prepend=-1) != 0,
        "count": counts[kept],
        "source_count": np.bincount(occurrence_owners)[owners[kept]],
        "source_partners": np.bincount(owners)[owners[kept]],
        "shared_sentences": shared,
        "source_sentences": source_sentences[owners[kept]],
    }
    targets = Phrases(*map(np.concatenate, zip(distinct, lone, strict=True)))
    return Counted(targets, np.pad(counts, (0, len(lone.starts)), constant_values=1), candidates)


def _ranks(symbols: Array, sources: Sources, phrases: PhraseIndex, owners: Array) -> Array:
    """Rank the source phrases that `owners` names by their symbols, then by their first piece."""
    named = np.flatnonzero(np.bincount(owners))
    firsts = phrases.firsts[named]
    positions = sources.phrases.take(firsts).positions()
    lengths = positions.lengths
    padded = np.zeros((len(named), lengths.max(initial=0)), np.int32)
    padded[np.arange(padded.shape[1]) < lengths[:, None]] = symbols[positions.values]
    ranks = np.empty(len(phrases), np.int64)
    ranks[named[np.lexsort((sources.heads[firsts], *padded.T[::-1]))]] = np.arange(len(named))
    return np.asarray(ranks[owners])


def _describe(
    text: AlignedText,
    grammar: Grammar,
    lexicon: WordProbabilities,
    seen: Pairs,
    ids: Array,
    count: int,
) -> Columns:
    """Return what depends on the links: a typical occurrence, weights and orientations."""
    by_target, by_source = typical_occurrences(text, seen, ids, count, grammar.limit)
    typical = seen.take(by_target)
    weights = lexical_weights(text, lexicon, typical, grammar.limit)
    differ = np.flatnonzero(by_source != by_target)
    others = seen.take(by_source[differ])
    weights[differ, 0] = lexical_weights(text, lexicon, others, grammar.limit)[:, 0]
    columns = {
        "source_starts": typical.source.starts,
        "source_masks": typical.source.masks,
        "target_starts": typical.target.starts,
        "target_masks": typical.target.masks,
        "weights": weights,
    }
    if not grammar.gapped:
        columns["orientations"] = count_orientations(text, seen, ids, count)
    return columns

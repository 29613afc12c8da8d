"""Word translation probabilities, and the lexical weights of phrase pairs (Koehn et al. 2003)."""

from typing import Any, NamedTuple

import numpy as np

from alignment.arrays.kernels import kernel
from alignment.arrays.prefetch import prefetch_ahead, prefetch_rows
from alignment.arrays.ragged import Array, Ragged, offsets_of
from alignment.phrases.places import AlignedText, Pairs, link_positions

NULL = 0
"""The symbol that unlinked words are counted against."""
DECIMALS = 7


class WordProbabilities(NamedTuple):
    """The word pairs that were linked, by source symbol and then by target symbol."""

    offsets: Array
    """Where each source symbol's entries start."""
    targets: Array
    counts: Array
    weights: Array
    """w(s|t) and w(t|s), rounded as in Moses's files, since that is what its scorer reads."""
    aliases: Array
    """A source and a target symbol that count as NULL: Moses's reading of the token `NULL`."""


def word_pair_keys(text: AlignedText, sentences: range, aliases: Array) -> Array:
    """Return `source << 32 | target` for each link and unlinked word of some sentence pairs."""
    links = Ragged(text.links, text.link_offsets).slice(sentences.start, sentences.stop)
    linked, unlinked = [], []
    for column, side in enumerate((text.source, text.target)):
        offsets = side.offsets[sentences.start : sentences.stop + 1]
        symbols = side.symbols[offsets[0] : offsets[-1]]
        is_unlinked = (symbols != 0) & (side.reach[offsets[0] : offsets[-1], 1] == 0)
        symbols = np.where(symbols == aliases[column], NULL, symbols).astype(np.int64)
        linked.append(symbols[link_positions(links, offsets - offsets[0], column)])
        unlinked.append(symbols[is_unlinked])
    return np.concatenate([linked[0] << 32 | linked[1], unlinked[0] << 32, unlinked[1]])


def make_lexicon(
    keys: Array, counts: Array, source_count: int, aliases: Array
) -> WordProbabilities:
    """Return the lexicon of the sorted, distinct `word_pair_keys` and their counts."""
    sources, targets = keys >> 32, (keys & 0xFFFFFFFF).astype(np.int32)
    shares = [counts / np.bincount(given, counts)[given] for given in (targets, sources)]
    weights = np.stack([_rounded(share) for share in shares], axis=1)
    offsets = offsets_of(np.bincount(sources, minlength=source_count))
    return WordProbabilities(offsets, targets, counts, weights, aliases)


def lexical_weights(
    text: AlignedText, lexicon: WordProbabilities, pairs: Pairs, limit: int
) -> Array:
    """Return lex(s|t) and lex(t|s) of each occurrence.

    Each is the product, over the phrase's words, of the mean weight of the word's links.
    """
    weights = np.ones((len(pairs.sentences), 2))
    sums, link_counts = np.zeros((2, 2, limit))
    _multiply_weights(text, lexicon, pairs, sums, link_counts, weights)
    return weights.astype(np.float32)


def _rounded(shares: Array) -> Array:
    scaled = shares * 10**DECIMALS
    rounded = np.rint(scaled) / 10**DECIMALS
    # Scaling can move a value across a half, where only exact decimal rounding is right.
    close = np.abs(scaled % 1 - 0.5) < 1e-6
    distinct, places = np.unique(shares[close], return_inverse=True)
    rounded[close] = np.array([round(share, DECIMALS) for share in distinct.tolist()])[places]
    return np.asarray(rounded)


@kernel
def _multiply_weights(
    text: AlignedText,
    lexicon: WordProbabilities,
    pairs: Pairs,
    sums: Array,
    link_counts: Array,
    weights: Array,
) -> None:
    sources, targets, limit = text.source.symbols, text.target.symbols, sums.shape[1]
    offsets, partners, table, aliases = (
        lexicon.offsets, lexicon.targets, lexicon.weights, lexicon.aliases
    )  # fmt: skip
    for row in range(len(weights)):
        prefetch_rows(text.links, text.link_offsets, pairs.sentences, row)
        prefetch_ahead(text.source.offsets, pairs.sentences, row)
        prefetch_ahead(text.target.offsets, pairs.sentences, row)
        prefetch_ahead(sources, pairs.source.starts, row)
        prefetch_ahead(targets, pairs.target.starts, row)
        sentence = pairs.sentences[row]
        source_start, source_mask = pairs.source.starts[row], pairs.source.masks[row]
        target_start, target_mask = pairs.target.starts[row], pairs.target.masks[row]
        for link in range(text.link_offsets[sentence], text.link_offsets[sentence + 1]):
            source = text.source.offsets[sentence] + text.links[link, 0] - source_start
            target = text.target.offsets[sentence] + text.links[link, 1] - target_start
            has_source = 0 <= source < limit and source_mask >> source & 1
            has_target = 0 <= target < limit and target_mask >> target & 1
            if has_source or has_target:
                words = sources[source_start + source], targets[target_start + target]
                entry = _entry(offsets, partners, aliases, words[0], words[1])
                if has_source:
                    sums[0, source] += table[entry, 0]
                    link_counts[0, source] += 1
                if has_target:
                    sums[1, target] += table[entry, 1]
                    link_counts[1, target] += 1
        for side in range(2):
            for step in range(limit):
                if link_counts[side, step]:
                    weights[row, side] *= sums[side, step] / link_counts[side, step]
                    sums[side, step] = link_counts[side, step] = 0
                elif (target_mask if side else source_mask) >> step & 1:
                    word = np.int32(NULL) if side else sources[source_start + step]
                    partner = targets[target_start + step] if side else np.int32(NULL)
                    entry = _entry(offsets, partners, aliases, word, partner)
                    weights[row, side] *= table[entry, side]


@kernel
def _entry(offsets: Array, partners: Array, aliases: Array, source: Any, target: Any) -> int:
    """Return the entry of a word pair, which must have one."""
    source = NULL if source == aliases[0] else source
    target = NULL if target == aliases[1] else target
    entry: int = offsets[source]
    remaining = offsets[source + 1] - entry if target != NULL else 1
    while remaining > 1:
        half = remaining >> 1
        entry += half if partners[entry + half] <= target else 0
        remaining -= half
    return entry

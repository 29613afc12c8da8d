"""Corpora of any size that begin with a model's text, and go on growing as real text does.

By Heaps's law, ten times the text has 10^b times the distinct things. These are the real b:

    general Chinese-English pairs    10,000 to 100,000    100,000 to 1,000,000
    Chinese forms                          0.46                  0.30
    English forms                          0.59                  0.50
    phrase pairs before pruning            0.98                  0.97

In an English corpus, from 5 to 50 million words, b is 0.61 for forms and 0.73 for pairs of them.

The first pass over the model's text leaves it as it is. Each later pass swaps some words for others
with the same tag, in a bitext together with their translations, which makes new phrases. It also
puts coined words in place of those that the model has only once, since that is how often further
text has a word that the model lacks. As many of the coined words are new as the law calls for.
"""

from collections.abc import Iterator
from itertools import count
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from alignment.arrays.arrow import as_arrow
from alignment.arrays.ragged import Array, Ragged, offsets_of
from xgrasp.export.records import write_records
from xgrasp.export.strings import TEXT, joined, spaced, write_lines
from xgrasp.languages import get_language
from xgrasp.store.snapshot import Bitext
from xgrasp.store.tokens import BOUNDARY, TokenStore

_EXPONENTS_IN_PAIRS, _EXPONENT_IN_DOCUMENTS = {"zh": 0.30, "en": 0.50}, 0.61
_SWAPPED_IN_PAIRS, _SWAPPED_IN_DOCUMENTS = 1.0, 0.3
_SENTENCES_AT_ONCE = 20_000
_SENTENCES_PER_DOCUMENT = 100
_IS_SWAPPABLE = ~get_language("en").tagset.mask("punctuation", "genitive")
_SYLLABLES = pa.array([first + vowel for first in "bdfgklmnprstvz" for vowel in "aeiou"], TEXT)
_SYLLABLES_PER_WORD = 4


class _Writer:
    """Writes out a store's sentences with other words in them."""

    def __init__(self, store: TokenStore, exponent: float, random: np.random.Generator) -> None:
        self._store, self._exponent, self._random = store, exponent, random
        self._forms = as_arrow(store.forms.rows)
        self._word_lengths = pc.utf8_length(self._forms).to_numpy()[store.word_forms]
        self._is_single = (np.bincount(store.word_forms, store.word_counts) == 1)[store.word_forms]
        self._tokens = self._coined = 0

    def lines(self, rows: range, words: Array) -> pa.Array:
        """Return the sentences of `rows`, with `words` for their own but spaced as they were."""
        store = self._store
        own = store.sentences(rows.start, rows.stop)
        positions = slice(*store.sentence_offsets[[rows.start, rows.stop]])
        starts = store.starts[positions][store.words[positions] != BOUNDARY]
        is_spaced = starts > np.roll(starts + self._word_lengths[own.values], 1)
        is_spaced[own.offsets[:-1]] = False
        tokens = self._forms.take(store.word_forms[words])
        self._tokens += len(words)
        if self._tokens > store.token_count:
            replaced = self._is_single[words]
            tokens = pc.replace_with_mask(tokens, replaced, self._coin(int(replaced.sum())))
        spaces = pa.array(["", " "], TEXT).take(is_spaced.view(np.uint8))
        pieces = pa.LargeListArray.from_arrays(own.offsets, joined(spaces, tokens, separator=""))
        return pc.binary_join(pieces, pa.scalar("", TEXT))

    def _coin(self, size: int) -> pa.Array:
        """Return words that the store lacks: new ones as they are due, and else earlier ones."""
        store = self._store
        growth = (self._tokens / store.token_count) ** self._exponent
        new = np.arange(self._coined, int(len(store.forms) * (growth - 1)))[:size]
        self._coined += len(new)
        earlier = self._random.integers(max(self._coined, 1), size=size - len(new))
        numbers = self._random.permutation(np.concatenate([new, earlier]))
        digits = np.unravel_index(numbers, [len(_SYLLABLES)] * _SYLLABLES_PER_WORD)
        return joined(*(_SYLLABLES.take(digit) for digit in digits[::-1]), separator="")


def write_pairs(bitext: Bitext, pairs: int, path: Path) -> None:
    """Write so many raw Chinese-English pairs as TSV."""
    with path.open("wb") as file:
        for lines in _pairs(bitext):
            write_lines(lines[:pairs], file)
            pairs -= len(lines)
            if pairs <= 0:
                return


def write_documents(store: TokenStore, words: int, path: Path) -> None:
    """Write at least so many English words as JSON Lines."""
    with path.open("wb") as file:
        write_records(_documents(store, words), "jsonl", file)


def _pairs(bitext: Bitext) -> Iterator[pa.Array]:
    random, stores = np.random.default_rng(0), (bitext.source, bitext.target)
    writers = [_Writer(store, _EXPONENTS_IN_PAIRS[store.language.code], random) for store in stores]
    for rows, is_repeat in _passes(len(bitext)):
        sides = [store.sentences(rows.start, rows.stop) for store in stores]
        places = _one_to_one(bitext.links.slice(rows.start, rows.stop), sides)
        tags = bitext.target.word_tags[sides[1].values[places[1]]]
        chosen, donors = _swaps(tags, _SWAPPED_IN_PAIRS * is_repeat, random)
        is_new = np.full(len(rows), not is_repeat)
        texts = []
        for writer, side, at in zip(writers, sides, places, strict=True):
            words = side.values.copy()
            words[at[chosen]] = words[at[donors]]
            is_new[side.row_numbers()[words != side.values]] = True
            texts.append(writer.lines(rows, words))
        yield joined(*texts, separator="\t").filter(is_new)


def _documents(store: TokenStore, word_count: int) -> Iterator[pa.RecordBatch]:
    random = np.random.default_rng(0)
    writer = _Writer(store, _EXPONENT_IN_DOCUMENTS, random)
    for rows, is_repeat in _passes(store.sentence_count):
        words = store.sentences(rows.start, rows.stop).values
        chosen, donors = _swaps(store.word_tags[words], _SWAPPED_IN_DOCUMENTS * is_repeat, random)
        words[chosen] = words[donors]
        firsts = np.arange(0, len(rows), _SENTENCES_PER_DOCUMENT)
        texts = spaced(writer.lines(rows, words), np.append(firsts, len(rows)))
        yield pa.record_batch({"text": texts})
        word_count -= pc.sum(pc.count_substring(texts, " ")).as_py() + len(texts)
        if word_count <= 0:
            return


def _passes(sentences: int) -> Iterator[tuple[range, bool]]:
    """Yield runs of sentences without end, and whether each has come before."""
    for earlier_passes in count():
        for start in range(0, sentences, _SENTENCES_AT_ONCE):
            yield range(start, min(start + _SENTENCES_AT_ONCE, sentences)), earlier_passes > 0


def _one_to_one(links: Ragged, sides: list[Ragged]) -> list[Array]:
    """Return, for each side, the places of the tokens that are linked only to each other."""
    rows = links.row_numbers()
    places = [side.offsets[rows] + links.values[:, column] for column, side in enumerate(sides)]
    alone = np.all([np.bincount(at)[at] == 1 for at in places], axis=0)
    return [at[alone] for at in places]


def _swaps(tags: Array, share: float, random: np.random.Generator) -> tuple[Array, Array]:
    """Choose a share of the tokens, and for each of them another that has its tag."""
    chosen = np.flatnonzero(_IS_SWAPPABLE[tags] & (random.random(len(tags), np.float32) < share))
    chosen = chosen[np.argsort(tags[chosen], kind="stable")]
    offsets = offsets_of(np.bincount(tags[chosen]))
    return chosen, chosen[random.integers(offsets[tags[chosen]], offsets[tags[chosen] + 1])]

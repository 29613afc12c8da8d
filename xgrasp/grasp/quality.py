"""How well a sentence would serve a learner: the one score by which examples are chosen."""

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.store.collocations import CollocationTable
from xgrasp.store.snapshot import Corpus
from xgrasp.store.tokens import BOUNDARY, TokenStore

_BEST = 255
_IDEAL_LENGTHS = (8, 20)
_SHORTNESS_COST, _LENGTH_COST = 8, 3
"""For each token under the ideal lengths, and over them."""
_COMMON_LEMMAS = 3000
_RARITY_COST = 4
"""For each doubling of a lemma's rank beyond the common ones."""
_NAME_COST, _PAUSE_COST = 6, 4
"""For each name or number, and each comma or hyphen."""
_SHOUTING_COST = 8
_CONTINUATION_COST = 10
"""For a sentence that starts with "And" or "But"."""
_FRAGMENT_COST = 50
"""For each of: no capital at the start, no full stop at the end, no finite verb."""

# A word's cost has this flag above it, so that one sum over a sentence gives both.
_FINITE = 1 << 32
_COST_MASK = _FINITE - 1


def stored_quality(corpus: Corpus, sentences: Array) -> Array:
    """Return the uint8 quality of some sentences; all are equal in text that has no tags."""
    if not (corpus.tokens.language.is_analysed and "collocations" in corpus.parts):
        return np.zeros(len(sentences), np.uint8)
    return CollocationTable(corpus.parts["collocations"]).sentence_quality.take(sentences)


def word_costs(store: TokenStore) -> Array:
    """Return what each word takes from a sentence's quality: rare words and symbols cost most."""
    ranks = np.empty(len(store.lemmas))
    ranks[(-store.postings.lengths).argsort(kind="stable")] = np.arange(len(ranks))
    rarity = _RARITY_COST * np.log2(np.maximum(ranks / _COMMON_LEMMAS, 1))
    costs: Array = np.ceil(rarity).astype(np.int64)[store.word_lemmas]
    tagset = store.language.tagset
    tag_costs = _NAME_COST * tagset.mask("name", "number")
    tag_costs += _PAUSE_COST * tagset.mask("comma", "hyphen") + _FINITE * tagset.mask("finite")
    for cost, tags in store.language.usage.distracting_tags.items():
        tag_costs += cost * tagset.mask_of(*tags)
    costs += tag_costs[store.word_tags]
    words = np.arange(len(costs))
    costs += _SHOUTING_COST * (_is_capital(store, words, 0) & _is_capital(store, words, 1))
    costs[BOUNDARY] = 0
    return costs


def sentence_quality(store: TokenStore, costs: Array, start: int, stop: int) -> Array:
    """Return the uint8 quality of a run of sentences: whole, of moderate length, in easy words."""
    offsets = store.sentence_offsets[start : stop + 1]
    sums = np.add.reduceat(
        costs.take(store.words[offsets[0] : offsets[-1]]), offsets[:-1] - offsets[0]
    )
    lengths = np.diff(offsets) - 1
    shortest, longest = _IDEAL_LENGTHS
    cost = (sums & _COST_MASK) + _SHORTNESS_COST * np.maximum(shortest - lengths, 0)
    cost += _LENGTH_COST * np.maximum(lengths - longest, 0)
    cost += _FRAGMENT_COST * (sums < _FINITE)
    tagset, openers = store.language.tagset, store.words[offsets[:-1]]
    cost += _CONTINUATION_COST * tagset.mask("conjunction")[store.word_tags[openers]]
    cost += _FRAGMENT_COST * ~_is_capital(store, openers, 0)
    closers = store.words[offsets[1:] - 2]
    cost += _FRAGMENT_COST * ~tagset.mask("full stop")[store.word_tags[closers]]
    # The scale flattens out, so that poor sentences still differ.
    return np.asarray(_BEST * _BEST // (_BEST + 2 * cost), np.uint8)


def _is_capital(store: TokenStore, words: Array, index: int) -> Array:
    """Say of each word whether the byte at `index` of its form is an ASCII capital."""
    forms, form = store.forms.rows, store.word_forms[words]
    places = forms.offsets[form] + index
    capital: Array = places < forms.offsets[form + 1]
    letters = forms.values.take(places[capital])
    capital[capital] = (letters >= ord("A")) & (letters <= ord("Z"))
    return capital

"""Tags and parses a store that was built before its language had tags.

Its tokens, lemmas and forms keep their numbers, so that links and tables stay true.
"""

import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np

from alignment.arrays.blocks import runs
from alignment.arrays.ragged import Array, Ragged, offsets_of
from xgrasp.build.runtime.stages import Build
from xgrasp.languages import get_language
from xgrasp.languages.tokens import Tokens
from xgrasp.store.folder import Folder
from xgrasp.store.tokens import BOUNDARY, TokenStore
from xgrasp.store.writing import ArrayWriter, save

_TOKENS_AT_ONCE = 500_000
_TAG_BITS = 8


def write_tags(build: Build, folder: Path, store: TokenStore) -> None:
    """Write the words, the word table and the arcs over those in a copy of a store."""
    blocks = list(runs(store.sentence_offsets, _TOKENS_AT_ONCE))
    # A new word is an old one and a tag. The key 0 stays the boundary's.
    keys, counts = np.zeros(1, np.int64), np.zeros(1, np.int64)
    with build.scratch() as scratch:
        with ArrayWriter(scratch, "keys", np.int64) as by_token:
            with ArrayWriter(scratch, "arcs", np.uint16) as arcs:
                by_token.append(keys)
                arcs.append(keys)
                for own_keys, own_arcs in build.map(_tagged, [(store, run) for run in blocks]):
                    by_token.append(own_keys)
                    arcs.append(own_arcs)
                    keys, counts = _added(keys, counts, own_keys)
            shutil.move(arcs.path, folder / arcs.path.name)
        # An old word that no token has is kept, as its form and lemma must have a word.
        unused = np.flatnonzero(store.word_counts == 0)
        keys, counts = _added(keys, counts, unused << _TAG_BITS)
        counts[keys % (1 << _TAG_BITS) == 0] = 0
        written = Folder(scratch)
        with ArrayWriter(folder, "words", np.int32) as words:
            for first in range(0, len(store.words), _TOKENS_AT_ONCE):
                words.append(keys.searchsorted(written["keys"][first : first + _TOKENS_AT_ONCE]))
                written.release()
    old, tags = np.divmod(keys, 1 << _TAG_BITS)
    lemmas = store.word_lemmas[old]
    by_lemma = np.lexsort((-counts, lemmas)).astype(np.int32)
    save(
        folder,
        word_forms=store.word_forms[old],
        word_spellings=store.word_spellings[old],
        word_lemmas=lemmas,
        word_tags=tags.astype(np.uint8),
        word_counts=counts,
        lemma_words=Ragged(by_lemma, offsets_of(np.bincount(lemmas))),
    )


def _added(keys: Array, counts: Array, more: Array) -> tuple[Array, Array]:
    """Count some more keys."""
    new, new_counts = np.unique(more, return_counts=True)
    merged = np.union1d(keys, new)
    totals = np.zeros(len(merged), np.int64)
    totals[merged.searchsorted(keys)] = counts
    totals[merged.searchsorted(new)] += new_counts
    return merged, totals


def _tagged(store: TokenStore, run: range) -> tuple[Array, Array]:
    """Return the key and the arc at each position of some sentences, boundaries included."""
    block = slice(*store.sentence_offsets[[run.start, run.stop]])
    keys, sentences = store.words[block].astype(np.int64), store.sentences(run.start, run.stop)
    is_token = keys != BOUNDARY
    words, numbers = np.unique(sentences.values, return_inverse=True)
    forms = store.forms.take(store.word_forms[words])
    rows = Ragged(numbers.astype(np.int32), sentences.offsets)
    tokens = replace(
        Tokens.untagged([], rows, store.starts[block][is_token], forms),
        lemmas=store.lemmas.take(store.word_lemmas[words]),
        arcs=None if store.arcs is None else store.arcs[block][is_token],
    )
    tokens = get_language(store.language.code).analysis.complete(tokens)
    assert tokens.arcs is not None
    arcs = np.zeros(len(keys), np.uint16)
    arcs[is_token] = tokens.arcs
    keys[is_token] = keys[is_token] << _TAG_BITS | tokens.tags[tokens.sentences.values]
    store.folder.release()
    return keys, arcs

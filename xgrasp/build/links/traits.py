"""What the revision of links is told about words and tokens."""

import numpy as np

from alignment.arrays.ragged import Array, Ragged
from alignment.words.revision.traits import TOKEN_TRAITS, Side, word_traits
from alignment.words.warm_start import Model
from xgrasp.build.links.words import LinkWords
from xgrasp.build.word_filter import is_word
from xgrasp.index.pair_scores import segment_lemmas
from xgrasp.index.sampling import evenly
from xgrasp.languages.arcs import LABELS, distances_in, labels_in
from xgrasp.store.tokens import BOUNDARY

_SAMPLED_SEGMENTS = 30_000
_FUNCTION = "det case mark aux aux:pass cop"
_MODIFIER = "compound compound:prt flat fixed amod nummod"
_LABEL_TRAITS = [
    np.isin(LABELS, each.split()).astype(np.float32) for each in (_FUNCTION, _MODIFIER)
]


def corpus_traits(
    source: LinkWords, target: LinkWords, model: Model, share: float = 1
) -> tuple[Array, Array]:
    """Return a row for each lemma of each side. The model's nulls are of a `share` of the text."""
    return (
        _lemma_traits(source, target.store.token_count, model.source.nulls / share),
        _lemma_traits(target, source.store.token_count, model.target.nulls / share),
    )


def _lemma_traits(side: LinkWords, other_tokens: int, nulls: Array) -> Array:
    store = side.store
    sample = segment_lemmas(store, evenly(np.arange(store.sentence_count), _SAMPLED_SEGMENTS))
    store.folder.release()
    is_punctuation = ~is_word(store.lemmas)
    # The boundary's lemma stands for any word that the model lacks.
    is_punctuation[BOUNDARY] = False
    counts, is_spaced = side.words.counts, store.language.is_spaced
    traits = word_traits(counts, nulls, is_punctuation, is_spaced, sample, other_tokens)
    return np.pad(traits, ((0, 0), (0, len(TOKEN_TRAITS))))


def side_of(lemmas: Ragged, arcs: Array | None, traits: Array) -> Side:
    """Describe some sentences' tokens, given the traits of their lemmas."""
    arcs = np.zeros(len(lemmas.values), np.uint16) if arcs is None else arcs
    heads = distances_in(arcs)
    # The kernels do not check their indices, so a head must be in its token's sentence.
    sentences = lemmas.row_numbers()
    heads *= (
        np.pad(sentences, 1, constant_values=-1).take(
            np.arange(1, len(heads) + 1) + heads, mode="clip"
        )
        == sentences
    )
    own = traits.take(lemmas.values, axis=0)
    for column, has_trait in enumerate(_LABEL_TRAITS, -len(TOKEN_TRAITS)):
        own[:, column] = has_trait.take(labels_in(arcs))
    return Side(heads, own)

"""The English tagger: its features, and the model that comes with xgrasp."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from alignment.arrays.ragged import Array, Ragged, offsets_of
from xgrasp.languages.english.features import Shape, Trait, describe, tag_set
from xgrasp.languages.english.lemmatizer import DATA
from xgrasp.languages.english.tagset import ADVERBS, VERBS
from xgrasp.languages.generic.tagger import Landmarks, Tagger

FEATURES = """
    word, word shape casing, suffix_1, suffix_2, suffix_3, suffix_4, prefix_3,
    dictionary_tags shape, usual_tags best_tag, shape casing shape-1, shape shape-1 shape+1,
    word-1, word+1, word-2, word+2, suffix_3-1, suffix_3+1,
    word word-1, word word+1, word tag-1, word best_tag+1, word best_tag+1 best_tag+2,
    tag-1 tag-2, tag-1 tag-2 tag-3, tag-1 usual_tags, tag-1 usual_tags+1, tag-1 suffix_2 shape,
    tag-1 best_tag best_tag+1, word-1 tag-2, word-1 usual_tags, usual_tags usual_tags+1,
    best_tag word+1, best_tag+1 best_tag+2 best_tag, usual_tags+2,
    verb_tag tag-1 verb_ahead, verb tag-1, anchor anchor_tag, opener tag-1, opener verb_ahead,
    word verb_tag, word quotes, last_token tag-1 verb_tag, shape+1 shape+2 shape,
    word word-1 best_tag+1, word verb, word tag-1 tag-2, tag-1 dictionary_tags shape,
    usual_tags tag-1 verb_tag, usual_tags opener verb_tag
"""
_NOUN_PHRASE = "DT PDT PRP PRP$ POS CD HYPH JJ JJR JJS NN NNS NNP NNPS"
LANDMARKS = Landmarks(
    verbs=tag_set(*VERBS, "MD"),
    adverbs=tag_set(*ADVERBS),
    noun_phrase=tag_set(*ADVERBS, *_NOUN_PHRASE.split()),
    opening_quote=tag_set("``"),
    closing_quote=tag_set("''"),
)


@cache
def builtin_tagger() -> Tagger:
    """Return the model that comes with xgrasp."""
    return Tagger.load(DATA)


def tag(forms: Sequence[str], sentences: Ragged) -> Array:
    """Return the tag of each token, given its index in `forms`."""
    traits = describe(forms, builtin_tagger().lexicon)
    return builtin_tagger().tag(sentences, traits, casings(traits, sentences), LANDMARKS)


def casings(traits: Array, sentences: Ragged) -> Array:
    """Return 0 for each sentence with no capitals, 2 if it is mostly capitalised, else 1."""

    def count(is_counted: Array) -> Array:
        return np.diff(offsets_of(is_counted[sentences.values])[sentences.offsets])

    shapes = traits[:, Trait.SHAPE]
    capitalised = count(shapes & Shape.FIRST_CAPITAL > 0)
    small = count(shapes & (Shape.FIRST_CAPITAL | Shape.SHORT | Shape.SMALL) == Shape.SMALL)
    return np.where(capitalised > 2 * small + 1, 2, capitalised > 0)

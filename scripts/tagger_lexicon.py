"""Builds the tagger's lexicon from its training text and the lemmatizer's dictionary."""

from collections import defaultdict

import numpy as np
from tagger_examples import Examples

from alignment.arrays.ragged import Array
from xgrasp.languages.english.features import KnownWords, tag_set, word_hashes
from xgrasp.languages.english.lemmatizer import dictionaries, lemmatize
from xgrasp.languages.english.tagset import TAGS

# A word met less often is treated as unknown, so that the tagger learns to tag unknown words.
KNOWN = 6
# A word met this often has shown its tags, apart from those of WordNet's that it may yet have.
FAMILIAR = 30
# A word met this often has shown them all.
COMMON = 2000
# The shares of a word's uses above which a tag is usual for it, and possible.
USUAL, POSSIBLE = 0.08, 0.001

INFLECTIONS = {
    "noun": {"": ("NN",), "s": ("NNS",)},
    "verb": {"": ("VB", "VBP"), "s": ("VBZ",), "ed": ("VBD", "VBN"), "ing": ("VBG",)},
    "adjective": {"": ("JJ",)},
    "adverb": {"": ("RB",)},
}


def dictionary_tags() -> dict[str, int]:
    """Return the set of tags that each of WordNet's words and their inflections can have."""
    allowed: dict[str, int] = defaultdict(int)
    for part, dictionary in dictionaries().items():
        for ending, tags in INFLECTIONS[part].items():
            for lemma in dictionary.counts:
                form = inflect(lemma, ending)
                if lemmatize(form, tags[0]) == lemma:
                    allowed[form] |= tag_set(*tags)
        for form in dictionary.irregular if part in ("noun", "verb") else ():
            ending = next((each for each in ("s", "ing") if form.endswith(each)), "ed")
            allowed[form] |= tag_set(*INFLECTIONS[part]["s" if part == "noun" else ending])
    return allowed


def inflect(lemma: str, ending: str) -> str:
    """Add a regular ending."""
    if ending in ("s", "ed") and lemma.endswith("y") and lemma[-2:-1] not in "aeiou":
        return f"{lemma[:-1]}ie{ending[-1]}"
    if ending == "s" and lemma.endswith(("s", "x", "z", "ch", "sh")):
        return f"{lemma}es"
    if ending == "ed" or (ending == "ing" and not lemma.endswith("ee")):
        return lemma.removesuffix("e") + ending
    return lemma + ending


def build_lexicon(examples: Examples) -> KnownWords:
    """Return the traits of every word that is known."""
    allowed = dictionary_tags()
    words, numbers = np.unique(word_hashes([*examples.forms, *allowed]), return_inverse=True)
    counts = np.zeros((len(words), len(TAGS)), np.int32)
    np.add.at(counts, (numbers[examples.sentences.values], examples.tags), 1)
    counts[:, 0] = 0
    counts[counts.sum(axis=1) < KNOWN] = 0
    totals = counts.sum(axis=1)
    in_dictionary = np.zeros(len(words), np.int64)
    np.bitwise_or.at(in_dictionary, numbers[len(examples.forms) :], list(allowed.values()))

    usual = _tag_sets(counts > USUAL * totals[:, None])
    candidates = _tag_sets(counts > POSSIBLE * totals[:, None]) | in_dictionary * (totals < COMMON)
    candidates[totals < FAMILIAR] = 0
    traits = np.column_stack([usual, counts.argmax(axis=1), in_dictionary, candidates])
    kept = traits.any(axis=1)
    with_unknown = np.vstack([np.zeros_like(traits[0]), traits[kept]])
    distinct, entries = np.unique(with_unknown, axis=0, return_inverse=True)
    return KnownWords(words[kept], entries[1:].astype(np.min_scalar_type(len(distinct))), distinct)


def _tag_sets(has_tag: Array) -> Array:
    sets: Array = has_tag @ (1 << np.arange(len(TAGS)))
    return sets

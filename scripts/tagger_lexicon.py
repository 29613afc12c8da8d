"""Builds the tagger's lexicon from its training text and the lemmatizer's dictionary."""

from collections import defaultdict

from tagger_training import Examples, known_words

from xgrasp.languages.english.features import tag_set, word_hashes
from xgrasp.languages.english.lemmatizer import dictionaries, lemmatize
from xgrasp.languages.generic.known_words import KnownWords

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
    return known_words(examples, word_hashes([*examples.forms, *allowed]), list(allowed.values()))

"""Finds a word's dictionary form from its tag, as Universal Dependencies writes it."""

import json
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

DATA = Path(__file__).parent / "data"


class Lemmas(NamedTuple):
    """What WordNet knows about one part of speech."""

    counts: dict[str, int]
    """How often each lemma, in lower case, was met in its sense-tagged texts."""
    irregular: dict[str, list[str]]
    capitalised: dict[str, str]
    """The spelling of lemmas that always have a capital."""


_PARTS_OF_SPEECH = {"NN": "noun", "VB": "verb", "JJ": "adjective", "RB": "adverb"}
_ENDINGS = {
    "NNS": "s", "NNPS": "s", "VBZ": "s", "VBD": "ed", "VBN": "ed", "VBG": "ing",
    "JJR": "er", "RBR": "er", "JJS": "est", "RBS": "est",
}  # fmt: skip
_ANY_TAG = {
    "n't": "not", "'m": "be", "'re": "be", "'ve": "have", "'ll": "will", "an": "a", "me": "I",
    "him": "he", "them": "they", "these": "this", "those": "that", "more": "more", "most": "most",
    "less": "less", "least": "least", "media": "media", "data": "data",
}  # fmt: skip
_ONLY_PLURAL = "goods headquarters jeans means outskirts pants people regards remains troops"
_BY_TAG = {
    "PRP": {
        "i": "I", "us": "we", "'s": "we", "her": "she", "'em": "they", "mine": "my",
        "yours": "your", "hers": "her", "ours": "our", "theirs": "their",
    },
    "MD": {"ca": "can", "wo": "will", "sha": "shall", "'d": "would"},
    "POS": {"'": "'s"},
    "RB": {"nt": "not"},
    "TO": {"na": "to", "ta": "to"},
    "VBD": {"'d": "have"},
    "VBG": {"gon": "go"},
    "VBP": {"am": "be", "are": "be", "ai": "be", "wan": "want"},
    "VBZ": {"'s": "be", "ai": "be"},
    "NN": {"am": "a.m.", "pm": "p.m."},
    "NNS": {"others": "other", **{noun: noun for noun in _ONLY_PLURAL.split()}},
}  # fmt: skip
_LISTED = frozenset(_ANY_TAG).union(*_BY_TAG.values())

# A stem such as "hop" would have doubled its last letter, so "hoping" is from "hope".
_DOUBLES = re.compile(r"(?:qu|[^aeiou])*[aeiou][^aeiouwxy]")
_LOST_AN_E = re.compile(r"(?:[^aeiou][aiou][bdkmrt]|[^s]s|[^z]z|[cuv]|[^n]g|[^aeiouwrl]l|in)$")
_HISSES = ("ss", "x", "z", "ch", "sh")
_OWN_LEMMA_RATIO = 8
_HEAD = 5
"""The fewest letters of a known word that is taken for the end of a compound."""


@cache
def dictionaries() -> dict[str, Lemmas]:
    """Return the dictionary of each part of speech."""
    stored = json.loads((DATA / "lemmas.json").read_bytes())
    return {part: Lemmas(**entries) for part, entries in stored.items()}


def lemmatize(form: str, tag: str) -> str:
    """Return a form's lemma, which has capitals only if the word always does.

    >>> lemmatize("Leaves", "NNS"), lemmatize("leaves", "VBZ"), lemmatize("wo", "MD")
    ('leaf', 'leave', 'will')
    """
    if tag == "NNP":
        return form
    word = form.lower()
    if word in _LISTED and (listed := _BY_TAG.get(tag, {}).get(word) or _ANY_TAG.get(word)):
        return listed
    lemma = _uninflected(word, tag) if tag in _ENDINGS else word
    if form == word or tag[:2] not in _PARTS_OF_SPEECH:
        return lemma
    dictionary = _dictionary_of(tag)
    is_acronym_or_name = (tag[0] == "N" and form[1:] != word[1:]) or tag == "JJ"
    if tag == "NNPS" or (is_acronym_or_name and lemma not in dictionary.counts and "-" not in form):
        return form[: len(lemma)] if word.startswith(lemma) else lemma.capitalize()
    return dictionary.capitalised.get(lemma, lemma)


def _dictionary_of(tag: str) -> Lemmas:
    return dictionaries()[_PARTS_OF_SPEECH[tag[:2]]]


@lru_cache(maxsize=2**16)
def _uninflected(word: str, tag: str) -> str:
    dictionary, ending = _dictionary_of(tag), _ENDINGS[tag]
    counts = dictionary.counts
    stems = [stem for stem in _stems(word, ending) if stem in counts]
    if lemmas := [*stems, *dictionary.irregular.get(word, ())]:
        best = max(lemmas, key=lambda lemma: counts.get(lemma, 0))
        # "Species" is no plural of "specie", though "years" is listed beside "year".
        is_own_lemma = ending == "s" and counts.get(word, 0) > _OWN_LEMMA_RATIO * (
            counts.get(best, 0) + 1
        )
        return word if is_own_lemma else best
    if word in counts:
        return word
    prefix, hyphen, last_part = word.rpartition("-")
    if hyphen and last_part:
        return prefix + hyphen + _uninflected(last_part, tag)
    # "Coronaviruses" goes like "viruses", and not like "houses".
    if word.endswith("uses") and any(word[n:-2] in counts for n in range(len(word) - _HEAD - 1)):
        return word[:-2]
    return next(_stems(word, ending), word)


def _stems(word: str, ending: str) -> Iterator[str]:
    """Yield what a regular form could come from, the likeliest for an unknown word first."""
    if word.endswith("men") and ending == "s":
        yield f"{word[:-3]}man"
    stem = word.removesuffix(ending).removesuffix("'")
    if stem == word or not stem:
        return
    yield from _stems_before_s(stem) if ending == "s" else _stems_before_vowel(stem, ending)


def _stems_before_s(stem: str) -> Iterator[str]:
    if stem.endswith("ie") and len(stem) > 3:
        yield f"{stem[:-2]}y"
    if stem.endswith("e") and stem[:-1].endswith(_HISSES) and not stem.endswith("ize"):
        yield stem[:-1]
    if not stem.endswith("s"):
        yield stem
    if stem.endswith("oe") or (stem.endswith("se") and len(stem) > 3):
        yield stem[:-1]


def _stems_before_vowel(stem: str, ending: str) -> Iterator[str]:
    if stem.endswith("i") and ending != "ing":
        yield f"{stem[:-1]}y"
    if stem[-2:] == stem[-1] * 2 and stem[-1] not in "aeioulsfz":
        yield stem[:-1]
    if _DOUBLES.fullmatch(stem):
        yield f"{stem}e"
    elif _LOST_AN_E.search(stem[-3:]):
        yield from (f"{stem}e", stem)
    else:
        yield from (stem, f"{stem}e")
    if stem.endswith("ll"):
        yield stem[:-1]

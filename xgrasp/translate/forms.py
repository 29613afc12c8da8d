"""The citation forms that one wording suggests: "the role was played" suggests "play the role"."""

import re
from itertools import pairwise
from typing import NamedTuple

from xgrasp.translate.roles import (
    ADJECTIVE,
    ADVERB,
    ARTICLE,
    ASPECT_MARKERS,
    AUXILIARY,
    DETERMINER,
    DETERMINERS,
    NOUN,
    PARTICIPLE,
    PARTICLE,
    POSSESSIVE,
    PREPOSITION,
    REFLEXIVE,
    VERBS,
)

_VOWEL_SOUND = re.compile(
    r"(?!uni[^mnd]|u[bcfgklmrstv][aeiou]|eu|on[ec]e?\b)[aeiou]|hour|hono|hones|heir", re.IGNORECASE
)
# A wording with a gap, or with "this" or "some", says little about the article that is needed.
_GAPPED_PREFERENCE = 0.3
_DETERMINED_PREFERENCE = 0.02
_PREPOSITION_PREFERENCE = 0.7
_RELATIVE_PREFERENCE = 0.05
# A plural or a participle is cited as such only if about nine in ten of enough uses are.
_INFLECTED_PREFERENCE = 0.13
_INFLECTED_COUNT = 5
# It takes nearly all uses to tell "icing on the cake" from "looking for work".
_PROGRESSIVE_PREFERENCE = 0.03


class Word(NamedTuple):
    """A word of a citation form."""

    text: str
    lemma: str
    tag: str
    role: int
    kept: bool
    after_gap: bool


Form = tuple[list[Word], float]
"""Words, and how strongly they are suggested."""


def untagged_forms(words: list[Word]) -> list[Form]:
    """Drop the aspect markers, and the function words that belong to what stands in a gap."""
    kept: list[Word] = []
    for word in reversed(words):
        if word.kept or not (word.lemma in ASPECT_MARKERS or kept[-1].after_gap):
            kept.append(word)
    return [(kept[::-1], 1.0)]


def english_forms(words: list[Word], crossed: bool, uses: int) -> list[Form]:
    """Rewrite one of a translation's `uses`. If `crossed`, the query has its words reversed."""
    preference = 1.0
    if any(word.role == DETERMINER and not word.kept for word in words):
        preference = _DETERMINED_PREFERENCE
    active = _in_active_order(words, crossed)
    tidy = _tidied(active)
    if any(word.after_gap and before.role not in DETERMINERS for before, word in pairwise(tidy)):
        preference *= _GAPPED_PREFERENCE
    if any(word.role == PREPOSITION and not word.kept for word in tidy[1:-1]):
        preference *= _PREPOSITION_PREFERENCE
    # "challenges facing" is the start of a relative clause.
    if crossed and tidy[0].role == NOUN and tidy[-1].tag == "VBG":
        preference *= _RELATIVE_PREFERENCE
    plain = _uninflected(tidy)
    head = tidy[_head_index(tidy)]
    is_alone = sum(word.kept for word in tidy) == 1
    may_be_fixed = head.tag in (("NNS", "VBN") if is_alone else ("VBN", "VBG")) and active is words
    if plain is not tidy and may_be_fixed and uses >= _INFLECTED_COUNT:
        is_progressive = head.tag == "VBG" and any(word.role == PREPOSITION for word in tidy)
        inflected = preference * (
            _PROGRESSIVE_PREFERENCE if is_progressive else _INFLECTED_PREFERENCE
        )
        return [(tidy, inflected), (plain, inflected / 10)]
    return [(plain, preference)]


def with_an(words: list[Word]) -> list[Word]:
    """Write "an" for "a" before a vowel."""
    return [
        word._replace(text="an") if word.text == "a" and _VOWEL_SOUND.match(after.text) else word
        for word, after in pairwise(words)
    ] + words[-1:]


def _in_active_order(words: list[Word], crossed: bool) -> list[Word]:
    """Put the verb of a passive or a relative clause first, and an adjective before its noun."""
    kept = [index for index, word in enumerate(words) if word.kept and word.role != PARTICLE]
    if len(kept) < 2 or words[kept[-2]].role != NOUN:
        return words
    if any(words[index].role not in (NOUN, ADJECTIVE) for index in kept[:-1]):
        return words
    noun_end, head = kept[-2] + 1, words[kept[-1]]
    is_detached = head.after_gap or kept[-1] > noun_end
    has_be = any(word.lemma == "be" for word in words[noun_end:])
    is_passive = head.role == PARTICIPLE and (has_be or crossed or not is_detached)
    is_predicate = crossed and is_detached and head.role in (*VERBS, ADJECTIVE)
    if not (is_passive or is_predicate):
        return words
    is_bare = head.role == ADJECTIVE or words[0].role == PREPOSITION
    particles = [word for word in words[kept[-1] + 1 :] if word.kept]
    return [head._replace(after_gap=False), *particles, *words[kept[0] * is_bare : noun_end]]


def _tidied(words: list[Word]) -> list[Word]:
    """Drop the function words that belong to the sentence, and generalize the others."""
    last = next(word for word in reversed(words) if word.kept)
    is_clause = words[0].tag in ("PRP", "EX")
    tidy: list[Word] = []
    has_gap = False
    for word in reversed(words):
        if word.kept:
            tidy.append(word._replace(text="a") if word.text == "an" else word)
            has_gap = word.after_gap
        elif (general := _generalized(word, last, has_gap, is_clause)) is not None:
            tidy.append(general)
    if tidy[-1].text == "n't":
        tidy[-1] = tidy[-1]._replace(text="not")
    if tidy[-1].role in DETERMINERS and not tidy[-1].kept:
        is_idiom = tidy[-1].text == "a" and len(words) == 2
        return tidy[::-1] if is_idiom else tidy[-2::-1]
    return tidy[::-1]


def _generalized(word: Word, last: Word, before_gap: bool, in_clause: bool) -> Word | None:
    """Return a function word as it is cited, if at all, in a phrase that ends with `last`."""
    if word.role == REFLEXIVE:
        return word._replace(text="oneself", lemma="oneself")
    if before_gap and not (
        last.role == NOUN and word.role in (*DETERMINERS, PREPOSITION, PARTICLE)
    ):
        return None
    if word.role == POSSESSIVE:
        return word if in_clause else word._replace(text="one's")
    if word.role == ARTICLE and word.lemma == "a":
        return None if before_gap and last.tag == "NNS" else word._replace(text="a")
    if word.role == DETERMINER and not in_clause:
        is_definite = word.lemma in ("this", "that") and last.tag == "NN"
        return word._replace(text="the", lemma="the", role=ARTICLE) if is_definite else None
    if word.role == AUXILIARY and not in_clause:
        return word if word.lemma == "be" and last.role not in VERBS else None
    return word if in_clause or word.tag != "PRP" else None


def _head_index(words: list[Word]) -> int:
    return int(len(words) > 1 and words[0].role == ADVERB)


def _uninflected(words: list[Word]) -> list[Word]:
    """Put a leading verb in its base form, and a noun on its own in the singular."""
    index = _head_index(words)
    head = words[index]
    if (head.role in VERBS or head.lemma == "be") and head.tag != "VB":
        return [*words[:index], head._replace(text=head.lemma, tag="VB"), *words[index + 1 :]]
    if words[-1].tag == "NNS" and len(words) == 1:
        return [head._replace(text=head.lemma, tag="NN")]
    return words

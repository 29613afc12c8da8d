"""Base noun, verb and preposition phrases, found by rule from tags and a few lemmas."""

from collections.abc import Sequence

import numpy as np

from alignment.arrays.kernels import kernel
from alignment.arrays.ragged import Array, Ragged
from xgrasp.languages.english.tagset import (
    ADJECTIVES,
    ADVERBS,
    NAMES,
    NOUNS,
    TAG_IDS,
    TAGS,
    VERBS,
)
from xgrasp.languages.tagset import CHUNK_IDS

# The roles that a word can have, as bits.
_NOUN, _NAME, _NUMBER, _PRONOUN, _DETERMINER, _ARTICLE, _POSSESSIVE, _ADJECTIVE = (
    1 << bit for bit in range(8)
)
_ADVERB, _DEGREE, _JOINER, _HYPHEN, _DAY, _PREPOSITION, _TO, _VERB = (
    1 << bit for bit in range(8, 16)
)
_BASE, _ING, _PARTICIPLE, _PAST, _TAKES_BASE, _TAKES_ING, _TAKES_PARTICIPLE, _SUBORDINATOR = (
    1 << bit for bit in range(16, 24)
)
_OF, _QUOTE, _MODAL = (1 << bit for bit in range(24, 27))
_AUXILIARY = _TAKES_BASE | _TAKES_ING | _TAKES_PARTICIPLE

_TAG_ROLES = (
    (_NOUN, (*NOUNS, *NAMES, "ADD")),
    (_NAME, NAMES),
    (_NUMBER, ("CD",)),
    (_PRONOUN, ("PRP", "EX", "WP")),
    (_DETERMINER, ("DT", "PDT", "WDT", "PRP$", "WP$")),
    (_ARTICLE, ("PRP$", "WP$")),
    (_POSSESSIVE, ("POS",)),
    (_ADJECTIVE, (*ADJECTIVES, "$", "AFX")),
    (_ADVERB, ADVERBS),
    (_DEGREE, ("RBR", "RBS")),
    (_JOINER, ("CC", ",")),
    (_HYPHEN, ("HYPH",)),
    (_PREPOSITION, ("IN", "TO")),
    (_TO | _TAKES_BASE, ("TO",)),
    (_VERB, (*VERBS, "MD")),
    (_MODAL | _TAKES_BASE, ("MD",)),
    (_QUOTE, ("``", "''")),
    (_BASE, ("VB", "VBP")),
    (_ING, ("VBG",)),
    (_PARTICIPLE, ("VBN",)),
    (_PAST, ("VBD",)),
)
# A lemma has the first role if its tag gives it the second.
_LEMMA_ROLES = (
    (_ARTICLE, _DETERMINER, "a an the no every any another some"),
    (_DEGREE, _ADVERB, "very too quite fairly highly extremely relatively increasingly"),
    (_DAY, _NOUN, "today tonight tomorrow yesterday"),
    (_DAY, _NOUN, "monday tuesday wednesday thursday friday saturday sunday"),
    (_OF, _PREPOSITION, "of"),
    (_TAKES_BASE, _VERB, "do"),
    (_TAKES_ING, _VERB, "be"),
    (_TAKES_PARTICIPLE, _VERB, "be have get"),
    (_SUBORDINATOR, _PREPOSITION, "that if whether because although though while unless whereas"),
    (_SUBORDINATOR, _PREPOSITION, "so once whilst lest"),
)
_LONGEST_PHRASE = 32
_NP, _VP, _PP = CHUNK_IDS["B-NP"], CHUNK_IDS["B-VP"], CHUNK_IDS["B-PP"]


def find_chunks(sentences: Ragged, lemmas: Sequence[str], tags: Array) -> Array:
    """Return each token's index in `tagset.CHUNKS`, given the lemma and tag of each word."""
    chunks = np.zeros(len(sentences.values), np.uint8)
    # A role of 0 follows each sentence, so that the rules can look one token to either side.
    roles = np.insert(_roles(lemmas, tags)[sentences.values], sentences.offsets[1:], 0)
    _mark_phrases(roles, np.array(sentences.offsets, np.int64), chunks)
    return chunks


def _roles(lemmas: Sequence[str], tags: Array) -> Array:
    by_tag = np.zeros(len(TAGS), np.int32)
    for role, names in _TAG_ROLES:
        by_tag[[TAG_IDS[name] for name in names]] |= role
    roles: Array = by_tag[tags]
    listed = {lemma for _, _, words in _LEMMA_ROLES for lemma in words.split()}
    for word in [word for word, lemma in enumerate(lemmas) if lemma.lower() in listed]:
        for role, needed, words in _LEMMA_ROLES:
            if roles[word] & needed and lemmas[word].lower() in words.split():
                roles[word] |= role
    return roles


@kernel
def _mark_phrases(roles: Array, offsets: Array, chunks: Array) -> None:
    for sentence in range(len(offsets) - 1):
        start, stop = offsets[sentence] + sentence, offsets[sentence + 1] + sentence
        while start < stop:
            label, end = _NP, _noun_phrase_end(roles, start)
            if end == start:
                label, end = _VP, _verb_phrase_end(roles, start)
            if end == start:
                label, end = _PP, _preposition_end(roles, start)
            for token in range(start, end):
                chunks[token - sentence] = label + (token > start)
            start = max(end, start + 1)


@kernel
def _noun_phrase_end(roles: Array, start: int) -> int:
    """Return where the noun phrase from `start` ends, which is `start` if there is none."""
    if roles[start] & _PRONOUN:
        return start + 1
    end = start
    for token in range(start, start + _LONGEST_PHRASE):
        if token == len(roles) - 1 or not _continues_noun_phrase(roles, start, token):
            break
        if roles[token] & (_NOUN | _NUMBER):
            end = token + 1
    stands_alone = roles[start] & (_DETERMINER | _ARTICLE) == _DETERMINER
    return start + 1 if end == start and stands_alone else end


@kernel
def _continues_noun_phrase(roles: Array, start: int, token: int) -> int:
    before, role, after = int(roles[token - 1]), int(roles[token]), int(roles[token + 1])
    if role and (after & _HYPHEN or (token > start and (before | role) & _HYPHEN)):
        return 1
    if token == start:
        # "With increased costs" and "needs increased funding", but not "has increased costs".
        if role & _PARTICIPLE:
            can_open = before == 0 or (before & (_PREPOSITION | _VERB) and not before & _AUXILIARY)
            return can_open and after & (_NOUN | _ADJECTIVE) and not after & _NAME
        return role & (_DETERMINER | _NOUN | _NUMBER | _ADJECTIVE | _DEGREE)
    if role & _DAY:
        return not before & _NOUN and before & (_DETERMINER | _ADJECTIVE)
    if before & _NOUN:
        return role & (_NOUN | _POSSESSIVE) or (role & _NUMBER and before & _NAME)
    if role & _DETERMINER:
        return token == start + 1 and before & (_DETERMINER | _ARTICLE) == _DETERMINER
    if role & (_ING | _PARTICIPLE):
        return before & (_ARTICLE | _POSSESSIVE | _ADJECTIVE | _ADVERB) and not role & _AUXILIARY
    if role & _JOINER:
        return before & (_ADJECTIVE | _JOINER) and after & (_ADJECTIVE | _DEGREE)
    if role & _QUOTE:
        return before & (_ARTICLE | _POSSESSIVE | _ADJECTIVE)
    if role & _ADVERB:
        return after & (_ADJECTIVE | _ADVERB | _ING | _PARTICIPLE)
    return role & (_NOUN | _NUMBER | _ADJECTIVE)


@kernel
def _verb_phrase_end(roles: Array, start: int) -> int:
    """Follow auxiliaries, over any adverbs, to the verb that they serve."""
    if not roles[start] & (_VERB | _TO):
        return start
    verb = start
    while True:
        following = verb + 1
        while roles[following] & _ADVERB:
            following += 1
        role, form = roles[verb], roles[following]
        if not (
            (role & _TAKES_BASE and form & _BASE)
            or (role & _MODAL and form & _VERB)
            or (role & _TAKES_ING and form & _ING)
            or (role & _TAKES_PARTICIPLE and form & (_PARTICIPLE | _PAST))
        ):
            return start if role & _TO else verb + 1
        verb = following


@kernel
def _preposition_end(roles: Array, start: int) -> int:
    """Take one preposition, or two as in "out of" and "because of", but no conjunction."""
    if not roles[start] & _PREPOSITION:
        return start
    if roles[start + 1] & _OF:
        return start + 2
    return start if roles[start] & _SUBORDINATOR else start + 1

"""The part that a word plays in a translation: its substance, or the grammar around that."""

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.languages.english.tagset import (
    ADJECTIVES,
    ADVERBS,
    CHUNK_IDS,
    NAMES,
    NOUNS,
    PUNCTUATION,
    TAG_IDS,
    TAGS,
    tag_mask,
)
from xgrasp.store.tokens import TokenStore

# Plain numbers in order, so that arrays of roles compare quickly: grammar, then substance.
BREAK, ARTICLE, POSSESSIVE, DETERMINER, REFLEXIVE, AUXILIARY, JOINER, PREPOSITION = range(8)
PARTICLE, OTHER, ADVERB, ADJECTIVE, NOUN, VERB, PARTICIPLE = range(8, 15)

DETERMINERS = (ARTICLE, POSSESSIVE, DETERMINER)
VERBS = (VERB, PARTICIPLE)
LIGHT_PREPOSITIONS = frozenset(["to", "of", "in", "on", "for", "with", "at"])
ASPECT_MARKERS = "了着过"
CHINESE_PARTICLES = frozenset([*ASPECT_MARKERS, *"的地得个吗吧呢啊", "一个"])

_ENGLISH_TAGS = {
    POSSESSIVE: ("PRP$",),
    DETERMINER: ("DT", "PDT", "WDT"),
    AUXILIARY: ("MD",),
    JOINER: ("CC", "POS", "PRP", "WP", "EX"),
    PREPOSITION: ("IN", "TO", "RP"),
    ADVERB: ADVERBS,
    ADJECTIVE: ADJECTIVES,
    NOUN: (*NOUNS, *NAMES),
    VERB: ("VB", "VBD", "VBG", "VBP", "VBZ"),
    PARTICIPLE: ("VBN",),
}
_ENGLISH_LEMMAS = {
    AUXILIARY: "be",
    PARTICLE: "apart aside away back down forth forward off out up",
}
_ENGLISH_SPELLINGS = {
    ARTICLE: "a an the",
    PREPOSITION: "of at",
    REFLEXIVE: "herself himself itself myself oneself ourselves themselves yourself yourselves",
}
_CLAUSE_OPENERS = ("that", "if", "whether")
# In a language without tags, a word this frequent is taken for grammar.
_GRAMMAR_SHARE = 0.004
_GRAMMAR_COUNT = 100


def word_roles(store: TokenStore, is_word: Array | None = None) -> Array:
    """Return the uint8 role of each word. Without `is_word` for each lemma, tags alone decide."""
    roles = _english_roles(store) if store.language.code == "en" else _untagged_roles(store)
    if is_word is None:
        roles *= ~tag_mask("", *PUNCTUATION).take(store.word_tags)
    else:
        roles *= is_word.take(store.word_lemmas)
    return roles


def is_content(roles: Array) -> Array:
    """Say which roles make up a translation's substance."""
    return roles >= PARTICLE


def mark_auxiliaries(store: TokenStore, positions: Array, lemmas: Array, roles: Array) -> None:
    """Change the role of each English "have" or "do" that only helps another verb."""
    have, do = (store.lemmas.find(lemma) or -1 for lemma in ("have", "do"))
    cells = np.flatnonzero((lemmas == have) | (lemmas == do))
    following = store.chunks.take(positions.take(cells) + 1, mode="clip")
    previous = store.word_tags.take(store.words.take(positions.take(cells) - 1, mode="clip"))
    roles.put(cells[(following == CHUNK_IDS["I-VP"]) | (previous == TAG_IDS["WRB"])], AUXILIARY)


def _english_roles(store: TokenStore) -> Array:
    by_tag = np.full(len(TAGS), OTHER, np.uint8)
    for role, tags in _ENGLISH_TAGS.items():
        by_tag[[TAG_IDS[tag] for tag in tags]] = role
    roles = by_tag.take(store.word_tags)
    for role, lemmas in _ENGLISH_LEMMAS.items():
        for lemma in filter(None, map(store.lemmas.find, lemmas.split())):
            words = store.lemma_words[lemma]
            roles[words[roles[words] != NOUN]] = role
    for role, spellings in _ENGLISH_SPELLINGS.items():
        for spelling in spellings.split():
            roles[store.words_spelled(spelling)] = role
    clause_openers = np.concatenate([store.words_spelled(word) for word in _CLAUSE_OPENERS])
    roles[clause_openers[roles[clause_openers] == PREPOSITION]] = JOINER
    return roles


def _untagged_roles(store: TokenStore) -> Array:
    roles = np.full(len(store.word_tags), OTHER, np.uint8)
    if store.language.code == "zh":
        for lemma in filter(None, map(store.lemmas.find, CHINESE_PARTICLES)):
            roles[store.lemma_words[lemma]] = JOINER
    else:
        least = max(_GRAMMAR_COUNT, _GRAMMAR_SHARE * store.token_count)
        roles[store.postings.lengths.take(store.word_lemmas) >= least] = JOINER
    return roles

"""The part that a word plays in a translation: its substance, or the grammar around that."""

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.languages.tagset import WordClass
from xgrasp.store.tokens import TokenStore

# Plain numbers in order, so that arrays of roles compare quickly: grammar, then substance.
BREAK, ARTICLE, POSSESSIVE, COPULA, DETERMINER, REFLEXIVE, AUXILIARY, JOINER, PREPOSITION = range(9)
PARTICLE, OTHER, ADVERB, ADJECTIVE, NOUN, VERB = range(9, 15)

_CLASSES: dict[int, tuple[WordClass, ...]] = {
    BREAK: ("punctuation",),
    POSSESSIVE: ("possessive",),
    DETERMINER: ("determiner", "question determiner"),
    AUXILIARY: ("modal",),
    JOINER: ("conjunction", "genitive", "pronoun", "question pronoun", "existential"),
    PREPOSITION: ("preposition", "particle"),
    ADVERB: ("adverb",),
    ADJECTIVE: ("adjective",),
    NOUN: ("noun", "name"),
    VERB: ("verb",),
}
# In a language whose function words are not known, a word this frequent is taken for one.
_GRAMMAR_SHARE = 0.004
_GRAMMAR_COUNT = 100


def word_roles(store: TokenStore, is_word: Array | None = None) -> Array:
    """Return the uint8 role of each word. Without `is_word` for each lemma, tags alone decide."""
    language, citing = store.language, store.language.citing
    by_tag = np.full(256, OTHER, np.uint8)
    for role, classes in _CLASSES.items() if reads_tags(store) else ():
        tags = language.tagset.mask(*classes).nonzero()
        by_tag[tags] = role if role or is_word is None else OTHER
    # Unlike `take`, this does not first widen each of a million tags to 64 bits.
    roles = np.frombuffer(bytearray(store.word_tags).translate(by_tag.tobytes()), np.uint8)
    listed = {COPULA: language.copulas, PARTICLE: citing.particles, JOINER: citing.function_words}
    listed[OTHER] = language.negations
    for role, lemmas in listed.items():
        for lemma in filter(None, map(store.lemmas.find, lemmas)):
            words = store.lemma_words[lemma]
            roles[words[roles[words] != NOUN]] = role
    reflexives = [word for each in language.usage.stand_ins.items() for word in (each[0], *each[1])]
    for role, spellings in ((ARTICLE, language.usage.articles), (REFLEXIVE, reflexives)):
        for spelling in spellings:
            roles[store.words_spelled(spelling)] = role
    if not citing.function_words:
        least = max(_GRAMMAR_COUNT, _GRAMMAR_SHARE * store.token_count)
        roles[store.postings.lengths.take(store.word_lemmas) >= least] = JOINER
    if is_word is not None:
        roles *= is_word.take(store.word_lemmas)
    roles[0] = BREAK
    return roles


def reads_tags(store: TokenStore) -> bool:
    """Say whether a text has tags that its citations go by."""
    return store.language.is_analysed and store.language.citing.reads_tags


def is_content(roles: Array) -> Array:
    """Say which roles make up a translation's substance."""
    return roles >= PARTICLE


def is_among_lemmas(store: TokenStore, lemmas: Array, names: tuple[str, ...]) -> Array:
    """Say which lemma ids have one of a few names."""
    found = np.zeros(lemmas.shape, np.bool_)
    for lemma in filter(None, map(store.lemmas.find, names)):
        found |= lemmas == lemma
    return found

"""Kinds of word, finer than tags, in which the rules for relations are written."""

from dataclasses import dataclass, replace

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.languages.english.tagset import ADJECTIVES, ADVERBS, NAMES, NOUNS, TAGS, VERBS
from xgrasp.store.collocations import FIRST, SECOND
from xgrasp.store.tokens import BOUNDARY, TokenStore

# A verb group is one unit, with a form that no single tag has.
FORMS = (*TAGS, "finite", "passive", "infinitive", "passive infinitive")

_LEMMAS = {
    "be": "be",
    "have": "have",
    "do": "do",
    "of": "of",
    "by": "by",
    "that": "that",
    "subordinator": "although because if lest once so than though unless whereas whether while "
    "whilst",
    "linking": "appear arise arrive become come die emerge exist fall go happen lie look occur "
    "remain rise seem sit stand stay",
    "reporting": "acknowledge admit agree argue assume believe claim conclude confirm demonstrate "
    "discover ensure expect feel find guess hear hope imagine indicate know learn mean note "
    "notice realise realize recognise recognize remember report reveal say see show suggest "
    "suppose think understand wish",
    "giving": "ask award bring cost deny give grant hand lend offer owe pay send teach tell",
    "spending": "spend take waste",
    "time": "afternoon day evening hour minute month morning night today tomorrow tonight week "
    "weekend year yesterday",
    "amount": "amount bit couple deal dozen form half hundred kind lot majority million number "
    "percent piece plenty range series set sort thousand type variety",
    "indefinite": "anybody anyone anything everybody everyone everything nobody none nothing "
    "somebody someone something",
    "quantifier": "few many much other own same several such",
    "particle": "ahead apart aside away back down forth forward off out together up",
    "grammatical adverb": "again ago already also always as else even ever here however indeed "
    "instead just least less maybe more most n't never no not now only perhaps still then there "
    "therefore thus too yet",
}
_SPELLINGS = {
    "subject": "he i it she they we you",
    "verbal preposition": "according concerning excluding following including regarding",
}
_LISTS = ("", *_LEMMAS, *_SPELLINGS)

KIND_COUNT = len(FORMS) * len(_LISTS)


@dataclass(frozen=True, eq=False)
class Kind:
    """A set of kinds, and the part that it plays in a rule."""

    table: Array
    least: int = 1
    most: int = 1
    side: int | None = None

    def __or__(self, other: "Kind") -> "Kind":
        return Kind(self.table | other.table)

    def __and__(self, other: "Kind") -> "Kind":
        return Kind(self.table & other.table)

    def __sub__(self, other: "Kind") -> "Kind":
        return self & ~other

    def __invert__(self) -> "Kind":
        """Anything else, the sentence's edge included."""
        return Kind(~self.table)

    @property
    def first(self) -> "Kind":
        """The same, as a relation's first word."""
        return replace(self, side=FIRST)

    @property
    def second(self) -> "Kind":
        """The same, as a relation's second word."""
        return replace(self, side=SECOND)

    def up_to(self, most: int) -> "Kind":
        """Return the same, any number of times from none to `most`."""
        return replace(self, least=0, most=most)

    def among(self, kinds: Array) -> Array:
        """Say of each kind whether it is in the set."""
        return self.table.take(kinds)


def form(*forms: str) -> Kind:
    """Return the words that have one of some tags, or the verb groups of some forms."""
    return Kind(np.repeat(np.isin(FORMS, forms), len(_LISTS)))


def listed(*lists: str) -> Kind:
    """Return the words on some of the lists above."""
    return Kind(np.tile(np.isin(_LISTS, lists), len(FORMS)))


def with_form(kinds: Array, name: str) -> Array:
    """Return kinds with their lists kept and their form replaced."""
    return np.asarray(kinds % len(_LISTS) + FORMS.index(name) * len(_LISTS))


def word_kinds(store: TokenStore) -> Array:
    """Return the uint16 kind of each word of a store."""
    kinds: Array = store.word_tags.astype(np.uint16) * len(_LISTS)
    lists = np.zeros(len(kinds), np.uint16)
    for name, lemmas in _LEMMAS.items():
        for lemma in filter(None, map(store.lemmas.find, lemmas.split())):
            lists[store.lemma_words[lemma]] = _LISTS.index(name)
    for name, spellings in _SPELLINGS.items():
        for spelling in spellings.split():
            lists[store.words_spelled(spelling)] = _LISTS.index(name)
    kinds += lists
    kinds[BOUNDARY] = BOUNDARY
    return kinds


ANY_VERB = form(*VERBS, "finite", "passive", "infinitive", "passive infinitive")
VERB = ANY_VERB - listed("be", "verbal preposition")
PASSIVE = form("passive", "passive infinitive")
PARTICIPLE = VERB & form("VBN")
FINITE = form("finite", "passive", "MD")

NOUN = form(*NOUNS) - listed("indefinite")
NOMINAL = form(*NOUNS, *NAMES)
PRONOUN = form("PRP")
NOUN_PHRASE = NOMINAL | PRONOUN | form("CD", "DT", "EX")
AMOUNT = (NOUN & listed("amount")) | form("CD", "DT", "JJR", "JJS") | listed("quantifier")
RELATIVE = form("WDT", "WP")
THAT = listed("that")

ADJECTIVE = form(*ADJECTIVES) - listed("quantifier", "grammatical adverb")
ANY_ADVERB = form(*ADVERBS)
PARTICLE = form("RP") | (ANY_ADVERB & listed("particle"))
ADVERB = ANY_ADVERB - listed("grammatical adverb", "particle", "subordinator", "quantifier")
PREPOSITION = form("IN", "TO") - listed("subordinator", "that")
OF = listed("of")
AND = form("CC")
COMMA = form(",")
HYPHEN = form("HYPH")

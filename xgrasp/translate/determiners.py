"""The article that a noun asks for, where a translation's own uses are too few to show it."""

from functools import lru_cache

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.matcher import phrase_starts, words_at
from xgrasp.index.slots import spelling_slot, tag_slot, word_slot
from xgrasp.languages.english.tagset import CHUNK_IDS, TAG_IDS, tag_mask
from xgrasp.store.tokens import TokenStore
from xgrasp.translate.forms import Word
from xgrasp.translate.roles import ARTICLE, NOUN, PARTICLE, POSSESSIVE, VERBS

_NONE = ""
_DETERMINERS = {
    "a": Word("a", "a", "DT", ARTICLE, kept=False, after_gap=False),
    "the": Word("the", "the", "DT", ARTICLE, kept=False, after_gap=False),
    "one's": Word("one's", "one's", "PRP$", POSSESSIVE, kept=False, after_gap=False),
}
_SAMPLE, _LEAST_USES = 4000, 12
# Shares of a noun's uses. A mass noun often has no determiner, and seldom "a".
_MASS_BARE, _MASS_INDEFINITE = 0.4, {"a": 0.11, "the": 0.03}
_SELDOM = {_NONE: 0.16, "one's": 0.1}
# The first of these that has such a share replaces one that is seldom seen, or else "the".
_USUAL = {_NONE: _MASS_BARE, "one's": 0.6, "a": 0.2}
# With so many uses a phrase knows best: "catch fire". Translators often leave an article out.
_SETTLED_USES, _SETTLED_BARE_USES = 2, 4
_ATTESTED_SHARE = 0.5
"""A wording stands if the store has it this often beside the noun's usual one: "lose face"."""
_REMEMBERED_NOUNS = 4096
# A participle may be the noun's modifier, as in "living standard".
_IS_GOVERNOR = tag_mask("VB", "VBD", "VBP", "VBZ")
_IS_DETERMINER = tag_mask("DT", "PRP$")


class Determiners:
    """Knows from a store's objects that English says "give support" but "hold a conference"."""

    def __init__(self, store: TokenStore) -> None:
        self._store = store
        self._shares = lru_cache(_REMEMBERED_NOUNS)(self._count)

    def mended(self, words: list[Word], uses: float) -> list[Word]:
        """Give the last noun of a phrase that has some `uses` a determiner that it does take."""
        *lead, noun = words
        has_determiner = bool(lead) and lead[-1].text in _DETERMINERS and not lead[-1].kept
        written = lead.pop().text if has_determiner else _NONE
        if not lead or noun.tag not in ("NN", "NNS") or (noun.tag == "NNS" and not written):
            return words
        settled = _SETTLED_USES if written else _SETTLED_BARE_USES
        if uses >= settled:
            return words
        # Only a verb has a subject for "one's" to stand for.
        if written == "one's" and lead[0].role == NOUN:
            return [*lead, _DETERMINERS["the"], noun]
        # A noun after a preposition is often an idiom's: "by bus", "in detail".
        is_object = lead[-1].role in (*VERBS, PARTICLE)
        shares = self._shares(noun.lemma, noun.tag) if is_object else {}
        if not shares or (usual := _usual(written, shares, noun.tag)) == written:
            return words
        own, other = (self._wording_count(lead, each, noun) for each in (written, usual))
        if own >= max(settled, _ATTESTED_SHARE * other):
            return words
        return [*lead, *([_DETERMINERS[usual]] if usual else []), noun]

    def _wording_count(self, lead: list[Word], determiner: str, noun: Word) -> int:
        """Count the noun's uses with a determiner, as the object of the verb that ends `lead`."""
        store = self._store
        verb = lead[-2:] if lead[-1].role == PARTICLE else lead[-1:]
        slots = [word_slot(store, word.lemma) for word in verb]
        if determiner:
            is_possessive = determiner == "one's"
            slots.append(tag_slot(store, "PRP$") if is_possessive else word_slot(store, determiner))
        starts = phrase_starts(store, [*slots, spelling_slot(store, noun.text)])
        return int(self._are_heads(starts + len(slots)).sum())

    def _count(self, lemma: str, tag: str) -> dict[str, float]:
        """Return each determiner's share of the noun's uses as a verb's unmodified object."""
        store = self._store
        places = store.postings[store.lemma_id(lemma)]
        places = places[:: len(places) // _SAMPLE + 1].astype(np.int64)
        has_tag = store.word_tags.take(store.words.take(places)) == TAG_IDS[tag]
        places = places[has_tag & self._are_heads(places)]
        before, second_before = (words_at(store.words, places, offset) for offset in (-1, -2))
        tags = store.word_tags.take(before)
        is_bare = self._are_governors(before)
        is_determined = _IS_DETERMINER[tags] & self._are_governors(second_before)
        total = np.count_nonzero(is_bare | is_determined)
        if total < _LEAST_USES:
            return {}
        uses = {
            _NONE: is_bare,
            "a": is_determined & (store.word_lemmas[before] == store.lemma_id("a")),
            "one's": is_determined & (tags == TAG_IDS["PRP$"]),
        }
        return {name: np.count_nonzero(rows) / total for name, rows in uses.items()}

    def _are_heads(self, places: Array) -> Array:
        return np.asarray(words_at(self._store.chunks, places, 1) != CHUNK_IDS["I-NP"])

    def _are_governors(self, words: Array) -> Array:
        store = self._store
        is_copula = store.word_lemmas.take(words) == store.lemma_id("be")
        return np.asarray(_IS_GOVERNOR[store.word_tags.take(words)] & ~is_copula)


def _usual(written: str, shares: dict[str, float], tag: str) -> str:
    if written in _MASS_INDEFINITE:
        is_mass = shares[_NONE] > _MASS_BARE and shares["a"] < _MASS_INDEFINITE[written]
        return _NONE if is_mass and tag == "NN" else written
    if shares[written] >= _SELDOM[written]:
        return written
    return next((name for name, least in _USUAL.items() if shares[name] > least), "the")

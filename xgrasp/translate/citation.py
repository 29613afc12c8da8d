"""Chooses the form in which a dictionary would give a translation: "keep one's promise"."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeVar

from alignment.ragged import Array
from xgrasp.index.words import shown_form
from xgrasp.store.tokens import TokenStore
from xgrasp.text.tagset import TAGS
from xgrasp.translate.roles import (
    ADJECTIVE,
    ADVERB,
    ARTICLE,
    ASPECT_MARKERS,
    AUXILIARY,
    BREAK,
    DETERMINER,
    DETERMINERS,
    JOINER,
    LIGHT_PREPOSITIONS,
    NOUN,
    PARTICIPLE,
    PARTICLE,
    POSSESSIVE,
    PREPOSITION,
    REFLEXIVE,
    VERBS,
)
from xgrasp.translate.wording import Token, Variant

Choice = TypeVar("Choice", bound=Hashable)

GAP = "…"
_VOWEL_SOUND = re.compile(
    r"(?!uni[^mnd]|u[bcfgklmrstv][aeiou]|eu|on[ec]e?\b)[aeiou]|hour|hono|hones|heir"
)
_ATTACHED = re.compile(r" (?=n't\b|'(?:s|re|ve|ll|d|m)\b|[,;:.!?](?: |$))")
# How much rather a dictionary would print a wording that has one of these.
_PREFERENCES = {"a": 2.5, "one's": 2.0}
_TAG_PREFERENCES = {"JJR": 0.3, "JJS": 0.3, "RBR": 0.3, "VBG": 0.5}
_GAPPED_PREFERENCE = 0.3
_DETERMINED_PREFERENCE = 0.02
# A word alone is cited as a plural or a participle, or after "a", only if it nearly always is.
_MARKED_PREFERENCE = 0.12
_MARKED_COUNT = 5


class Word(NamedTuple):
    """A word of a citation form."""

    text: str
    lemma: str
    tag: str
    role: int
    kept: bool
    after_gap: bool


class Citation(NamedTuple):
    """A translation as it is shown."""

    text: str
    words: tuple[Word, ...]

    @property
    def content(self) -> list[Word]:
        """The words that the translation is pooled by."""
        return [word for word in self.words if word.kept]

    @property
    def lemmas(self) -> list[str]:
        """The content lemmas, with any preposition that is not one of the commonest."""
        is_short = len(self.content) == 1
        return [
            word.lemma
            for word in self.words
            if word.kept
            or (word.role == PREPOSITION and (is_short or word.lemma not in LIGHT_PREPOSITIONS))
        ]


class Citations:
    """Writes the variants of a store's phrases, and chooses among them."""

    def __init__(self, store: TokenStore, roles: Array) -> None:
        self.store = store
        self.roles = roles
        self._word = lru_cache(maxsize=1 << 14)(self._look_up)

    def written(self, variant: Variant) -> str:
        """Return a variant as the text has it, with its gaps."""
        return self._joined(map(self._word, variant.tokens), gaps=True)

    def cite(self, variants: Sequence[Variant], keep_gaps: bool = False) -> Citation:
        """Vote first on the words and their order, then on articles and endings."""
        total = sum(variant.frequency for variant in variants)
        is_english = self.store.language == "en"
        forms = []
        for tokens, crossed, frequency in variants:
            words = list(map(self._word, tokens))
            ways = _english_forms(words, crossed, total) if is_english else _plain_forms(words)
            forms += [(form, frequency * preference) for form, preference in ways]
        skeletons = [(_skeleton(form), weight) for form, weight in forms]
        skeleton = _winner(skeletons)
        forms = [each for each, own in zip(forms, skeletons, strict=True) if own[0] == skeleton]
        texts = [tuple(word.text for word in form) for form, _ in forms]
        best = _winner(zip(texts, [weight * _appeal(form) for form, weight in forms], strict=True))
        same = [form for (form, _), text in zip(forms, texts, strict=True) if text == best]
        words = min(same, key=lambda form: sum(word.after_gap for word in form))
        if is_english:
            words = _with_an(words)
        return Citation(self._joined(words, keep_gaps or not is_english), tuple(words))

    def _look_up(self, token: Token) -> Word:
        store, word = self.store, token.word
        is_english = store.language == "en"
        text = shown_form(store, word) if is_english else store.forms[store.word_forms[word]]
        lemma = store.lemmas[store.word_lemmas[word]]
        return Word(text, lemma, TAGS[store.word_tags[word]], *token[1:])

    def _joined(self, words: Iterable[Word], gaps: bool) -> str:
        texts = [text for word in words for text in [GAP] * (gaps and word.after_gap) + [word.text]]
        return "".join(texts) if self.store.language == "zh" else _ATTACHED.sub("", " ".join(texts))


def _winner(votes: Iterable[tuple[Choice, float]]) -> Choice:
    totals: dict[Choice, float] = defaultdict(float)
    for choice, weight in votes:
        totals[choice] += weight
    return max(totals, key=totals.__getitem__)


def _skeleton(words: Sequence[Word]) -> tuple[str, ...]:
    return tuple([word.lemma for word in words if word.kept or word.role not in DETERMINERS])


def _appeal(words: Sequence[Word]) -> float:
    appeal = 1.0
    for word in words:
        appeal *= _PREFERENCES.get(word.text, 1) * _TAG_PREFERENCES.get(word.tag, 1)
    return appeal


def _plain_forms(words: list[Word]) -> list[tuple[list[Word], float]]:
    words = [word for word in words if word.kept or word.lemma not in ASPECT_MARKERS]
    return [(words, _GAPPED_PREFERENCE ** (2 * any(word.after_gap for word in words)))]


def _english_forms(words: list[Word], crossed: bool, total: int) -> list[tuple[list[Word], float]]:
    """Return the citation forms that one wording suggests, with how strongly."""
    preference = 1.0
    if any(word.role == DETERMINER and not word.kept for word in words):
        preference = _DETERMINED_PREFERENCE
    words = _without_clutter(_in_active_order(words, crossed))
    if any(
        word.after_gap and previous.role not in DETERMINERS for previous, word in pairwise(words)
    ):
        preference *= _GAPPED_PREFERENCE
    words = [_generalized(word) for word in words]
    bare = words[1:] if words[0].role in DETERMINERS and not words[0].kept else words
    plain = _uninflected(bare)
    if sum(word.kept for word in words) > 1 or total < _MARKED_COUNT:
        return [(plain, preference)]
    marked = words if words[0].text == "a" else bare
    if marked != plain and (marked is not bare or bare[0].tag in ("NNS", "VBN")):
        return [
            (plain, preference * _MARKED_PREFERENCE / 10),
            (marked, preference * _MARKED_PREFERENCE),
        ]
    return [(plain, preference)]


def _in_active_order(words: list[Word], crossed: bool) -> list[Word]:
    """Put the verb of a passive or a relative clause first, and an adjective before its noun."""
    kept = [index for index, word in enumerate(words) if word.kept and word.role != PARTICLE]
    if (
        len(kept) < 2
        or words[kept[-2]].role != NOUN
        or any(words[i].role in VERBS for i in kept[:-1])
    ):
        return words
    noun_end, head = kept[-2] + 1, words[kept[-1]]
    is_detached = head.after_gap or kept[-1] > noun_end
    has_be = any(word.lemma == "be" for word in words[noun_end:])
    is_passive = head.role == PARTICIPLE and (has_be or crossed or not is_detached)
    is_predicate = crossed and is_detached and head.role in (*VERBS, ADJECTIVE)
    if not (is_passive or is_predicate):
        return words
    subject = words[:noun_end]
    if head.role == ADJECTIVE or subject[0].role == PREPOSITION:
        subject = subject[kept[0] :]
    following = [word for word in words[kept[-1] + 1 :] if word.kept]
    return [head._replace(after_gap=False), *following, *subject]


def _without_clutter(words: list[Word]) -> list[Word]:
    """Drop the function words that belong to the sentence and not to the phrase."""
    last = words[-1]
    if len(words) > 2 and not last.kept and words[-2].role == NOUN and words[0].role != PREPOSITION:
        words = words[:-1]
    tidy = []
    for word, following in zip(words, [*words[1:], None], strict=True):
        if word.kept or word.role in (POSSESSIVE, REFLEXIVE) or following is None:
            tidy.append(word)
        elif word.role == ARTICLE:
            if word.lemma != "a" or words[-1].tag != "NNS":
                tidy.append(word)
        elif word.role == DETERMINER:
            if word.lemma in ("this", "that") and words[-1].tag == "NN":
                tidy.append(word._replace(text="the", lemma="the", role=ARTICLE))
        elif word.role == PREPOSITION or (word.role in (JOINER, BREAK) and not following.after_gap):
            if word.tag != "PRP":
                tidy.append(word)
        elif word.role == AUXILIARY and word.lemma == "be" and following.role not in VERBS:
            tidy.append(word)
    return tidy


def _generalized(word: Word) -> Word:
    if word.role == REFLEXIVE and not word.kept:
        return word._replace(text="oneself", lemma="oneself")
    if word.role == POSSESSIVE and not word.kept:
        return word._replace(text="one's")
    return word._replace(text="a") if word.text == "an" else word


def _uninflected(words: list[Word]) -> list[Word]:
    """Put a leading verb in its base form, and a noun without a verb in the singular."""
    index = int(len(words) > 1 and words[0].role == ADVERB)
    head = words[index]
    if head.role in VERBS or head.lemma == "be":
        base = head._replace(text=head.lemma, tag="VB")
        return [*words[:index], base, *words[index + 1 :]]
    if len(words) == 1 and head.tag == "NNS":
        return [head._replace(text=head.lemma, tag="NN")]
    return words


def _with_an(words: list[Word]) -> list[Word]:
    return [
        word._replace(text="an") if word.text == "a" and _VOWEL_SOUND.match(after.text) else word
        for word, after in pairwise(words)
    ] + words[-1:]

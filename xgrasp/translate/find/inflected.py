"""Finds a query in a language that has lemmas but no tags, by where its verb may stand."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.matcher import Step, in_order
from xgrasp.index.slots import Slot, any_slot, lemma_slot, word_slot
from xgrasp.index.words import lemmas_of, query_words
from xgrasp.store.tokens import TokenStore
from xgrasp.translate.direction import Direction
from xgrasp.translate.find.characters import GAP
from xgrasp.translate.find.occurrences import (
    CONTIGUOUS,
    GAPPED,
    REORDERED,
    Hits,
    Occurrences,
    gather,
    spread,
)
from xgrasp.translate.find.spaced import ENOUGH, FEW, find_spaced
from xgrasp.translate.roles import ARTICLE, BREAK, COPULA, VERB, is_among_lemmas, is_content

if TYPE_CHECKING:
    from xgrasp.languages.generic.query import WordOrder

_MOST_WORDS = 7
_MODIFIERS = 3
"""How many words may stand where a query has an article."""
_TURNED_REACH = 3
_PREFIX_REACH = 40


class _Word(NamedTuple):
    name: str
    slot: Slot
    has_article: bool


def is_inflected(store: TokenStore) -> bool:
    """Say whether a text's language has lemmas but no tags."""
    return store.language.morphology.is_untagged


def lacks_lemmas(store: TokenStore) -> bool:
    """Say whether a side of a bitext is of format 1, and would get lemmas from `upgrade`."""
    return is_inflected(store) and store.inner_starts is None


def is_action(direction: Direction, found: Occurrences) -> bool:
    """Say whether a query is mostly used as a verb in its dictionary form, unlike "tired"."""
    source = direction.source
    if not (len(found) and found.pieces):
        return False
    if not source.language.is_analysed:
        return source.language.morphology.is_verb(source, found.pieces[0])
    words = source.words.take(found.tokens[:, 0])
    is_verb = np.isin(direction.source_roles.take(words), (VERB, COPULA))
    is_own = source.word_lemmas.take(words) == source.lemma_id(found.text.split()[0])
    return bool(2 * np.count_nonzero(is_verb & is_own) >= len(words))


def find_inflected(
    direction: Direction, query: str, proximity: int, order: "WordOrder"
) -> Occurrences:
    """Return the uses of a phrase in any form. A long or punctuated one is found as typed."""
    store, language = direction.source, direction.source.language
    tokens = query_words(store, query)
    is_plain = not GAP.search(query) and "," not in query and any(map(str.isalnum, query))
    if is_plain and not lacks_lemmas(store) and 0 < len(tokens) <= _MOST_WORDS:
        wordings = language.query.phrases(tokens, store)
        phrases = [_Phrase(direction, order, each) for each in wordings]
        hits = sorted(
            (each for phrase in phrases for each in phrase.hits()), key=lambda each: each.kind
        )
        # The dictionary has 薬を飲む, and not 薬を飲んだ.
        text = language.fold(
            " ".join(query.split()) if language.is_spaced else "".join(wordings[0])
        )
        if len(found := gather(direction, hits, text, phrases[0].pieces)):
            return found
    return find_spaced(direction, query, proximity)


class _Phrase:
    """A verb, if it has one, and its other words. These keep their order, and the verb moves."""

    def __init__(self, direction: Direction, order: "WordOrder", typed: list[str]) -> None:
        self._direction, self._store, self._order = direction, direction.source, order
        self._typed = typed = list(map(self._store.language.fold, typed))
        said = [index for index, word in enumerate(typed) if word not in order.optional]
        articles = self._store.language.usage.articles
        self._words = [
            _Word(
                typed[at], word_slot(self._store, typed[at]), at > 0 and typed[at - 1] in articles
            )
            for at in said or range(len(typed))
        ]
        self._verb: _Word | None = None
        self._marker: Slot | None = None
        self._take_verb()

    @property
    def pieces(self) -> list[str]:
        """The words that are looked for. The verb is first, as in the rows of `hits`."""
        return [word.name for word in (self._verb, *self._words) if word]

    def hits(self) -> list[Hits]:
        """Return the uses. Other words than the verb are taken as typed, if that finds enough."""
        hits = list(self._hits())
        if sum(len(each.tokens) for each in hits) < ENOUGH:
            self._words = list(map(self._in_any_form, self._words))
            hits = list(self._hits())
        return hits

    def _take_verb(self) -> None:
        store, words = self._store, self._words
        morphology = store.language.morphology
        for index in (-1, 0) if self._order.is_free else (-self._order.verb_is_last,):
            verb = self._in_any_form(words[index])
            # A lone participle may be meant as an adjective.
            if morphology.is_verb(store, verb.name) and (
                len(words) > 1 or verb.name == words[0].name
            ):
                self._verb = verb
                del words[index]
                break
        if self._verb and len(words) > 1:
            marker = morphology.usual_lemma(store, words[-1].name)
            if marker in self._order.case_markers:
                self._marker = lemma_slot(
                    store, store.lemma_ids([marker, *self._order.topic_markers]).tolist()
                )
                del words[-1]

    def _in_any_form(self, word: _Word) -> _Word:
        store = self._store
        lemmas = lemmas_of(store, word.name)[:1] or store.language.morphology.guessed_lemmas(
            store, word.name
        )
        if not lemmas:
            return word
        return word._replace(
            name=store.lemmas[lemmas[0]], slot=lemma_slot(store, lemmas) | word.slot
        )

    def _hits(self) -> Iterator[Hits]:
        order, rest = self._order, self._steps()
        if not (self._verb and rest):
            rows = self._rows([Step(self._verb.slot)] if self._verb else rest)
            yield from self._by_kind(
                self._with_prefix(self._with_pronoun(rows)) if self._verb else rows
            )
            return
        verb, gap = Step(self._verb.slot), Step(any_slot(self._store), 0, order.reach)
        if not order.verb_is_last:
            found = [self._rows([verb, gap, *rest])]
        elif self._marker:
            marked = self._rows([*rest, Step(self._marker), gap, verb])
            bare = self._rows([*rest, verb])
            found = [np.roll(marked, 1, axis=1), np.roll(bare, 1, axis=1)]
        else:
            # 勉強する is one word, and no object with its verb.
            gap = gap if order.is_free or self._ends_in_function_word() else Step(gap.slot, 0, 0)
            found = [np.roll(self._rows([*rest, gap, verb]), 1, axis=1)]
        if order.is_free:
            found = [np.concatenate([*found, self._rows([verb, gap, *rest])])]
        for rows in found:
            yield from self._by_kind(self._with_prefix(rows))
        if not order.is_free and len(self._words) == 1 and (self._marker or not order.verb_is_last):
            yield self._turned(verb, rest[0])

    def _ends_in_function_word(self) -> bool:
        language = self._store.language
        lemma = language.morphology.usual_lemma(self._store, self._words[-1].name)
        return lemma in language.citing.function_words

    def _steps(self) -> list[Step]:
        """Return the steps of all but the verb."""
        steps: list[Step] = []
        for word in self._words:
            if steps and word.has_article:
                steps.append(Step(any_slot(self._store), 0, _MODIFIERS))
            steps.append(Step(word.slot))
        return steps

    def _rows(self, steps: Sequence[Step]) -> Array:
        """Return the positions of the steps that are not gaps, closest hits first."""
        filled = [index for index, step in enumerate(steps) if step.least]
        found = sorted(in_order(self._store, steps), key=lambda each: each.width)
        rows = [each.starts[:, None] + np.array(each.offsets)[filled] for each in found]
        return np.concatenate([np.zeros((0, len(filled)), np.int64), *rows])

    def _between(self, rows: Array) -> tuple[Array, Array]:
        """Return the words from each row's first token to its last, and which are not the row's."""
        positions = spread(rows.min(axis=1), rows.max(axis=1))
        return self._store.words.take(positions), (positions[:, :, None] != rows[:, None]).all(
            axis=2
        )

    def _is_usable(self, words: Array, is_other: Array) -> Array:
        lemmas = self._store.word_lemmas.take(words)
        stops = is_among_lemmas(self._store, lemmas, tuple(self._order.barriers))
        stops |= self._direction.source_roles.take(words) == BREAK
        return np.asarray(~(stops & is_other).any(axis=1))

    def _by_kind(self, rows: Array) -> Iterator[Hits]:
        """An article makes no gap where the query has one, and another phrase where it has none."""
        if len(self._words) + bool(self._verb) == 1:
            yield Hits(rows, CONTIGUOUS)
            return
        words, is_other = self._between(rows)
        is_article = (self._direction.source_roles.take(words) == ARTICLE) & is_other
        is_close = (is_article == is_other).all(axis=1)
        usable = self._is_usable(words, is_other)
        if not any(word.has_article for word in self._words) and not self._order.is_free:
            has_article = is_article.any(axis=1)
            is_close &= ~has_article
            if np.count_nonzero(is_close) >= FEW:
                usable &= ~has_article
        yield Hits(rows[usable & is_close], CONTIGUOUS)
        yield Hits(rows[usable & ~is_close], GAPPED)

    def _turned(self, verb: Step, noun: Step) -> Hits:
        """Find a verb on the other side of its noun: "la decisión que tomó", 撮った写真."""
        is_last = self._order.verb_is_last
        gap = Step(any_slot(self._store), int(not is_last), _TURNED_REACH)
        rows = self._rows([verb, gap, noun]) if is_last else self._rows([noun, gap, verb])[:, ::-1]
        words, is_other = self._between(rows)
        roles = self._direction.source_roles.take(words)
        is_foreign = (is_content(roles) | (roles == BREAK)) & is_other
        return Hits(rows[~is_foreign.any(axis=1)], REORDERED)

    def _with_pronoun(self, rows: Array) -> Array:
        """Keep the reflexive uses of a verb that was typed with its pronoun: "irse" is not "ir"."""
        store, pronouns = self._store, self._order.reflexives
        if not pronouns.intersection(self._typed):
            return rows
        near = store.words.take(rows + np.arange(-_MODIFIERS, _MODIFIERS + 1), mode="clip")
        lemmas = store.word_lemmas.take(near if self._order.is_free else near[:, 1:_MODIFIERS])
        has_one = is_among_lemmas(store, lemmas, tuple(pronouns)).any(axis=1)
        forms, which = np.unique(store.word_forms.take(near[:, _MODIFIERS]), return_inverse=True)
        joined = [self.pieces[0] + pronoun for pronoun in pronouns]
        return np.asarray(rows[has_one | np.isin(store.forms.take(forms), joined)[which]])

    def _with_prefix(self, rows: Array) -> Array:
        """Add a column for a prefix that has come off the verb. Other rows repeat their last."""
        store, verb = self._store, self.pieces[0]
        if not (prefix := store.language.morphology.separated_prefix("", verb)) or not len(rows):
            return rows
        forms, which = np.unique(
            store.word_forms.take(store.words.take(rows[:, 0])), return_inverse=True
        )
        is_apart = ~np.strings.startswith(np.strings.lower(store.forms.take(forms)), prefix)[which]
        positions = rows[:, :1] + np.arange(1, _PREFIX_REACH + 1)
        words = store.words.take(positions, mode="clip")
        following = store.words.take(positions + 1, mode="clip")
        is_last = ~self._is_usable(following.reshape(-1, 1), np.ones((1, 1), np.bool_)).reshape(
            words.shape
        )
        fits = (store.word_lemmas.take(words) == store.lemma_id(prefix)) & is_last
        fits &= np.logical_and.accumulate(words > 0, axis=1) & is_apart[:, None]
        places = np.where(fits.any(axis=1), rows[:, 0] + 1 + fits.argmax(axis=1), rows[:, -1])
        return np.column_stack([rows, places])

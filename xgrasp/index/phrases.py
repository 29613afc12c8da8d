"""Finds a phrase as people type it and dictionaries cite it, in any order or as it stands."""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import chain, product
from math import prod
from operator import or_
from typing import TypeVar

from xgrasp.errors import QueryError
from xgrasp.index.fused import verb_and_object
from xgrasp.index.matcher import Placement, Step, any_order, hit_count, in_order
from xgrasp.index.slots import Slot, any_slot, tag_slot
from xgrasp.index.words import (
    headwords,
    is_activity,
    is_owner,
    is_placeholder,
    lemmas_of,
    parts_of_speech,
    query_tokens,
    query_words,
    word_cuts,
    word_slots,
)
from xgrasp.languages.tagset import WordClass
from xgrasp.store.tokens import TokenStore

T = TypeVar("T")
SlotFor = Callable[[TokenStore, str], Slot]

A_FEW = 3
"""The most tokens that a placeholder or a written gap stands for."""
MAX_READINGS = 256

_GAPS = ("…", "...", "……", "~")


def match_phrase(store: TokenStore, query: str, reach: int) -> tuple[list[str], list[Placement]]:
    """Return a query's headwords and their hits, in any order and each within reach of the next.

    Words that only belong to a citation are left out: "play a role" is "play role". If there are
    no hits, so are all words that might, such as the "to" of "to play a role". A fixed phrase
    is first read in its own order.
    """
    language, usage = store.language, store.language.usage
    words = query_words(store, query)
    words = [word for index, word in enumerate(words) if not _is_cited(store, words, index)]
    # Nothing tells which word a lone "left" is, so it stands for all that is written so.
    is_ambiguous = len(words) == 1 and len(lemmas_of(store, words[0])) > 1
    names = [language.fold(words[0])] if is_ambiguous else headwords(store, words, reach)
    if len(names) == 1 and (parts := verb_and_object(store, names[0])):
        return list(parts), match_words(store, parts, reach)
    is_one_word = language.is_spaced and len(query.split()) == 1 < len(words)
    if is_one_word and words == query_tokens(store, query):
        # The tokens of one word, such as "cannot", do not move apart.
        return names, in_order(store, list(map(Step, word_slots(store, names))))
    if placements := _as_fixed_phrase(store, words, names, reach):
        return names, placements
    placements = match_words(store, names, reach)
    if len(words) == 2 and language.is_spaced and _is_mostly(store, words[0], "preposition"):
        # "In fact" is fixed and "in context" is not, which only the text can tell.
        as_typed = [each for each in placements if each.offsets[0] < each.offsets[1]]
        together = [each for each in as_typed if each.width == len(words)]
        if 2 * hit_count(together) > hit_count(as_typed):
            return names, together
    doubtful = {*usage.articles, *usage.vague_words, *language.copulas}
    certain = [word for word in words if language.fold(word) not in doubtful]
    if not placements and 1 < len(certain) < len(words):
        fewer = headwords(store, certain, reach)
        if found := match_words(store, fewer, reach):
            return fewer, found
    return names, placements


def match_words(store: TokenStore, names: Sequence[str], reach: int) -> list[Placement]:
    """Return the hits of some headwords, in any order, and where they are one token: 打电话."""
    found = any_order(store, word_slots(store, names), reach) if names else []
    if len(names) == 2 and store.language.grammar.fuses_words:
        whole = store.lemma_id(store.language.fold("".join(names)))
        if len(starts := store.positions(whole)):
            found.append(Placement((0, 0), 1, starts))
    return found


def phrase_readings(store: TokenStore, phrase: str, slot_for: SlotFor) -> list[list[Step]]:
    """Return each run of steps that a phrase may be, with its words in their order."""
    typed = store.language.spelling.respaced(phrase).split()
    return combined(
        [
            placeholder_readings(store, typed, index) or word_readings(store, word, slot_for)
            for index, word in enumerate(typed)
        ]
    )


def word_readings(store: TokenStore, typed: str, slot_for: SlotFor) -> list[list[Step]]:
    """Return each way in which a store holds a typed word: "well-known" as one token, or three."""
    cuts = word_cuts(store, typed)
    readings = [[Step(slot_for(store, token)) for token in cut] for cut in cuts if len(cut) > 1]
    if whole := [slot_for(store, cut[0]) for cut in cuts if len(cut) == 1]:
        readings.append([Step(reduce(or_, whole))])
    return readings


def placeholder_readings(store: TokenStore, typed: Sequence[str], index: int) -> list[list[Step]]:
    """Return what one of a phrase's words stands for if it is "one's", "sb" or "…", else none."""
    language, word = store.language, typed[index]
    is_inside = 0 < index < len(typed) - 1
    if len(typed) == 1:
        return []
    if is_owner(language, word):
        possessive, genitive = (
            Step(tag_slot(store, *language.tagset.tags(each)))
            for each in ("possessive", "genitive")
        )
        return [[possessive], [Step(any_slot(store)), genitive]]
    if is_placeholder(language, word) or (is_inside and word in _GAPS):
        if is_activity(language, typed, index - 1):
            return [[Step(any_slot(store), 0, A_FEW)]] if is_inside else [[]]
        # At either end, each further token would make the same use one more hit.
        return [[Step(any_slot(store), 1, A_FEW if is_inside else 1)]]
    if is_activity(language, typed, index):
        spelled = store.words_spelled(word)
        # "doing sth" is any -ing form and "do sth" any verb, with or without an object.
        is_gerund = language.tagset.mask("gerund")[store.word_tags[spelled]].any()
        return [[Step(tag_slot(store, *language.tagset.tags("gerund" if is_gerund else "verb")))]]
    return []


def combined(choices: Sequence[Sequence[Sequence[T]]]) -> list[list[T]]:
    """Return each way to take one reading of every word, laid end to end."""
    if prod(map(len, choices)) > MAX_READINGS:
        raise QueryError(
            "many-readings",
            "the query's words can be read in over {limit} ways; use fewer of them",
            limit=MAX_READINGS,
        )
    return [list(chain.from_iterable(each)) for each in product(*choices)]


def _as_fixed_phrase(
    store: TokenStore, words: Sequence[str], names: Sequence[str], reach: int
) -> list[Placement]:
    """Return the hits of a phrase that function words hold in order, or none for any other.

    The words of "in the end" stand side by side. A verb keeps its particles after it, but lets
    words in, as in "look eagerly forward to". With a noun it moves freely: "the role played in".
    """
    if len(words) < 3 or not store.language.is_spaced:
        return []
    steps = list(map(Step, word_slots(store, names)))
    if _is_mostly(store, words[0], "preposition", "determiner", "conjunction"):
        return in_order(store, steps)
    is_ordered = (
        _is_mostly(store, words[0], "verb")
        and _is_mostly(store, words[-1], "preposition", "particle")
        and not any(_is_mostly(store, word, "noun") for word in words)
    )
    if not is_ordered:
        return []
    gap = Step(any_slot(store), 0, reach - 1)
    found = in_order(store, [step for word in steps for step in (gap, word)][1:])
    return [each._replace(offsets=each.offsets[::2]) for each in found]


def _is_mostly(store: TokenStore, word: str, *classes: WordClass) -> bool:
    spelled = store.words_spelled(word)
    counts, fits = store.word_counts[spelled], store.language.tagset.mask(*classes)
    return bool(2 * counts[fits[store.word_tags[spelled]]].sum() > counts.sum())


def _is_cited(store: TokenStore, words: Sequence[str], index: int) -> bool:
    """Say whether a word is the article of "play a role", or the verb of "be able to".

    The article of "in the end" is part of the phrase, and that of "have a look" marks a noun.
    """
    word, following = store.language.fold(words[index]), words[index + 1 : index + 3]
    if word in store.language.usage.articles and index and following:
        before, *after = (_usual_part(store, each) for each in (words[index - 1], *following))
        return before == "verb" and (after[0] == "noun" or after == ["adjective", "noun"])
    if word in store.language.copulas and not index and len(words) > 2:
        return _usual_part(store, following[0]) == "adjective"
    return False


def _usual_part(store: TokenStore, word: str) -> str | None:
    parts = parts_of_speech(store, store.words_spelled(word))
    return parts.most_common(1)[0][0] if parts else None

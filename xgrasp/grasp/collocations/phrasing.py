"""How a collocation's words are shown: as lemmas, unless a lemma would mislead."""

from collections.abc import Sequence
from itertools import count as count_from
from typing import NamedTuple

from xgrasp.index.matcher import phrase_starts
from xgrasp.index.slots import lemma_slot, spelling_slot
from xgrasp.index.words import shown_form, shown_lemma
from xgrasp.store.collocations import FIRST, SECOND, verb_side
from xgrasp.store.tokens import TokenStore


class Word(NamedTuple):
    """A word of a phrase. A particle is on the side of its verb."""

    side: int
    position: int
    lemma: str
    shown: str
    before: int = 0
    """How many tokens before its position it takes in, as a compound."""


def phrase_of(
    store: TokenStore, relation: str, pair: Sequence[int], lemmas: Sequence[int], count: int
) -> list[Word]:
    """Return the words of a pair that was seen `count` times, given their positions in an example.

    `lemmas` are those of its two words and of any particle. They keep their usual capitals, and
    their degree if most of the pair's uses have it: "watch TV", "far better". An adverb stands
    where its example has it: "take seriously".
    """
    sides = (SECOND, FIRST) if relation == "adverb-verb" and pair[1] < pair[0] else (FIRST, SECOND)
    words, particle = [], lemmas[-1]
    for side in sides:
        own, other = pair[side], pair[1 - side]
        if _lemma_at(store, own) == lemmas[side]:
            words.append(Word(side, own, *_lemma_and_shown(store, own, other, count)))
        else:
            # The token holds another word as well.
            lemma = lemmas[side]
            words.append(Word(side, own, store.lemmas[lemma], shown_lemma(store, lemma)))
        if particle and side == verb_side(relation):
            position = next(at for at in count_from(own + 1) if _lemma_at(store, at) == particle)
            words.append(Word(side, position, store.lemmas[particle], store.lemmas[particle]))
    return words


def written(store: TokenStore, relation: str, phrase: Sequence[Word]) -> str:
    """Return a pair as it is listed: "carry out research", "对 … 负责"."""
    *first, last = (word.shown for word in phrase)
    return store.language.grammar.relations[relation].format(" ".join(first), last)


def stretches_of(phrase: Sequence[Word]) -> list[tuple[int, int]]:
    """Return the first and the last position of each run of a phrase's words in its example."""
    positions = sorted({word.position - back for word in phrase for back in range(word.before + 1)})
    firsts = [each for each in positions if each - 1 not in positions]
    return list(zip(firsts, (each for each in positions if each + 1 not in positions), strict=True))


def _lemma_at(store: TokenStore, position: int) -> int:
    return int(store.word_lemmas.item(store.words.item(position)))


def _lemma_and_shown(store: TokenStore, own: int, other: int, count: int) -> tuple[str, str]:
    word, tagset = store.words.item(own), store.language.tagset
    lemma, form = store.lemmas[store.word_lemmas.item(word)], shown_form(store, word)
    if store.language.fold(form) == lemma or store.language.spelling.scripts:
        return lemma, form
    if not tagset.has(tagset.names[store.word_tags.item(word)], "graded"):
        return lemma, lemma
    slots = [spelling_slot(store, form), lemma_slot(store, [_lemma_at(store, other)])]
    graded = len(phrase_starts(store, slots if own < other else slots[::-1]))
    return lemma, form if 2 * graded > count else lemma

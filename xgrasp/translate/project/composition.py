"""Translates a query's words one by one, and looks in text for where those stand together."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from xgrasp.index.equivalents import frequencies, lemmas_at
from xgrasp.index.sampling import evenly
from xgrasp.translate.cite.citation import skeleton
from xgrasp.translate.cite.text import Text, Wording
from xgrasp.translate.direction import Direction
from xgrasp.translate.project.windows import Dependencies, between, reachable
from xgrasp.translate.roles import ARTICLE, JOINER, PARTICLE, POSSESSIVE, PREPOSITION

_MOST_WORDS, _CHOICES, _JOINED_CHOICES, _ANCHORS, _MOST_USES = 4, 8, 4, 2500, 300
_LINKING = np.isin(np.arange(256), (ARTICLE, POSSESSIVE, JOINER, PREPOSITION))
# These only choose what is worth ranking: the strength of a dictionary's word and of a word that
# is left out, and how far a count makes up for less likely words.
_LISTED, _MISSING, _COUNT_POWER = 0.04, 0.01, 0.4
# In nats: for another order or an added word, and the most that a wording may be behind the best.
_CHANGE_COST, _MARGIN = 0.8, 2.5


def compositions(direction: Direction, pieces: Sequence[str], most: int) -> list[Wording]:
    """Return the likeliest wordings that translate each piece, or all but one of three or four."""
    source, roles = direction.source, direction.source_roles
    pieces = [
        piece
        for piece in pieces
        if not (lemma := source.lemma_id(piece)) or roles[source.lemma_words[lemma][0]] >= PARTICLE
    ]
    if not 2 <= len(pieces) <= _MOST_WORDS:
        return []
    choices = [_choices(direction, piece) for piece in pieces]
    texts = filter(None, (direction.native_text, direction.text))
    found = [each for text in texts for each in _side_by_side(text, choices, 2 * most)]
    if len(choices) == 2 and not direction.target.language.is_spaced:
        found += _as_one_word(direction.text, *choices)
    best: dict[tuple[str, ...], Wording] = {}
    found.sort(key=lambda each: -each[0])
    for score, words in found:
        if score > max(found[0][0] - _MARGIN, 0):
            best.setdefault(skeleton(words), words)
    return list(best.values())[:most]


def _choices(direction: Direction, piece: str) -> dict[str, float]:
    """Return the log of the strength of a word's likeliest translations, likeliest first."""
    found = direction.lexicon.equivalents(direction.source.lemma_id(piece), 4 * _CHOICES)
    # One link may be an accident.
    values = np.sqrt(found.forward * found.backward) * found.counts / (found.counts + 1)
    strengths = dict(zip(direction.target.lemmas.take(found.lemmas), values.tolist(), strict=True))
    for listed in direction.dictionaries.translations(piece)[:_CHOICES]:
        if (word := direction.target.language.fold(listed.text)).isalpha():
            strengths[word] = strengths.get(word, 0) + _LISTED
    best = sorted(strengths, key=lambda word: -strengths[word])[:_CHOICES]
    return {word: math.log(strengths[word] / _MISSING) for word in best}


def _side_by_side(
    text: Text, choices: list[dict[str, float]], most: int
) -> Iterator[tuple[float, Wording]]:
    store, reach = text.store, len(choices) + 1
    ids = [store.lemma_ids(each) for each in choices]
    pieces, strengths = np.zeros(len(store.lemmas), np.uint8), dict[int, float]()
    for index, (lemmas, own) in enumerate(zip(ids, choices, strict=True)):
        pieces[lemmas] |= 1 << index
        for lemma, strength in zip(lemmas.tolist(), own.values(), strict=True):
            strengths[lemma] = max(strength, strengths.get(lemma, strength))
    pieces[0] = 0
    anchors = min(ids, key=lambda lemmas: frequencies(store, lemmas).sum() or math.inf)
    positions = [evenly(store.postings[lemma], _ANCHORS) for lemma in anchors.tolist()]
    steps = np.arange(-reach, reach + 1)[:, None]
    positions = np.concatenate([steps[:0, 0], *positions]) + steps
    covered = pieces.take(lemmas_at(store, positions))
    least = max(2, len(choices) - 1)
    chosen = (np.bitwise_count(np.bitwise_or.reduce(covered)) >= least).nonzero()[0]
    positions, covered = positions.T[chosen], covered.T[chosen]

    # Only an article or a preposition may stand between the words, which must be one phrase.
    words = store.words.take(positions, mode="clip")
    covered *= reachable((covered > 0) | _LINKING.take(text.roles.take(words)))
    span, count = between(covered > 0), np.count_nonzero(covered, axis=1)
    translated = np.bitwise_count(np.bitwise_or.reduce(covered, axis=1))
    is_whole = (translated >= np.maximum(least, count)) & (count > 1)
    is_whole &= Dependencies(store, positions).roots(span).sum(axis=1) <= 1
    found = []
    rows = (tuple(filter(None, row)) for row in (words * span)[is_whole][:_MOST_USES].tolist())
    for row, times in Counter(rows).items():
        said = [lemma for lemma in map(store.word_lemmas.item, row) if lemma in strengths]
        order = list(map(pieces.item, said))
        changes = (order != sorted(order)) + (len(said) < len(row))
        score = sum(map(strengths.__getitem__, said)) - _CHANGE_COST * changes
        found.append((score + _COUNT_POWER * math.log(times), row))
    return ((score, tuple(map(text.word, row))) for score, row in sorted(found)[: -most - 1 : -1])


def _as_one_word(
    text: Text, firsts: dict[str, float], seconds: dict[str, float]
) -> Iterator[tuple[float, Wording]]:
    for first in list(firsts)[:_JOINED_CHOICES]:
        for second in list(seconds)[:_JOINED_CHOICES]:
            if lemma := text.store.lemma_id(first + second):
                score = _COUNT_POWER * math.log(len(text.store.postings[lemma]) + 1)
                word = text.word(text.store.lemma_words[lemma].item(0))
                yield firsts[first] + seconds[second] + score, (word,)

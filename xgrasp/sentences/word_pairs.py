"""What is known beforehand about which words of two texts translate each other."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache

import numpy as np
from scipy import sparse

from alignment.arrays.ragged import offsets_of
from alignment.sentences.evidence import Matrix
from xgrasp.languages import Language
from xgrasp.sentences.words import Words, parts_of, without_accents

Translations = Callable[[str], Iterable[tuple[str, float]]]
"""Gives the translations of a folded source lemma, each with its strength from 0 to 1."""
_Pairs = Iterator[tuple[int, int | None, float]]

# How much each kind of likeness counts beside a dictionary's word.
_SAME_START, _INNER_HEADWORD, _SYLLABLE = 0.5, 0.5, 0.3
_START_LENGTH = 5
_MOST_WITH_ONE_START = 8
_LONGEST_HEADWORD, _LONGEST_WORD = 4, 12
_LONGEST_NAME = 3
"""In characters of a script that writes a syllable with each."""
_NOT_LETTER = re.compile("[^a-z]")


def word_strengths(
    source: Words, target: Words, translations: Translations | None, builtin_dictionary: bool
) -> tuple[Matrix, Matrix]:
    """Return how surely each two words translate each other, and the same for their parts."""
    shape, part_shape = (
        (len(source.ids), len(target.ids)),
        (len(source.part_ids), len(target.part_ids)),
    )
    words = _matrix(_alike(source, target), shape)
    equal = ((at, target.part_ids.get(part), 1.0) for part, at in source.part_ids.items())
    parts = _matrix(equal, part_shape)
    for own, other, turn in ((source, target, 1), (target, source, -1)):
        if builtin_dictionary and own.language.dictionary.gloss_language == other.language.code:
            glossed = _matrix(_glossed(own, other), shape[::turn])
            glossed = glossed.maximum(_matrix(_spelled_by_sound(own, other), shape[::turn]))
            words = words.maximum(glossed if turn == 1 else glossed.T)
            glossed = _matrix(_glossed_parts(own, other), part_shape[::turn])
            parts = parts.maximum(glossed if turn == 1 else glossed.T)
    if translations:
        learnt = _matrix(_translated(source, target, translations), shape)
        words = (words * _BESIDE_MODEL + learnt).minimum(1)
    return words, (parts + _holding(source).T @ words @ _holding(target)).minimum(1)


_BESIDE_MODEL = 0.5


def _matrix(pairs: _Pairs, shape: tuple[int, ...]) -> Matrix:
    found = np.array([pair for pair in pairs if pair[1] is not None]).reshape(-1, 3).T
    return sparse.csr_array((found[2], tuple(found[:2].astype(np.int32))), shape=shape).minimum(1)


def _holding(words: Words) -> Matrix:
    """Return each part's share of each word."""
    parts = words.parts
    rows = (1 / parts.lengths)[parts.row_numbers()], parts.values, parts.offsets
    return sparse.csr_array(rows, shape=(len(parts), len(words.part_ids)), copy=True)


def _starts(words: Words) -> Callable[[str], list[int]]:
    """Return what finds the few words that start as a text does."""
    starts = defaultdict(list)
    for word, number in words.ids.items():
        if len(word) >= _START_LENGTH and word.isalpha():
            starts[without_accents(word[:_START_LENGTH])].append(number)
    few = {start: each for start, each in starts.items() if len(each) <= _MOST_WITH_ONE_START}
    return lambda text: few.get(without_accents(text[:_START_LENGTH]), [])


def _alike(source: Words, target: Words) -> _Pairs:
    starting = _starts(target)
    for word, number in source.ids.items():
        yield number, target.find(word), 1.0
        yield from ((number, other, _SAME_START) for other in starting(word))


def _translated(source: Words, target: Words, translations: Translations) -> _Pairs:
    for word, number in source.ids.items():
        for text, strength in translations(word):
            yield number, target.find(text), strength


class _Glossary:
    """A language's dictionary, as the single words in each headword's definitions."""

    def __init__(self, language: Language) -> None:
        glosses = language.dictionary.glosses()
        headwords, words = glosses.pairs
        order = np.argsort(headwords, kind="stable")
        self._rows = {text: row for row, text in enumerate(glosses.headwords.to_pylist())}
        self._offsets = offsets_of(np.bincount(headwords, minlength=len(self._rows))).tolist()
        self._words = np.array(glosses.english.to_pylist(), object)[words[order]]
        self._weights = glosses.weights[order]

    def __getitem__(self, headword: str) -> Iterable[tuple[str, float]]:
        if (row := self._rows.get(headword)) is None:
            return ()
        entries = slice(self._offsets[row], self._offsets[row + 1])
        return zip(self._words[entries].tolist(), self._weights[entries].tolist(), strict=True)


_glossary = cache(_Glossary)


def _pieces(word: str, longest: int) -> Iterator[str]:
    """Yield a word of an unspaced language, and the shorter strings in it."""
    yield word
    if not word.isascii() and len(word) <= _LONGEST_WORD:
        for length in range(1, min(longest + 1, len(word))):
            yield from (word[start : start + length] for start in range(len(word) - length + 1))


def _glossed(own: Words, other: Words) -> _Pairs:
    glossary, starting = _glossary(own.language), _starts(other)

    @cache
    def translations(headword: str) -> list[tuple[int, float]]:
        found = []
        for text, weight in glossary[headword]:
            if (word := other.find(text)) is not None:
                found.append((word, weight))
            found += [(each, weight * _SAME_START) for each in starting(text) if each != word]
        return found

    for word, number in own.ids.items():
        for piece in _pieces(word, _LONGEST_HEADWORD):
            share = 1 if piece == word else _INNER_HEADWORD * len(piece) / len(word)
            yield from ((number, each, weight * share) for each, weight in translations(piece))


def _glossed_parts(own: Words, other: Words) -> _Pairs:
    glossary = _glossary(own.language)
    for part, number in own.part_ids.items():
        for text, weight in glossary[part]:
            yield number, other.part_ids.get(parts_of(text)[0]), weight


@cache
def _sounds(language: Language, character: str) -> set[str]:
    readings = (entry.reading.lower() for entry in language.dictionary.entries(character))
    return {_NOT_LETTER.sub("", without_accents(reading)) for reading in readings}


def _spelled_by_sound(own: Words, other: Words) -> _Pairs:
    """Pair words with the names that spell them, as Xiaobao spells a part of 韦小宝."""
    names = defaultdict(list)
    for name, number in other.names.items():
        letters = _NOT_LETTER.sub("", without_accents(name))[: 6 * _LONGEST_NAME]
        names[letters].append(number)
    for word, number in own.ids.items():
        for piece in _pieces(word, _LONGEST_NAME):
            if len(piece) <= _LONGEST_NAME and not piece.isascii():
                spellings = [""]
                for character in piece:
                    sounds = _sounds(own.language, character)
                    spellings = [start + sound for start in spellings for sound in sounds]
                for spelling in spellings:
                    for spelled in names.get(spelling, ()):
                        yield number, spelled, 1 if len(piece) > 1 else _SYLLABLE

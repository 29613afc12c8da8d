"""What is known beforehand about which words of two texts translate each other."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import count, product

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from alignment.arrays.ragged import Ragged
from alignment.sentences.evidence import Matrix
from xgrasp.languages import Language
from xgrasp.sentences.words import Words, parts_of, without_accents

Translations = Callable[[str], Iterable[tuple[str, float]]]
"""Gives the translations of a folded source lemma, each with its strength from 0 to 1."""
_Pairs = Iterator[tuple[int, int | None, float]]

# How much each kind of likeness counts beside a dictionary's word.
_SAME_START, _INNER_HEADWORD, _SYLLABLE = 0.5, 0.5, 0.3
_BESIDE_MODEL = 0.5
"""How much the dictionary counts when there is a model too."""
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
    shape = len(source.ids), len(target.ids)
    words = _matrix(_alike(source.ids, target), *shape)
    equal = ((at, target.part_ids.get(part), 1.0) for part, at in source.part_ids.items())
    parts = _matrix(equal, len(source.part_ids), len(target.part_ids))
    for own, other in ((source, target), (target, source)):
        if builtin_dictionary and own.language.dictionary.gloss_language == other.language.code:
            glossed = [each if own is source else each.T for each in _by_dictionary(own, other)]
            words, parts = words.maximum(glossed[0]), parts.maximum(glossed[1])
    if translations:
        learnt = _matrix(_translated(source, target, translations), *shape)
        words = (words * _BESIDE_MODEL + learnt).minimum(1)
    return words, (parts + _holding(source).T @ words @ _holding(target)).minimum(1)


def _matrix(pairs: _Pairs, height: int, width: int) -> Matrix:
    found = np.array([pair for pair in pairs if pair[1] is not None]).reshape(-1, 3).T
    places = tuple(found[:2].astype(np.int32))
    return sparse.csr_array((found[2], places), shape=(height, width)).minimum(1)


def _holding(words: Words) -> Matrix:
    """Return each part's share of each word."""
    parts = words.parts
    rows = (1 / parts.lengths)[parts.row_numbers()], parts.values, parts.offsets
    return sparse.csr_array(rows, shape=(len(parts), len(words.part_ids)), copy=True)


def _alike(texts: Iterable[str], other: Words) -> _Pairs:
    """Pair each text with the word that it is, and with the few that start as it does."""
    starts = defaultdict(list)
    for word, number in other.ids.items():
        if len(word) >= _START_LENGTH and word.isalpha():
            starts[without_accents(word[:_START_LENGTH])].append(number)
    for number, text in enumerate(texts):
        yield number, other.find(text), 1.0
        if len(text) >= _START_LENGTH:
            similar = starts.get(without_accents(text[:_START_LENGTH]), [])
            if len(similar) <= _MOST_WITH_ONE_START:
                yield from ((number, each, _SAME_START) for each in similar)


def _translated(source: Words, target: Words, translations: Translations) -> _Pairs:
    for word, number in source.ids.items():
        for text, strength in translations(word):
            yield number, target.find(text), strength


class _Glossary:
    """A language's dictionary, as the single words in each headword's definitions."""

    def __init__(self, language: Language) -> None:
        glosses = language.dictionary.glosses()
        self._headwords, self._words = glosses.headwords, glosses.english
        shape = len(self._headwords) + 1, len(self._words)
        self._weights = sparse.csr_array((glosses.weights, glosses.pairs), shape=shape)

    def of(self, texts: Iterable[str]) -> tuple[Matrix, list[str]]:
        """Return a row of weights for each text, and the word that each column stands for."""
        rows = pc.index_in(pa.array(list(texts), pa.string()), self._headwords)
        weights = self._weights[np.asarray(rows.fill_null(len(self._headwords)))]
        used = np.unique(weights.indices)
        return weights[:, used], self._words.take(used).to_pylist()


_glossary = cache(_Glossary)


def _by_dictionary(own: Words, other: Words) -> tuple[Matrix, Matrix]:
    """Return what the dictionary of `own`'s language says of words, and of parts."""
    glossary = _glossary(own.language)
    pieces, holding = _pieces(own)
    weights, glosses = glossary.of(pieces)
    lengths = [np.array(list(map(len, texts))) for texts in (own.ids, pieces)]
    shares = holding.tocoo(copy=True)
    share = lengths[1][shares.col] / lengths[0][shares.row]
    shares.data *= np.where(share < 1, _INNER_HEADWORD * share, 1)
    words = shares @ (weights @ _matrix(_alike(glosses, other), len(glosses), len(other.ids)))
    sounded = holding @ _matrix(_spelled_by_sound(pieces, own, other), len(pieces), len(other.ids))

    weights, glosses = glossary.of(own.part_ids)
    stems = ((at, other.part_ids.get(parts_of(text)[0]), 1.0) for at, text in enumerate(glosses))
    parts = weights @ _matrix(stems, len(glosses), len(other.part_ids))
    return words.maximum(sounded).minimum(1), parts.minimum(1)


def _pieces(words: Words) -> tuple[list[str], Matrix]:
    """Return the words and the shorter strings in them, and how often each word has each."""
    ids: dict[str, int] = defaultdict(count().__next__)
    rows = Ragged.from_rows([[ids[word[span]] for span in _spans(word)] for word in words.ids])
    entries = np.ones(len(rows.values)), rows.values, rows.offsets
    return list(ids), sparse.csr_array(entries, shape=(len(rows), len(ids)))


def _spans(word: str) -> list[slice]:
    is_whole = word.isascii() or len(word) > _LONGEST_WORD
    return [slice(None)] if is_whole else _spans_within(len(word))


@cache
def _spans_within(length: int) -> list[slice]:
    sizes = {length, *range(1, min(_LONGEST_HEADWORD, length) + 1)}
    return [slice(start, start + size) for size in sizes for start in range(length - size + 1)]


@cache
def _sounds(language: Language, character: str) -> set[str]:
    readings = (entry.reading.lower() for entry in language.dictionary.entries(character))
    return {_NOT_LETTER.sub("", without_accents(reading)) for reading in readings}


def _spelled_by_sound(pieces: list[str], own: Words, other: Words) -> _Pairs:
    """Pair pieces with the names that spell them, as Xiaobao spells a part of 韦小宝."""
    names = defaultdict(list)
    for name, word in other.names.items():
        names[_NOT_LETTER.sub("", without_accents(name))].append(word)
    for number, piece in enumerate(pieces):
        if len(piece) <= _LONGEST_NAME and not piece.isascii():
            for sounds in product(*(_sounds(own.language, character) for character in piece)):
                for word in names.get("".join(sounds), ()):
                    yield number, word, 1 if len(piece) > 1 else _SYLLABLE

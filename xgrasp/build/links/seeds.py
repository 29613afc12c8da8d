"""What is known about translations before the corpus is read: dictionaries, and equal strings."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from alignment.arrays.ragged import Array, Ragged, ranges
from alignment.words.warm_start import Matrix, Seeds, matrix
from xgrasp.build.links.words import ABSENT, LinkWords
from xgrasp.languages import Language
from xgrasp.languages.characters import code_points, translated
from xgrasp.languages.glosses import Glosses
from xgrasp.readers.bitext.glossary import Entry
from xgrasp.settings import Settings
from xgrasp.store.tokens import TokenStore

# Each is counted as so many links. A word of a built-in dictionary counts as one at most.
EQUAL_STRING_WEIGHT = 3.0
_GLOSSARY_WEIGHT = 10.0

_LONGEST_TERM = 200
_LONGEST_TELLING_HEADWORD = 4
# The marks that several languages have in place of ASCII ones.
_PLAIN_MARKS = dict(zip("。、“”「」『』《》‘’【】", '.,""""""""\'\'[]', strict=True))


Dictionaries = tuple[Glosses | None, Glosses | None]
"""The built-in dictionary from the source into the target, and the one the other way."""


def read_dictionaries(source: TokenStore, target: TokenStore, settings: Settings) -> Dictionaries:
    """Return those that there are, if the settings allow them."""

    def read(own: Language, other: Language) -> Glosses | None:
        fits = own.dictionary.gloss_language == other.code
        return own.dictionary.glosses() if fits and settings.alignment.builtin_dictionary else None

    return read(source.language, target.language), read(target.language, source.language)


def find_seeds(
    source: LinkWords,
    target: LinkWords,
    dictionaries: Dictionaries,
    glossary: Sequence[Entry],
    settings: Settings,
) -> Seeds:
    """Add up all that the settings allow."""
    seeds = _glossary_seeds(source, target, glossary, raw=settings.text.tokens == "raw")
    if settings.alignment.warm_start_rounds:
        seeds += _equal_strings(source, target)
    if dictionaries[0]:
        seeds += _dictionary_seeds(source, target, dictionaries[0])
    if dictionaries[1]:
        seeds += _dictionary_seeds(target, source, dictionaries[1]).transposed()
    return seeds


def _equal_strings(source: LinkWords, target: LinkWords) -> Seeds:
    own, plain = pa.array(list(_PLAIN_MARKS)), pa.array(list(_PLAIN_MARKS.values()))
    sources = [np.arange(len(source.lemmas)), source.find(own), source.find(plain)]
    targets = [target.find(source.lemmas), target.find(plain), target.find(own)]
    words = _word_matrix(source, target, np.concatenate(sources), np.concatenate(targets), 1.0)
    equal_parts = target.find_parts(source.parts)
    parts = _part_matrix(source, target, np.arange(len(equal_parts)), equal_parts, 1.0)
    return Seeds(words * EQUAL_STRING_WEIGHT, parts * EQUAL_STRING_WEIGHT)


def _dictionary_seeds(own: LinkWords, other: LinkWords, glosses: Glosses) -> Seeds:
    """Every short headword also tells what its characters mean, even if the corpus lacks it."""
    shape = len(glosses.headwords), len(glosses.english)
    entries = matrix(*glosses.pairs, glosses.weights, shape).minimum(1).tocoo()
    sources, targets = own.find(glosses.headwords), other.find(glosses.english)
    words = _word_matrix(own, other, sources[entries.row], targets[entries.col], entries.data)

    lengths = np.asarray(pc.utf8_length(glosses.headwords))
    characters = code_points("".join(glosses.headwords.to_pylist()))
    part_ids = {part: number for number, part in enumerate(own.parts.to_pylist())}
    characters = translated(characters, lambda character: part_ids.get(character, ABSENT))
    stems = other.find_parts(glosses.english)
    telling = (lengths <= _LONGEST_TELLING_HEADWORD) & (sources == ABSENT)
    repeats = (lengths * telling)[entries.row]
    parts = _part_matrix(
        own,
        other,
        characters[ranges((np.cumsum(lengths) - lengths)[entries.row], repeats)],
        np.repeat(stems[entries.col], repeats),
        np.repeat(entries.data / lengths[entries.row], repeats),
    )
    return Seeds(words, parts)


def _glossary_seeds(
    source: LinkWords, target: LinkWords, glossary: Sequence[Entry], raw: bool
) -> Seeds:
    """Share each entry's weight among all pairs of its two terms' words."""
    sources = _term_words(source, [entry.source for entry in glossary], raw)
    targets = _term_words(target, [entry.target for entry in glossary], raw)
    weights = np.array([entry.weight for entry in glossary]) * _GLOSSARY_WEIGHT
    weights /= np.maximum(sources.lengths * targets.lengths, 1)
    entries = sources.row_numbers()
    repeats = targets.lengths[entries]
    words = _word_matrix(
        source,
        target,
        np.repeat(sources.values, repeats),
        targets.take(entries).values,
        np.repeat(weights[entries], repeats),
    )
    return Seeds(words, _part_matrix(source, target, np.arange(0), np.arange(0), 0.0))


def _term_words(side: LinkWords, terms: list[str], raw: bool) -> Ragged:
    """Cut terms as the corpus was cut. A term too long to be one gets no words."""
    if not terms:
        return Ragged.from_rows([])
    language = side.store.language
    short = [term if len(term) <= _LONGEST_TERM else "" for term in terms]
    tokens = language.analysis.cut(short, raw)
    keys = map(language.fold, tokens.forms)
    lemmas = side.find(pa.array(keys, pa.string()))
    return Ragged(lemmas[tokens.sentences.values], tokens.sentences.offsets)


def _word_matrix(
    source: LinkWords, target: LinkWords, rows: Array, columns: Array, weights: Array | float
) -> Matrix:
    return _found(rows, columns, weights, (len(source.lemmas), len(target.lemmas)))


def _part_matrix(
    source: LinkWords, target: LinkWords, rows: Array, columns: Array, weights: Array | float
) -> Matrix:
    return _found(rows, columns, weights, (source.words.part_count, target.words.part_count))


def _found(rows: Array, columns: Array, weights: Array | float, shape: tuple[int, int]) -> Matrix:
    kept = (rows != ABSENT) & (columns != ABSENT)
    return matrix(rows[kept], columns[kept], np.broadcast_to(weights, len(kept))[kept], shape)

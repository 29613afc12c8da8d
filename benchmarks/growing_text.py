"""Corpora of any size, made from a model's text, whose words and phrases keep growing.

Each pass over the text swaps a share of its content words for others with the same tag, in a bitext
together with their translations, and some for coined words drawn from a Zipf distribution.
"""

import json
from collections.abc import Iterator
from itertools import count
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from alignment.ragged import Array, Ragged
from xgrasp.store.arrow import as_arrow
from xgrasp.store.snapshot import Bitext
from xgrasp.store.tokens import TokenStore
from xgrasp.text.tagset import ADJECTIVES, NAMES, NOUNS, PUNCTUATION, VERBS, tag_mask

_SWAPPED = 0.4
_COINED_OF_SWAPPED = 0.05
_SENTENCES_AT_ONCE = 50_000
_SENTENCES_A_DOCUMENT = 100
_CONTENT = tag_mask(*NOUNS, *NAMES, *VERBS, *ADJECTIVES)
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]


def write_pairs(bitext: Bitext, pairs: int, path: Path) -> None:
    """Write so many raw Chinese-English pairs as TSV."""
    random = np.random.default_rng(0)
    with path.open("w", encoding="utf-8") as file:
        for start, stop in _runs(len(bitext)):
            stop = min(stop, start + pairs)
            source, target = (
                side.sentences(start, stop) for side in (bitext.source, bitext.target)
            )
            places = _one_to_one(bitext.links.slice(start, stop), source, target)
            chosen, donors, coined = _changes(bitext.target, target.values[places[1]], random)
            lines = [
                _rewritten(store, words, at[chosen], at[donors], coined)
                for store, words, at in zip(
                    (bitext.source, bitext.target), (source, target), places, strict=True
                )
            ]
            file.writelines(f"{first}\t{second}\n" for first, second in zip(*lines, strict=True))
            pairs -= stop - start
            if pairs == 0:
                return


def write_documents(store: TokenStore, words: int, path: Path) -> int:
    """Write at least so many English words as JSON Lines, and return how many."""
    random, written = np.random.default_rng(0), 0
    with path.open("w", encoding="utf-8") as file:
        for start, stop in _runs(store.sentence_count):
            sentences = store.sentences(start, stop)
            lines = _rewritten(store, sentences, *_changes(store, sentences.values, random))
            for first in range(0, len(lines), _SENTENCES_A_DOCUMENT):
                text = " ".join(lines[first : first + _SENTENCES_A_DOCUMENT])
                file.write(json.dumps({"text": text}, ensure_ascii=False) + "\n")
                written += text.count(" ") + 1
            if written >= words:
                break
    return written


def _runs(sentences: int) -> Iterator[tuple[int, int]]:
    for _ in count():
        for start in range(0, sentences, _SENTENCES_AT_ONCE):
            yield start, min(start + _SENTENCES_AT_ONCE, sentences)


def _one_to_one(links: Ragged, source: Ragged, target: Ragged) -> list[Array]:
    """Return, for each side, the places of the tokens that are linked only to each other."""
    rows = links.row_numbers()
    places = [side.offsets[rows] + links.values[:, n] for n, side in enumerate((source, target))]
    alone = np.all([np.bincount(at)[at] == 1 for at in places], axis=0)
    return [at[alone] for at in places]


def _changes(
    store: TokenStore, words: Array, random: np.random.Generator
) -> tuple[Array, Array, Array]:
    """Return the words to change, those to put there, and coined words' numbers for the first."""
    tags = store.word_tags[words]
    chosen = np.flatnonzero(_CONTENT[tags] & (random.random(len(words)) < _SWAPPED))
    chosen, donors = (
        each[np.argsort(tags[each], kind="stable")]
        for each in (random.permutation(chosen), random.permutation(chosen))
    )
    order = random.permutation(len(chosen))
    coined = random.zipf(1.15, int(len(chosen) * _COINED_OF_SWAPPED)) % 10**8
    return chosen[order], donors[order], coined


def _rewritten(
    store: TokenStore, sentences: Ragged, chosen: Array, donors: Array, coined: Array
) -> list[str]:
    words = sentences.values.copy()
    words[chosen] = words[donors]
    forms = store.word_forms[words]
    forms[chosen[: len(coined)]] = len(store.forms) + np.arange(len(coined))
    new_forms = pa.array([_coin(n, store.language) for n in coined.tolist()], pa.large_string())
    tokens = pa.concat_arrays([as_arrow(store.forms.rows), new_forms]).take(forms)
    nothing = pa.scalar("", pa.large_string())
    if store.language != "zh":
        attached = tag_mask(*PUNCTUATION, "POS")[store.word_tags[words]]
        attached[sentences.offsets[:-1]] = True
        spaces = pc.if_else(attached, nothing, pa.scalar(" ", pa.large_string()))
        tokens = pc.binary_join_element_wise(spaces, tokens, nothing)
    rows = pa.LargeListArray.from_arrays(sentences.offsets, tokens)
    lines: list[str] = pc.binary_join(rows, nothing).to_pylist()
    return lines


def _coin(number: int, language: str) -> str:
    """Chinese gets a code, since jieba would cut unknown characters apart."""
    if language == "zh":
        return f"X{number}"
    digits = np.base_repr(number + 36**2, 36)
    return "".join(_SYLLABLES[int(digit, 36)] for digit in digits)

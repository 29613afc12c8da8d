"""Reads tagged sentences, and varies them so that the tagger meets text as users have it."""

import json
import random
from array import array
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import numpy as np
from tagger_training import Examples

from alignment.arrays.ragged import Ragged, offsets_of
from xgrasp.languages.english.annotating import reading_of
from xgrasp.languages.english.tagset import ADJECTIVES, NAMES, NOUNS, TAG_IDS, VERBS
from xgrasp.readers.corpus.conllu import read_conllu
from xgrasp.readers.files.opening import read_lines

Token = tuple[str, str, bool]
"""A form, its tag, and whether a space follows."""

PREFIXES = ("co", "de", "dis", "mis", "out", "over", "pre", "re", "under")
# The shares of the sentences that are varied in each way.
JOINED = 0.7
RECASED = 0.12
UPPER_CASED = 0.004
UNSTOPPED = 0.15
"""Of the sentences under `SHORT` tokens, as headings and captions are."""
SHORT = 12


def read_gold(path: Path) -> Iterator[list[Token]]:
    """Yield the sentences of a CoNLL-U file."""
    for sentence in read_conllu(path):
        yield [(row.form, row.xpos, "SpaceAfter=No" not in row.misc) for row in sentence.words]


def read_silver(path: Path) -> Iterator[list[Token]]:
    """Yield the sentences that label_silver.py wrote."""
    for sentence in map(json.loads, read_lines(path)):
        yield list(zip(sentence["forms"], sentence["tags"], sentence["spaces"], strict=True))


def varied(sentences: Iterable[list[Token]], generator: random.Random) -> Iterator[list[Token]]:
    """Join most hyphenated words, and now and then change the case or drop the full stop."""
    for sentence in sentences:
        if generator.random() < JOINED:
            sentence = join_compounds(sentence)
        casing = generator.random()
        if casing < RECASED:
            change = str.upper if casing < UPPER_CASED else str.lower
            sentence = [(change(form), tag, space) for form, tag, space in sentence]
        if 1 < len(sentence) < SHORT and sentence[-1][0] == "." and generator.random() < UNSTOPPED:
            sentence = sentence[:-1]
        yield sentence


def join_compounds(sentence: list[Token]) -> list[Token]:
    """Make one token of each hyphenated word, as our tokenizer does."""
    joined, start = [], 0
    while start < len(sentence):
        last = start
        while _is_joined(sentence, last):
            last += 2
        if last == start:
            joined.append(sentence[start])
        else:
            parts = sentence[start : last + 1]
            following = sentence[last + 1][1] if last + 1 < len(sentence) else ""
            form = "".join(form for form, _, _ in parts)
            joined.append((form, _compound_tag(parts, following), parts[-1][2]))
        start = last + 1
    return joined


def _is_joined(sentence: list[Token], left: int) -> bool:
    return (
        left + 2 < len(sentence)
        and sentence[left + 1][0] == "-"
        and not (sentence[left][2] or sentence[left + 1][2])
        and sentence[left][0][-1].isalnum()
        and sentence[left + 2][0][0].isalnum()
    )


def _compound_tag(parts: list[Token], following: str) -> str:
    """Tag a compound as the first Penn Treebank did: before a noun, it is an adjective."""
    (first_form, first, _), (_, last, _) = parts[0], parts[-1]
    if last in VERBS and (first_form.lower() in PREFIXES or last not in ("VBG", "VBN")):
        return last
    if first in NAMES and last in (*NAMES, "CD"):
        return "NNPS" if last == "NNPS" else "NNP"
    if first == last == "CD":
        return last
    if last not in NAMES and following in (*NOUNS, *NAMES, *ADJECTIVES):
        return "JJ"
    if first in (*NOUNS, *VERBS) and last in ("RP", "IN", "RB", "CD", "VBG"):
        return "NN"
    return last if last in (*NOUNS, *NAMES, "RB") else "JJ"


def pack(sentences: Iterable[list[Token]]) -> Examples:
    """Turn sentences into arrays."""
    numbers: dict[str, int] = {}
    number_of = cache(lambda form: numbers.setdefault(reading_of(form), len(numbers)))
    words, tags, lengths = array("i"), array("B"), []
    for sentence in sentences:
        words.extend([number_of(form) for form, _, _ in sentence])
        tags.extend([TAG_IDS.get(tag, 0) for _, tag, _ in sentence])
        lengths.append(len(sentence))
    return Examples(list(numbers), Ragged(np.array(words), offsets_of(lengths)), np.array(tags))

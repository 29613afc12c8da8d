"""Cutting Chinese into tokens, a batch at a time."""

import unicodedata
from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from alignment.arrays.kernels import kernel
from alignment.arrays.key_set import FREE, empty_slots, slot_of
from alignment.arrays.ragged import Array, Ragged, offsets_of
from xgrasp.languages.characters import code_points, text_of, translated
from xgrasp.languages.chinese.folding import fold
from xgrasp.languages.chinese.segmenting import ROOT, edge, word_starts
from xgrasp.languages.tokens import Tokens

_HAN_NAMES = ("CJK UNIFIED", "CJK COMPATIBILITY IDEOGRAPH")
_FULL_WIDTH_OFFSET = ord("Ａ") - ord("A")


class _Kind(IntEnum):
    INVISIBLE = 0
    SPACE = 1
    HAN = 2
    LETTER = 3
    DIGIT = 4
    ACCENT = 5
    WORD_JOINER = 6
    NUMBER_JOINER = 7
    REPEATED = 8
    SYMBOL = 9


_PUNCTUATION = {
    **dict.fromkeys("-'’&", _Kind.WORD_JOINER),
    **dict.fromkeys(".,", _Kind.NUMBER_JOINER),
    **dict.fromkeys("…—", _Kind.REPEATED),
}


def cut_chinese(texts: Sequence[str]) -> Tokens:
    """Cut each text as jieba cuts its folded characters, then split compounds.

    Numbers and words in other alphabets stay whole. Invisible characters are passed over.

    >>> tokens = cut_chinese(["扮演著ＮＧＯ的角色"])
    >>> [tokens.forms[word] for word in tokens.sentences[0]]
    ['扮演', '著', 'NGO', '的', '角色']
    """
    text_starts = offsets_of([len(text) + 1 for text in texts])
    written = translated(code_points("\n".join([*texts, ""])), _narrowed)
    kinds = translated(written, _kind).astype(np.uint8)
    places = np.flatnonzero(kinds)
    written, kinds = written[places], kinds[places]

    is_start = _token_starts(written, kinds)
    edges = np.flatnonzero(is_start | (kinds == _Kind.SPACE))
    opens_token = is_start[edges[:-1]]
    starts, stops = edges[:-1][opens_token], edges[1:][opens_token]
    words, forms = _number_forms(written, starts, stops)

    sentences = Ragged(words, np.searchsorted(places[starts], text_starts))
    offsets = places[starts] - np.repeat(text_starts[:-1], sentences.lengths)
    return Tokens.untagged(texts, sentences, offsets, forms)


def _narrowed(character: str) -> int:
    """Narrow what makes up words and numbers. Chinese punctuation keeps its width."""
    is_wide = "！" <= character <= "～" and (character.isalnum() or character in "．％＆－")
    return ord(character) - is_wide * _FULL_WIDTH_OFFSET


def _kind(character: str) -> _Kind:
    category, name = unicodedata.category(character), unicodedata.name(character, "")
    if character.isspace() or category in ("Cc", "Cs"):
        return _Kind.SPACE
    if category == "Cf" or "VARIATION SELECTOR" in name:
        return _Kind.INVISIBLE
    if name.startswith(_HAN_NAMES) or character in "〇々":
        return _Kind.HAN
    if category == "Nd":
        return _Kind.DIGIT
    by_category = {"L": _Kind.LETTER, "M": _Kind.ACCENT}.get(category[0], _Kind.SYMBOL)
    return _PUNCTUATION.get(character, by_category)


def _token_starts(written: Array, kinds: Array) -> Array:
    """Flag the first character of each token. The text ends with a space."""
    is_han = kinds == _Kind.HAN
    run_edges = np.flatnonzero(np.diff(is_han, prepend=False))
    folded = translated(written, lambda character: ord(fold(character)))
    is_start = word_starts(folded, run_edges[::2].copy(), run_edges[1::2].copy())

    is_digit = kinds == _Kind.DIGIT
    in_word = is_digit | (kinds == _Kind.LETTER) | (kinds == _Kind.ACCENT)
    in_word |= (kinds == _Kind.WORD_JOINER) & _between(in_word)
    in_word |= (kinds == _Kind.NUMBER_JOINER) & _between(is_digit)
    repeats = (kinds == _Kind.REPEATED) & (written == np.roll(written, 1))
    continues = in_word & np.roll(in_word, 1) | repeats
    is_start |= ~is_han & ~continues & (kinds != _Kind.SPACE)
    return is_start


def _between(flags: Array) -> Array:
    surrounded: Array = np.roll(flags, 1) & np.roll(flags, -1)
    return surrounded


def _number_forms(written: Array, starts: Array, stops: Array) -> tuple[Array, list[str]]:
    """Return the number of each token's form, and the distinct forms."""
    trie = empty_slots(len(written))
    words, firsts = np.empty(len(starts), np.int32), np.empty(len(starts), np.int64)
    numbers = np.full(len(trie), FREE, np.int32)
    firsts = firsts[: _number_spans(trie, numbers, written, starts, stops, words, firsts)]
    text = text_of(written)
    spans = zip(starts[firsts].tolist(), stops[firsts].tolist(), strict=True)
    return words, [text[start:stop] for start, stop in spans]


@kernel
def _number_spans(
    trie: Array,
    numbers: Array,
    text: Array,
    starts: Array,
    stops: Array,
    words: Array,
    firsts: Array,
) -> int:
    count = 0
    for token in range(len(starts)):
        node = ROOT
        for place in range(starts[token], stops[token]):
            key = edge(node, text[place])
            node = slot_of(trie, key)
            trie[node] = key
        if numbers[node] == FREE:
            numbers[node], firsts[count] = count, token
            count += 1
        words[token] = numbers[node]
    return count

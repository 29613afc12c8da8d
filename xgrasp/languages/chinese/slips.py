"""Slips in Chinese: a character of the same sound or a like shape, pinyin, a region's word."""

import math
import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import islice, product
from typing import TYPE_CHECKING, cast

from xgrasp.languages.chinese.dictionary import Dictionary, plain_letters
from xgrasp.languages.chinese.folding import converter, fold, list_converter
from xgrasp.languages.generic import slips

if TYPE_CHECKING:
    from xgrasp.store.tokens import TokenStore

_LONGEST_QUERY = 12
_LONGEST_WORD = 4
_MOST_READINGS = 4
_LONGEST_PINYIN_WORD = 24
_PINYIN = re.compile(r"[a-z\u0300-\u030c1-5:' ]{2,60}")
_PINYIN_GUESSES = 6
_TONE_MARKS = "\u0304\u0301\u030c\u0300"

# OpenCC's profiles from Simplified load 50,000 other phrases, which takes as long as a whole cold
# query. So the script is changed by its short lists alone.
_TRADITIONAL = ("STPhrases_GeneratedFromRegionalPhrases", "STCharacters")
_TAIWAN_CHARACTERS = ("TWVariantsPhrases", "TWVariants")
# The short lists give a character its usual Traditional form, but 泡面 is 泡麵.
_RARER_FORMS = str.maketrans("面復制回髒系注遊裏", "麵複製迴臟繫註游里")


class Slips(slips.Slips):
    """Takes its sounds from CC-CEDICT, and its shapes from four-corner codes."""

    def guesses(self, query: str, store: "TokenStore") -> Iterator[str]:
        """Yield the characters that pinyin may spell, or the query with a likelier word in it."""
        letters = unicodedata.normalize("NFD", query.lower())
        if _PINYIN.fullmatch(letters):
            yield from self._spelled(letters, store)
        elif len(text := fold("".join(query.split()))) <= _LONGEST_QUERY:
            odds = {}
            for start, size in product(range(len(text)), range(2, _LONGEST_WORD + 1)):
                if len(typed := text[start : start + size]) == size:
                    for word in self._confusable(typed, store):
                        guess = text[:start] + word + text[start + size :]
                        odds[guess] = (store.lemma_count(word) + 1) / (store.lemma_count(typed) + 1)
            yield from sorted(odds, key=lambda guess: -odds[guess])

    def regional_wordings(self, query: str) -> list[str]:
        """Return a query in mainland and Taiwan vocabulary, where that changes more than script."""
        usual = list_converter(_TRADITIONAL).convert(query)
        wordings: dict[str, str] = {}
        for text in (usual, usual.translate(_RARER_FORMS)):
            mainland = converter("tw2sp").convert(list_converter(_TAIWAN_CHARACTERS).convert(text))
            taiwan = list_converter(("TWPhrases", *_TAIWAN_CHARACTERS)).convert(text)
            for wording in (mainland, taiwan):
                wordings.setdefault(fold(wording), wording)
        return [wording for key, wording in wordings.items() if key != fold(query)]

    @property
    def _dictionary(self) -> Dictionary:
        return cast(Dictionary, self.language.dictionary)

    def _confusable(self, typed: str, store: "TokenStore") -> Iterator[str]:
        """Yield the words that differ from some characters in one, of the same sound or shape."""
        entries = map(self._dictionary.entries, typed)
        readings = [dict.fromkeys(plain_letters(each.reading) for each in one) for one in entries]
        for reading in islice(product(*readings), _MOST_READINGS):
            for word, _ in self._dictionary.sounding("".join(reading)):
                if len(word) == len(typed) and sum(map(str.__ne__, word, typed)) == 1:
                    yield word
        codes, characters = _shapes()
        for place, character in enumerate(typed):
            for other in characters.get(codes.get(character, ""), ()):
                word = typed[:place] + other + typed[place + 1 :]
                if other != character and store.lemmas.find(word):
                    yield word
        # A last character may also have another radical on its left, as 折 has for 析.
        right = codes.get(typed[-1], "")[1::2]
        begun = store.lemmas.starting_with(typed[:-1])
        for word in map(store.lemmas.__getitem__, begun if right else ()):
            if word != typed and word[:-1] == typed[:-1] and codes.get(word[-1], "")[1::2] == right:
                yield word

    def _spelled(self, pinyin: str, store: "TokenStore") -> list[str]:
        """Return the likeliest runs of words that have some letters, and their tones if given."""
        letters, tones = plain_letters(pinyin), _tones(pinyin)
        best: list[list[tuple[float, str, str]]] = [[(0.0, "", "")]]
        for stop in range(1, len(letters) + 1):
            ways = [
                (score + math.log((count + 0.1) / (store.token_count + 1)), text + word, sound)
                for start in range(max(stop - _LONGEST_PINYIN_WORD, 0), stop)
                if best[start]
                for word, reading in self._dictionary.sounding(letters[start:stop])
                if (count := store.lemma_count(fold(word))) or len(word) > 1
                for score, text, before in best[start]
                if (sound := before + _tones(reading)) == tones[: len(sound)] or not tones
            ]
            best.append(sorted(ways, reverse=True)[:_PINYIN_GUESSES])
        return [text for _, text, _ in best[-1]]


def _tones(pinyin: str) -> str:
    """Return the tones of some pinyin as digits, without the neutral ones."""
    marks = unicodedata.normalize("NFD", pinyin).translate(str.maketrans(_TONE_MARKS, "1234"))
    return re.sub("[^1-4]", "", marks)


@cache
def _shapes() -> tuple[dict[str, str], dict[str, list[str]]]:
    """Return each character's four-corner code, and the characters of each code."""
    from four_corner_method import FourCornerMethod

    codes = {character: code[:4] for character, code in FourCornerMethod().data.items()}
    characters: dict[str, list[str]] = {}
    for character, code in codes.items():
        characters.setdefault(code, []).append(character)
    return codes, characters

"""Finds where sentences end, in a language that has capitals and spaces."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from alignment.arrays.ragged import Ragged

if TYPE_CHECKING:
    from xgrasp.languages.language import Language

_ABBREVIATIONS = (
    "adj adm adv approx apr art assn asst aug ave bart bldg blvd brig bros bzw capt chap cmdr col "
    "comdr con corp cpl dec dept drs ens etc feb fig gen gov hon hosp inc insp jan jul jun ltd maj "
    "mar messrs mlle mme mrs msgr nos nov oct ord para pfc prof pvt rep reps res rev sec sen sens "
    "sep sept sfc sgt supt surg usw vol"
).replace(" ", "|")
_UNSPACED_END = re.compile(r"[。！？；][。！？]*+[”’」』）]*+ *+(?![\"')】\]，、])")
_SPACED_END = re.compile(r"[.!?;][\"”’]? +")
_SENTENCE_START = re.compile(r"[\"“‘]?([^\W\d_])|\(?\d{1,2}[.)]")
# Not an initial, an abbreviation or the number of a list item.
_LAST_WORD = re.compile(
    rf"(?:(?<![\w.])(?!(?i:{_ABBREVIATIONS})$)[^\W\d_]{{3,}}|\)|[a-z] \d+(?:-\d+)?)$"
)
_LAST_WORD_CHARACTERS = 12


class Sentences:
    """Splits a language's text."""

    def __init__(self, language: "Language") -> None:
        self.language = language

    def split(self, document: str) -> list[str]:
        """Return a document's sentences."""
        return [
            sentence
            for line in document.splitlines()
            for start, end in pairwise([0, *self.starts(line), len(line)])
            if (sentence := line[start:end].strip())
        ]

    def starts(self, text: str, clauses: bool = False) -> Iterator[int]:
        """Yield where each sentence but the first starts; with `clauses`, after semicolons too."""
        unspaced = not self.language.is_spaced
        for match in (_UNSPACED_END if unspaced else _SPACED_END).finditer(text):
            start, end = match.span()
            if match[0][0] in ";；":
                is_end = clauses
            else:
                is_end = unspaced or (_starts_sentence(text, end) and _ends_word(text, start))
            if is_end and end < len(text):
                yield end

    def starts_in(self, texts: Sequence[str]) -> Ragged:
        """Return the `starts` of each text of a batch."""
        return Ragged.from_rows([list(self.starts(text)) for text in texts])


def _starts_sentence(text: str, offset: int) -> bool:
    """Say whether a capital letter or the number of a list item stands at an offset."""
    start = _SENTENCE_START.match(text, offset)
    return start is not None and not (start[1] or "").islower()


def _ends_word(text: str, offset: int) -> bool:
    start = max(0, offset - _LAST_WORD_CHARACTERS)
    return text[offset] != "." or bool(_LAST_WORD.search(text, start, offset))

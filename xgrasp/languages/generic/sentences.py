"""Finds where sentences end, in a language that has spaces between its words."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import compress, count, pairwise
from statistics import median

import numpy as np

from alignment.arrays.ragged import Ragged, offsets_of
from xgrasp.languages.generic.abbreviations import Abbreviations
from xgrasp.languages.parts import Part
from xgrasp.languages.tokens import MAX_SENTENCE_CHARACTERS

_OPENING = "\"'“‘„«([_*¿¡"
_END = re.compile(
    r"""[.?!…।؟](?<![.?!…।؟]{2})[.?!…।؟]*+(?:\ \.(?=\s)){0,4}+
    (?P<closing>(?:["'”“’»«)\]_*]|\ [”)]|\ »(?=\ ))*+) (?:\[[0-9]{1,3}\])*+
    (?=(?P<space>\s++)["'“‘„«»(\[_*•¿¡]*+\ ?(?P<next>[^\W_]++\.?|[$£€]))""",
    re.VERBOSE,
)
_CLAUSE_END = re.compile(r"(?<!&quot)(?<!&apos)(?<!&amp);[\"”’]? ++(?=\S)")
_DOTTED = re.compile(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]|[A-Z]")
_LIST_LABEL = re.compile(r"\d{1,2}|[A-Za-z]|[ivx]{2,4}|[IVX]{2,4}")
_LONGEST_ABBREVIATION = 12
_SHORTEST_WRAPPED_LINE = 30


class Sentences(Part):
    """Ends a sentence at a mark before a word that has no small first letter."""

    _end = _END
    _clause_end = _CLAUSE_END
    _openers: frozenset[str] = frozenset()
    """Words that are no names, and so show that a sentence starts even after an abbreviation."""
    _never_last: tuple[str, ...] = ()
    """Endings which show that a line was wrapped in mid-sentence."""

    def split(self, document: str) -> list[str]:
        """Return a document's sentences. A line break ends one, unless it only wraps the text."""
        has_capitals = document != document.lower()
        lines = [line.strip() for line in document.splitlines()]
        sentences = []
        for paragraph in filter(None, self._unwrapped(lines) if has_capitals else lines):
            start = 0
            for following in self._starts(paragraph, has_capitals):
                sentences.append(paragraph[start:following].rstrip())
                start = following
            sentences.append(paragraph[start:].strip())
        if max(map(len, sentences), default=0) > MAX_SENTENCE_CHARACTERS:
            return [part for sentence in sentences for part in _shortened(sentence)]
        return sentences

    def starts(self, text: str, clauses: bool = False) -> list[int]:
        """Return where each sentence but the first starts; with `clauses`, after semicolons too."""
        starts = list(self._starts(text, text != text.lower()))
        if clauses:
            return sorted({*starts, *(end.end() for end in self._clause_end.finditer(text))})
        return starts

    def starts_in(self, texts: Sequence[str]) -> Ragged:
        """Return the `starts` of each text of a batch. Few have any, so most cost one search."""
        rows = list(compress(count(), map(self._end.search, texts)))
        found = Ragged.from_rows([self.starts(texts[row]) for row in rows])
        lengths = np.zeros(len(texts), np.int64)
        lengths[rows] = found.lengths
        return Ragged(found.values, offsets_of(lengths))

    @cached_property
    def _abbreviations(self) -> Abbreviations:
        from xgrasp.languages.generic.moses import moses_abbreviations

        return moses_abbreviations(self.language.code)

    def _starts(self, paragraph: str, has_capitals: bool) -> Iterator[int]:
        start = 0
        for end in self._end.finditer(paragraph):
            if not (has_capitals and end["next"].islower()) and self._ends(paragraph, start, end):
                start = end.end()
                yield end.end("space")

    def _ends(self, paragraph: str, start: int, end: re.Match[str]) -> bool:
        """Say whether a mark ends the sentence that began at `start`."""
        if end[0] != ".":
            return not (end["closing"] and self._is_said(paragraph, end.end()))
        stop, following, known = end.start(), end["next"], self._abbreviations
        before = paragraph[max(start, stop - _LONGEST_ABBREVIATION) : stop]
        word = before.rpartition(" ")[2].lstrip(_OPENING)
        if word in known.introducing or (word in known.before_numbers and following[0].isdigit()):
            return False
        if stop - start <= len(word) + 1 and _LIST_LABEL.fullmatch(word):
            return False
        if word in known.any or _DOTTED.fullmatch(word):
            return following in self._openers
        return True

    def _is_said(self, paragraph: str, offset: int) -> bool:
        """Say whether the sentence goes on after a quotation, with who said it."""
        return False

    def _unwrapped(self, lines: list[str]) -> Iterator[str]:
        """Join lines that break off in mid-sentence; if many do, all lines that are as long."""
        breaks = [(line, following) for line, following in pairwise(lines) if line and following]
        widths = [len(line) for line, following in breaks if self._breaks_off(line, following)]
        is_wrapped = len(widths) > len(breaks) / 4
        full = 0.7 * median(widths) if is_wrapped else float("inf")
        paragraph = []
        for line, following in pairwise([*lines, ""]):
            paragraph.append(line)
            if not (following and (len(line) >= full or self._breaks_off(line, following))):
                yield " ".join(paragraph)
                paragraph = []

    def _breaks_off(self, line: str, following: str) -> bool:
        if len(line) < _SHORTEST_WRAPPED_LINE:
            return False
        goes_on = following[0].islower() and line[-1] not in ".?!:"
        return goes_on or line.endswith(self._never_last)


def _shortened(sentence: str) -> Iterator[str]:
    """Cut a sentence that is too long to store, at spaces where it has any."""
    start = 0
    while len(sentence) - start > MAX_SENTENCE_CHARACTERS:
        limit = start + MAX_SENTENCE_CHARACTERS
        space = sentence.rfind(" ", start + 1, limit + 1)
        stop = limit if space < 0 else space
        if part := sentence[start:stop].strip():
            yield part
        start = stop
    yield sentence[start:].lstrip()

"""Splits English documents into sentences."""

import re
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from xgrasp.languages.english.abbreviations import ABBREVIATIONS, BEFORE_NUMBERS, INTRODUCING
from xgrasp.languages.generic import sentences
from xgrasp.languages.tokens import MAX_SENTENCE_CHARACTERS

_OPENING = "\"'“‘([_*"
_END = re.compile(
    r"""[.?!…](?<![.?!…]{2})[.?!…]*+(?:\ \.(?=\s)){0,4}+
    (?P<closing>(?:["'”’)\]_*]|\ [”)])*+) (?:\[[0-9]{1,3}\])*+
    (?=\s++["'“‘(\[_*•]*+\ ?(?P<next>[^\W_]++\.?|[$£€]))""",
    re.VERBOSE,
)
_SPEAKER = re.compile(r"\s+(?:\S+ ){1,2}?(?:asked|said|cried|replied|shouted|exclaimed)[.,]")
_DOTTED = re.compile(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]|[A-Z]")
_LONGEST_ABBREVIATION = 12
_OPENERS_TEXT = (
    "A After All Also Although An And As At Because Before But By Despite During Even For From He "
    "Her Here His How However I If In It Its Many Meanwhile Most My Now On Once One Our She Since "
    "So Some Such That The Their Then There These They This Those Though Thus To Today We What "
    "When Where While Who Why With Yet You Your"
)
# After an abbreviation, only a word that is no name shows that a new sentence has begun.
_OPENERS = frozenset(_OPENERS_TEXT.split())
_SHORTEST_WRAPPED_LINE = 30
_NEVER_LAST = (" the", " a", " an", " of", " and", " or", " from", " by", " Mr.", " Mrs.", " Dr.")


def split_sentences(text: str) -> list[str]:
    """Return a document's sentences. A line break ends one, unless it only wraps the text.

    >>> split_sentences('Title\\nMr. Lee said, "Wait. It is late." We left.')
    ['Title', 'Mr. Lee said, "Wait.', 'It is late."', 'We left.']
    """
    has_capitals = text != text.lower()
    lines = [line.strip() for line in text.splitlines()]
    sentences = [
        sentence
        for paragraph in (_unwrapped(lines) if has_capitals else lines)
        for sentence in _split_paragraph(paragraph, has_capitals)
        if sentence
    ]
    if max(map(len, sentences), default=0) > MAX_SENTENCE_CHARACTERS:
        return [part for sentence in sentences for part in _shortened(sentence)]
    return sentences


def _unwrapped(lines: list[str]) -> Iterator[str]:
    """Join lines that break off in mid-sentence; if many do, join all lines that are as long."""
    breaks = [(line, following) for line, following in pairwise(lines) if line and following]
    widths = [len(line) for line, following in breaks if _breaks_off(line, following)]
    is_wrapped = len(widths) > len(breaks) / 4
    full = 0.7 * median(widths) if is_wrapped else float("inf")
    paragraph = []
    for line, following in pairwise([*lines, ""]):
        paragraph.append(line)
        if not (following and (len(line) >= full or _breaks_off(line, following))):
            yield " ".join(paragraph)
            paragraph = []


def _breaks_off(line: str, following: str) -> bool:
    if len(line) < _SHORTEST_WRAPPED_LINE:
        return False
    return line.endswith(_NEVER_LAST) or (following[0].islower() and line[-1] not in ".?!:")


def _split_paragraph(paragraph: str, has_capitals: bool) -> Iterator[str]:
    start = 0
    for end in _END.finditer(paragraph):
        if not (has_capitals and end["next"].islower()) and _ends_sentence(paragraph, start, end):
            yield paragraph[start : end.end()].lstrip()
            start = end.end()
    yield paragraph[start:].lstrip()


def _ends_sentence(paragraph: str, start: int, end: re.Match[str]) -> bool:
    stop, following = end.start(), end["next"]
    if end[0] != ".":
        return not (end["closing"] and _SPEAKER.match(paragraph, end.end(), end.end() + 60))
    before = paragraph[max(start, stop - _LONGEST_ABBREVIATION) : stop]
    word = before.rpartition(" ")[2].lstrip(_OPENING)
    if word in INTRODUCING or (word in BEFORE_NUMBERS and following[0].isdigit()):
        return False
    if word in ABBREVIATIONS or _DOTTED.fullmatch(word):
        return following in _OPENERS
    is_list_number = word.isdigit() and len(word) <= 2 and stop - start <= len(word) + 1
    return not is_list_number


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


class Sentences(sentences.Sentences):
    """Splits English text."""

    def split(self, document: str) -> list[str]:
        """Return a document's sentences."""
        return split_sentences(document)

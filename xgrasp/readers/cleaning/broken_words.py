"""Puts together the words that typesetting broke, at a line's end or at a ligature."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from statistics import median
from typing import NamedTuple

from xgrasp.languages import Language

_LONGEST_WORD = 40
_RAGGEDNESS = 0.15
_LEAST_FULL_LINES = 3
_LETTERS = re.compile(r"[^\W\d_]*")
_HYPHEN = re.compile(r"-(?<=[^\W\d_]-)(\n\n?| )(?=[^\W\d_])")
_WORD_OR_COMPOUND = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_SPACED_LIGATURE = re.compile(r"( )(?<=[ﬁﬂ] )(?=[a-z])")
_GLYPH = re.compile(r"(\(cid:[0-9]{1,5}\))")
_GLYPH_MEANINGS = ("fi", "fl", "ff", "ffi", "ffl", "ti", "tt", "ft", "Th", " ")


class _Break(NamedTuple):
    """A place where a word may have been broken."""

    span: tuple[int, int]
    before: str
    gap: str
    after: str

    @property
    def joined(self) -> str:
        return self.before + self.after

    @property
    def hyphenated(self) -> str:
        return f"{self.before}-{self.after}"


def mend_hyphens(text: str, language: Language) -> str:
    """Join "signi-" and "ficant", but keep the hyphen of "well-" and "known".

    The lines must be stripped. See docs/corpora.md for the evidence, and for how often it is right.
    """
    # OCR writes ¬ for the hyphen at a line's end.
    if "‐" in text or "¬" in text:
        text = text.replace("‐\n", "-\n").replace("¬\n", "-\n")
    if not (language.is_spaced and _HYPHEN.search(text)):
        return text
    breaks = list(_breaks(text, _HYPHEN))
    known = language.spelling.known(
        [
            word
            for each in breaks
            for word in (each.before, each.after, each.joined, each.hyphenated)
        ]
    )
    evidence = _Evidence(text, known, language)
    return _filled(text, [(each, evidence.hyphen_at(each)) for each in breaks])


@dataclass
class _Evidence:
    """What a text and the dictionary tell of the words that may be broken."""

    text: str
    known: set[str]
    language: Language

    def hyphen_at(self, place: _Break) -> str | None:
        """Return what to put between the halves of a word, or None if they are two words."""
        known = self.known
        if place.gap != "\n":
            # Where no line ends, a hyphen and a space are nearly always a dash, or left hanging.
            is_broken = place.joined in known and place.after not in known
            return "" if is_broken and place.after.islower() else None
        if not (place.after.islower() or self._is_typeset):
            return None  # A speaker was interrupted, or a list follows.
        as_one, with_hyphen = self._used[place.joined.lower()], self._used[place.hyphenated.lower()]
        if as_one != with_hyphen:
            return "" if as_one > with_hyphen else "-"
        if place.after[0].isupper() and not place.joined.isupper():
            return "-"
        if place.joined in known:
            return ""
        # A hyphen may also follow, as in "up-and-coming".
        if place.hyphenated in known or self.text.startswith("-", place.span[1] + len(place.after)):
            return "-"
        if place.after in self.language.spelling.coordinators:
            return "- "
        return "-" if place.before in known and place.after in known else ""

    @cached_property
    def _is_typeset(self) -> bool:
        """Whether most lines are of about one length."""
        lengths = [len(line) for line in self.text.split("\n") if line]
        usual = median(lengths)
        alike = sum(abs(length - usual) <= _RAGGEDNESS * usual for length in lengths)
        return alike > max(_LEAST_FULL_LINES, len(lengths) / 2)

    @cached_property
    def _used(self) -> Counter[str]:
        """How often the text has each word, and each two that a hyphen joins."""
        counts = Counter(_WORD_OR_COMPOUND.findall(self.text.lower()))
        for word in [word for word in counts if word.count("-") > 1]:
            parts = word.split("-")
            counts.update(map("{}-{}".format, parts, parts[1:]))
        return counts


def mend_ligatures(text: str, language: Language) -> str:
    """Mend "ﬁ rst" and "(cid:12)rst", as programs that read a PDF may write "first"."""
    if "ﬁ " in text or "ﬂ " in text:
        breaks = list(_breaks(text, _SPACED_LIGATURE))
        known = language.spelling.known([each.joined for each in breaks])
        text = _filled(text, [(each, "") for each in breaks if each.joined in known])
    if "(cid:" in text:
        glyphs = defaultdict[str, list[_Break]](list)
        for each in _breaks(text, _GLYPH):
            glyphs[each.gap].append(each)
        meanings = {glyph: _meaning(uses, language) for glyph, uses in glyphs.items()}
        text = _GLYPH.sub(lambda glyph: meanings[glyph[0]], text)
    return text


def _meaning(uses: list[_Break], language: Language) -> str:
    """Return the letters that make words of most of a glyph's uses, or else nothing."""
    within = {(each.before, each.after) for each in uses if each.joined}

    def words_made(letters: str) -> int:
        readings = [f"{before}{letters}{after}".split(" ") for before, after in within]
        known = language.spelling.known([word for words in readings for word in words])
        return sum(known.issuperset(words) for words in readings)

    best = max(_GLYPH_MEANINGS, key=words_made)
    return best if 2 * words_made(best) > len(within) else ""


def _breaks(text: str, pattern: re.Pattern[str]) -> Iterator[_Break]:
    """Yield each match, with the letters on either side. The pattern's group is the gap."""
    for found in pattern.finditer(text):
        start, end = found.span()
        before = _first_letters(text[max(0, start - _LONGEST_WORD) : start][::-1])[::-1]
        yield _Break(
            (start, end), before, found[1], _first_letters(text[end : end + _LONGEST_WORD])
        )


def _first_letters(text: str) -> str:
    found = _LETTERS.match(text)
    return found[0] if found else ""


def _filled(text: str, fillings: list[tuple[_Break, str | None]]) -> str:
    parts, position = [], 0
    for place, filling in fillings:
        if filling is not None:
            parts += [text[position : place.span[0]], filling]
            position = place.span[1]
    return "".join([*parts, text[position:]])

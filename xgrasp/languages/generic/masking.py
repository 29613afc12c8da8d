"""Stand-ins for a text, in which the rules of Moses find the tokens that we want.

A stand-in has one character for each visible character of the text, and spaces anywhere. What
must stay whole is written as letters, and what must be cut has spaces around it. Only the lengths
of its tokens are used, so a tokenizer cannot change or lose any of the text.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.languages.characters import code_points
from xgrasp.languages.generic.normalizing import UNUSUAL, simplified

Rule = tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]


BETWEEN_PIECES = " XX "
"""A token that changes no other, for cutting many pieces of text as one."""

_INVISIBLE, _ACCENT = "\0", "\1"
_LONE_ACCENT = re.compile(r"(?<![^ ])(\0*+)\x01")


def _whole(found: re.Match[str]) -> str:
    return f" {'x' * len(found[0])} "


def _address(found: re.Match[str]) -> str:
    length = len(found[0].rstrip(".,;:!?'\")]}"))
    return f" {'x' * length} {found[0][length:]}"


# Most patterns start with a plain character and then look behind, which `re` finds far faster.
ANY_LANGUAGE: tuple[Rule, ...] = (
    (re.compile(r"(?:https?://|ftp://|www\.)[!#-;=?-~]++"), _address),
    (re.compile(r"@(?<=[^\W_]@)(?=[\w-]++\.\w)"), "x"),
    (re.compile(r":(?<=[0-9]:)(?=[0-9]{2})"), "0"),
    (re.compile(r"--++"), _whole),
    # sacremoses would take this for the start of its own placeholder.
    (re.compile("DOT"), "DOt"),
)


def stand_in(text: str, rules: tuple[Rule, ...]) -> tuple[str, Array]:
    """Return a text's stand-in, and the offset in the text of each character that is no space."""
    masked = UNUSUAL.sub(lambda found: _mask(found[0]), text)
    if _ACCENT in masked:
        masked = _LONE_ACCENT.sub(r"\1x", masked)
    places = np.flatnonzero(code_points(masked) > ord(" "))
    masked = masked.replace(_INVISIBLE, "").replace(_ACCENT, "")
    for pattern, replacement in rules:
        masked = pattern.sub(replacement, masked)
    return masked, places


def token_starts(spaced: str, places: Array) -> Array:
    """Return where tokens start in the text, given its stand-in with spaces between them."""
    is_visible = code_points(f" {spaced}") != ord(" ")
    starts: Array = places[~is_visible[:-1][is_visible[1:]]]
    return starts


@lru_cache(maxsize=4096)
def _mask(character: str) -> str:
    simple = simplified(character)
    if not simple:
        return _INVISIBLE
    if unicodedata.category(simple[0]).startswith("M"):
        return _ACCENT
    return character if simple == "..." else simple[0]

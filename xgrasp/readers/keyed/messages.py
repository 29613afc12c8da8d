"""What the reader of every keyed format yields."""

import re
from typing import NamedTuple

from xgrasp.readers.cleaning.lines import GAP
from xgrasp.readers.files.other_kinds import UnreadableError

MAX_CHARACTERS = 16_000_000

_ESCAPE = re.compile(r"\\(?:[uU]([\da-fA-F]{4})|(.))", re.DOTALL)
_BRACE = re.compile(r"[{}]")
_CHOICE = re.compile(r"\{\s*\w+\s*,\s*(?:plural|select|selectordinal)\s*,")
_MOST_CHOICES = 10
# ICU's and Java's {0, number}, Chrome's $NAME$, and i18next's $t(key) and {{count, number}}
_ARGUMENT = re.compile(
    r"\{\{[^{}]{1,80}\}\}|\{\s*\w+\s*,\s*(?:number|date|time)[^{}]*\}|\$\w+\$|\$t\([^()]*\)"
)
_NOT_WORDS = re.compile(
    r"[\W\d]*+|\w++://\S*+|(?=.*%-?[YBbH])(?:[^%A-Za-z]*+%-?[A-Za-z])++[^A-Za-z]?"
)
"""A separator, a number, an address, or a pattern for dates."""


class Message(NamedTuple):
    """A text under its key. It is blank if the file says that it is not to be translated."""

    key: str
    text: str
    line: int = 0
    list_sizes: tuple[int, ...] = ()
    """Those of the lists that it is in. Items of unequal lists cannot be joined by number."""


def bad_resource(name: str, format: str, cause: str) -> UnreadableError:
    """Return the error for a file that breaks its format's rules."""
    return UnreadableError(
        "bad-resource",
        "{file} is not valid {format}: {cause}",
        file=name,
        format=format,
        cause=" ".join(cause.split())[:200],
    )


def unescaped(text: str) -> str:
    """Undo the backslash escapes of Android's and Apple's strings."""

    def character(escape: re.Match[str]) -> str:
        if escape[1]:
            return chr(int(escape[1], 16))
        return {"n": "\n", "t": "\t", "r": "\r"}.get(escape[2], escape[2])

    return _ESCAPE.sub(character, text)


def as_shown(text: str) -> str:
    """Return a message in one of its forms, with a gap for each value; "" if it is no text.

    >>> as_shown("Delete {n, plural, one {a file} other {# files}} of $USER$?")
    'Delete … files of …?'
    """
    # An escape may spell half of a surrogate pair.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    for _ in range(_MOST_CHOICES):
        if not (choice := _CHOICE.search(text)):
            break
        depth, form, start, end = 1, "", 0, len(text)
        for brace in _BRACE.finditer(text, choice.end()):
            depth += 1 if brace[0] == "{" else -1
            if (depth, brace[0]) == (2, "{"):
                start = brace.end()
            elif (depth, brace[0]) == (1, "}"):
                form = text[start : brace.start()]  # The last form is the general one.
            elif not depth:
                end = brace.end()
                break
        text = text[: choice.start()] + form.replace("#", GAP) + text[end:]
    return "" if _NOT_WORDS.fullmatch(text) else _ARGUMENT.sub(GAP, text)

"""Printing results and notices, so that no text can steer the terminal."""

import functools
import os
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import click

from xgrasp.build.runtime.progress import Progress
from xgrasp.results import to_json

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class NoticesOnly(Progress):
    """Prints notices."""

    def notice(self, message: str) -> None:
        notice(message)


def say_json(result: object) -> None:
    """Print a result as one line of JSON."""
    say(to_json(result))


def say(line: str = "") -> None:
    """Print a line of a result. Pass a corpus's or a user's text through `plain` or `styled`."""
    click.echo(line)


def notice(message: str) -> None:
    """Tell the user something that is not the result."""
    click.echo(plain(message), err=True)


@functools.cache
def notice_once(message: str) -> None:
    """Give a notice that would be the same for each of many queries."""
    notice(message)


def assignments(settings: Mapping[str, object]) -> str:
    """Return settings as `key=value, key=value`."""
    return plain(", ".join(f"{key}={value}" for key, value in settings.items()))


def plain(text: str) -> str:
    """Return text without the control characters that a terminal would obey."""
    return _CONTROLS.sub(" ", text)


def styled(text: str, **style: Any) -> str:
    """Return text in a `click.style`, if stdout is a terminal that wants colour."""
    return click.style(plain(text), **style) if use_colour() else plain(text)


def marked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """Return text with its ascending spans in colour, or else in [brackets]."""
    pieces, done = [], 0
    for start, end in spans:
        match = styled(text[start:end], bold=True, fg="yellow")
        pieces += [plain(text[done:start]), match if use_colour() else f"[{match}]"]
        done = end
    return "".join(pieces) + plain(text[done:])


def marked_line(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """Return `marked` text on one line."""
    return " ".join(marked(text, spans).split())


def use_colour() -> bool:
    """Say whether stdout is a terminal and `NO_COLOR` is unset."""
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR")


def page_width() -> int:
    """Return the width to lay text out in."""
    import shutil

    return max(60, shutil.get_terminal_size((100, 24)).columns)


def padded(text: str, width: int) -> str:
    """Return text with spaces after it, up to a number of a terminal's columns."""
    return text + " " * (width - columns_of(text))


def columns_of(text: str) -> int:
    """Return how wide a text is on a terminal, where a Chinese character takes two columns."""
    from unicodedata import east_asian_width

    return sum(1 + (east_asian_width(each) in "WF") for each in text)


def say_columns(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Print figures in columns, and last the text, whose width on a terminal is not known."""
    table = [header, *rows]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    head, *lines = (
        "  " + "  ".join([*map(str.rjust, row[:-1], widths), row[-1]]).rstrip() for row in table
    )
    say("\n".join([styled(head, dim=True), *map(plain, lines)]))


def say_list(label: str, items: Iterable[str]) -> None:
    """Print items after a label, wrapped so that none is cut in two."""
    import textwrap

    text = ", ".join(plain(item).replace(" ", "\xa0") for item in items)
    width = page_width() - len(label)
    for line in textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False):
        say(plain(label) + line.replace("\xa0", " "))
        label = " " * columns_of(label)

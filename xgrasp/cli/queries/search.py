"""`xgrasp search`."""

import re
from typing import TYPE_CHECKING, Any

import click

from xgrasp.cli.shared.answering import answer, with_model
from xgrasp.cli.shared.options import (
    corpus_option,
    json_option,
    lang_option,
    save_option,
    where_option,
)
from xgrasp.cli.shared.printing import (
    columns_of,
    marked,
    page_width,
    plain,
    say,
    say_columns,
    styled,
)
from xgrasp.cli.shared.usage_output import found_in, hint, number

if TYPE_CHECKING:
    from xgrasp.api.model import Model
    from xgrasp.grasp.results import Line, Search

_LEAST_CONTEXT = 20
_BAR_WIDTH = 30
_MOST_BARS = 200


class _SearchCommand(click.Command):
    """Does not take a pattern that starts with a bracket's tag for an option."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # A space is no part of a pattern, and no option starts with one.
        spaced = [f" {arg}" if arg.startswith(("-LRB-", "-RRB-")) else arg for arg in args]
        return super().parse_args(ctx, spaced)


@click.command(cls=_SearchCommand)
@click.argument("pattern", nargs=-1, required=True)
@click.option("--top", type=int, default=20, show_default=True, help="Phrases to list.")
@click.option("--lines", type=int, default=5, show_default=True, help="Concordance lines to show.")
@click.option("--by", metavar="KEY", help="Count the hits by a field, such as genre.")
@click.option("--proximity", type=int, help="How far apart a lone ~ lets words be  [default: 4]")
@corpus_option
@lang_option
@where_option
@json_option
@save_option
@with_model
def search(model: "Model", pattern: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Count the phrases that fit a PATTERN with wildcards.

    For example: xgrasp search 'play a adj. role'

    \b
    word     any form of it          "word"  that form only, or "a phrase"
    un*able  any letters there       wom?n   any one letter
    _        one word                *       up to three words
    ?word    optional                a/b     either
    ~word    it, or a similar word   ~       a gap, as in `patterns`
    n. v. adj. adv. prep. det.       a word class
    JJ  IN(on)  NNS[PERSON]          a Penn tag, as in `patterns`

    - reads one pattern a line.
    """

    def ask(text: str) -> "Search":
        found = model.search(text, **options)
        if not found.hits:
            hint("hits", found.query, found.corpus, "loosen the pattern with _, * or ?word")
        return found

    answer(" ".join(pattern), ask, _show, as_json, hits=0, phrases=[])


def _show(found: "Search") -> None:
    if not found.hits:
        return
    where = found_in(found.hits, "hit", found.corpus, found.query)
    say(f"{styled(found.query, bold=True)}: {where}")
    say()
    if found.groups:
        _show_bars(found)
        say()
    width = max(len(number(phrase.count)) for phrase in found.phrases)
    for phrase in found.phrases:
        say(f"  {number(phrase.count):>{width}} {phrase.share:7.1%}  {plain(phrase.text)}")
    if found.lines:
        say()
        longest = max(len(line.match) for line in found.lines)
        for line in found.lines:
            say(_centred(line, max(_LEAST_CONTEXT, (page_width() - longest) // 2 - 2)))


def _show_bars(found: "Search") -> None:
    highest = max(group.per_million for group in found.groups) or 1

    def bar(rate: float) -> str:
        return ("█" * round(_BAR_WIDTH * rate / highest) or "▏" * (rate > 0)).ljust(_BAR_WIDTH)

    rows = (
        (number(group.hits), f"{group.per_million:,.1f}", bar(group.per_million), group.value)
        for group in found.groups[:_MOST_BARS]
    )
    say_columns(("hits", "per million", "", found.by or ""), rows)
    if (more := len(found.groups) - _MOST_BARS) > 0:
        say(f"  and {more:,} more, which --save and --json have")


def _centred(line: "Line", context: int) -> str:
    """Return a line with its whole match at one column, and so many columns on either side."""
    left, match, right = (re.sub(r"\s+", " ", text) for text in (line.left, line.match, line.right))
    left = _cut(left[::-1], context)[::-1]
    left = " " * (context - columns_of(left)) + left
    return marked(left + match + _cut(right, context), [(len(left), len(left) + len(match))])


def _cut(text: str, width: int) -> str:
    """Return the start of a text that fits in so many columns, with … if there is more."""
    if columns_of(text) <= width:
        return text
    text = text[: width - 1]
    while columns_of(text) >= width:
        text = text[:-1]
    return f"{text}…"

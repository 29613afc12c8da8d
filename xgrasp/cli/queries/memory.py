"""`xgrasp concordance` and `xgrasp match`."""

import os
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

import click

from xgrasp.api.memory import MIN_SIMILARITY, TOP_MATCHES
from xgrasp.cli.shared.answering import answer, emit, with_model
from xgrasp.cli.shared.options import (
    corpus_option,
    json_option,
    lang_option,
    save_option,
    where_option,
)
from xgrasp.cli.shared.printing import marked_line, notice, notice_once, say, say_list, styled
from xgrasp.cli.shared.usage_output import counted
from xgrasp.memory.results import ParallelConcordance, ParallelLine
from xgrasp.results import cited

if TYPE_CHECKING:
    from xgrasp.api.model import Model
    from xgrasp.grasp.results import Concordance, Line
    from xgrasp.index.nearest.results import Match
    from xgrasp.memory.results import Matches

_RENDERINGS_SHOWN = 15
_UNLINKED = "(no counterpart found)"
_TEXTS = {"general": "the general corpus", "bitext": "the bitext"}


@click.command()
@click.argument("query", nargs=-1, required=True)
@click.option("--lines", default=20, show_default=True, help="Lines to show; 0 for all.")
@click.option("--page", default=1, help="Show a later page of that many lines.")
@click.option("--rendering", metavar="TEXT", help="Only the lines that are translated so.")
@click.option("--as-translated", is_flag=True, help="The pairs that `translate-query` counts.")
@click.option(
    "--sort",
    type=click.Choice(["corpus", "left", "right", "learner", "rendering"]),
    default="corpus",
    show_default=True,
    help="By the words on one side, easiest first, or grouped by translation.",
)
@click.option("--pattern", is_flag=True, help="Read plain words as `search` does: as they stand.")
@click.option("--instance", metavar="WORDS", help="Only this instance of a pattern.")
@click.option("--proximity", type=int, help="How far apart the words may be  [default: 4]")
@corpus_option
@lang_option
@where_option
@save_option
@json_option
@with_model
def concordance(model: "Model", query: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """List every line that has a QUERY, with its translation.

    QUERY is words in either language, or a pattern with tags and wildcards as for `search`.
    - reads one query a line.
    """

    def ask(text: str) -> "Concordance":
        found = model.concordance(text, **options)
        if not found.hits:
            other = "; --corpus bitext reads the pairs" if found.corpus == "general" else ""
            notice(
                f"No lines for `{found.query}` in {_TEXTS[found.corpus]}; "
                f"check the spelling, or try fewer words{other}."
            )
        elif found.corpus == "general" and not options["corpus"] and model.info().pairs:
            notice_once("These lines have no translations; --corpus bitext reads the pairs.")
        return found

    answer(" ".join(query), ask, _show_lines, as_json, hits=0, lines=[])


@click.command()
@click.argument("sentence", nargs=-1, required=True, metavar="SENTENCE|FILE")
@click.option("--top", default=TOP_MATCHES, show_default=True, help="Matches to show.")
@click.option(
    "--min-similarity", default=MIN_SIMILARITY, show_default=True, help="The least, from 0 to 1."
)
@lang_option
@where_option
@save_option
@json_option
@with_model
def match(model: "Model", sentence: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Find the stored pairs that are nearest to a SENTENCE.

    It may be in either language. The words that differ are marked, and so are their translations.
    A FILE (text, DOCX, PDF and so on) has each of its sentences matched. - reads one a line.
    """

    def ask(text: str) -> "Matches":
        found = model.match(text, **options)
        if not found.matches:
            notice("No stored segment is that similar; `xgrasp concordance` finds a part of one.")
        return found

    typed = " ".join(sentence)
    # A word that happens to name a file, as LICENSE may, is still a word.
    if not (PurePath(typed).suffix and os.access(typed, os.F_OK)):
        answer(typed, ask, _show_matches, as_json, matches=[])
        return
    matched = sentences = 0
    for found in model.match_file(typed, **options):
        emit(found, _show_among_others, as_json, found.query)
        matched, sentences = matched + bool(found.matches), sentences + 1
    notice(f"{matched:,} of {counted(sentences, 'sentence')} have a match.")


def _show_lines(found: "Concordance") -> None:
    if not found.hits:
        return
    say(
        f"{styled(found.query, bold=True)}: {counted(found.hits, 'line')} in {_TEXTS[found.corpus]}"
    )
    renderings = found.renderings if isinstance(found, ParallelConcordance) else ()
    names = [f"{each.text or _UNLINKED} {each.count:,}" for each in renderings[:_RENDERINGS_SHOWN]]
    if more := len(renderings) - len(names):
        names.append(f"and {more:,} more (--sort rendering)")
    say_list("  ", names)
    heading = None
    for line in found.lines:
        say()
        if found.sort == "rendering" and isinstance(line, ParallelLine):
            previous, heading = heading, line.rendering or _UNLINKED
            if heading != previous:
                say(styled(heading, bold=True))
        _show_line(line)
    if found.pages > 1:
        notice(f"Page {found.page:,} of {found.pages:,}; --lines 0 shows all.")


def _show_line(line: "Line") -> None:
    span = len(line.left), len(line.left) + len(line.match)
    say("  " + marked_line(line.left + line.match + line.right, (span,)))
    if isinstance(line, ParallelLine):
        say("  " + marked_line(line.translation, line.translation_marks))
    if place := cited(line.origin) or line.document:
        say(styled(f"  ({place})", dim=True))


def _show_matches(found: "Matches") -> None:
    say_matches(found.query, found.matches)


def _show_among_others(found: "Matches") -> None:
    if found.matches:
        _show_matches(found)
    else:
        say(f"{styled('No match', bold=True)}\n  new     {marked_line(found.query, ())}")
    say()


def say_matches(query: str, matches: "tuple[Match, ...]") -> None:
    """Print each match under the query, with their differences marked."""
    for number, each in enumerate(matches):
        if number:
            say()
        # Rounding up would show an inexact match as 100%.
        percent = styled(f"{int(round(100 * each.similarity, 2))}%", bold=True)
        say(percent + styled(f"  ({cited(each.origin)})" if each.origin else "", dim=True))
        say("  new     " + marked_line(query, each.query_marks))
        say("  source  " + marked_line(each.source, each.source_marks))
        say("  target  " + marked_line(each.target, each.target_marks))

"""`xgrasp hits`, `xgrasp synonym` and `xgrasp similar`."""

from typing import TYPE_CHECKING, Any

import click

from xgrasp.cli.common import answer, emit, json_option, notice, plain, say, styled, with_model
from xgrasp.cli.usage_output import found_in, hint

if TYPE_CHECKING:
    from xgrasp.api.model import Model
    from xgrasp.pmi.results import Hits, Similar, Synonym

method_option = click.option(
    "--method",
    type=click.Choice(["best", "score1", "score2", "score3", "score4", "lsa"]),
    help="All evidence together, one of the PMI-IR paper's scores, or LSA  [default: best]",
)
near_option = click.option("--near", type=int, help="The width of NEAR, in words  [default: 10]")
exact_option = click.option(
    "--exact/--by-lemma", default=None, help="What hits match  [default: by lemma]"
)


@click.command()
@click.argument("expression", nargs=-1, required=True)
@near_option
@exact_option
@json_option
@with_model
def hits(model: "Model", expression: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Count the documents that have words or "phrases", joined by AND, OR, NOT and NEAR.

    For example: xgrasp hits '(levied NEAR imposed) AND NOT "income tax"'
    """

    def ask(line: str) -> "Hits":
        found = model.hits(line, **options)
        if not found.hits:
            hint("documents", found.query, found.corpus, "widen the expression")
        return found

    answer(" ".join(expression), ask, _show_hits, as_json, hits=0)


@click.command()
@click.argument("problem")
@click.argument("choices", nargs=-1)
@method_option
@click.option("--context", metavar="SENTENCE", help="The problem in use, for best and score4.")
@click.option("--explain", is_flag=True, help="Show the queries and their hits, or the evidence.")
@near_option
@exact_option
@json_option
@with_model
def synonym(
    model: "Model",
    problem: str,
    choices: tuple[str, ...],
    explain: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Choose the closest in meaning to PROBLEM among CHOICES.

    For example: xgrasp synonym levied imposed believed requested correlated.
    - reads a problem and its choices a line, separated by tabs.
    """
    noted: set[str] = set()

    def ask(problem: str, *choices: str) -> "Synonym":
        found = model.synonym(problem, choices, **options)
        _note_once(found.note, noted)
        if found.answer is None:
            notice(f"No evidence favours one choice for {found.problem}; a larger corpus may help.")
        return found

    def ask_line(line: str) -> "Synonym":
        return ask(*line.rstrip().split("\t"))

    def show(found: "Synonym") -> None:
        _show_synonym(found, explain)

    if problem == "-" and not choices:
        answer(problem, ask_line, show, as_json, problem=None, answer=None, scores={})
    else:
        emit(ask(problem, *choices), show, as_json)


@click.command()
@click.argument("word", nargs=-1, required=True)
@click.option(
    "--pos", metavar="POS", help="noun, verb, adjective or adverb  [default: the commonest]"
)
@click.option("--top", type=int, default=20, show_default=True, help="How many words.")
@json_option
@with_model
def similar(model: "Model", word: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """List the words that are most like WORD in meaning. - reads one word a line."""
    noted: set[str] = set()

    def ask(line: str) -> "Similar":
        found = model.similar(line, **options)
        _note_once(found.note, noted)
        if not found.similar:
            notice(
                f"Nothing is like `{found.query}`, which must be a common noun, verb, adjective "
                "or adverb of the corpus; check its spelling and --pos, or add more text."
            )
        return found

    answer(" ".join(word), ask, _show_similar, as_json, similar=[])


def _note_once(note: str | None, noted: set[str]) -> None:
    if note and note not in noted:
        noted.add(note)
        notice(note)


def _show_hits(found: "Hits") -> None:
    say(f"{found.hits:,} of {found_in(found.documents, 'document', found.corpus)}")


def _show_synonym(found: "Synonym", explain: bool) -> None:
    say(f"{plain(found.problem)}: {styled(found.answer or '(no answer)', bold=True)}")
    if found.context_word:
        say(plain(f"  context word: {found.context_word}"))
    ranked = sorted(found.scores, key=lambda choice: (-found.scores[choice], choice))
    digits = 7 if found.queries else 4
    rows = [[choice, f"{found.scores[choice]:.{digits}f}"] for choice in ranked]
    if explain and found.queries:
        ratios = [found.queries[choice] for choice in ranked]
        queries = [[each.denominator, f"{each.denominator_hits:,}"] for each in ratios]
        queries += [[each.numerator, f"{each.numerator_hits:,}"] for each in ratios]
        _say_table([["query", "hits"], *queries])
        say()
        for row, each in zip(rows, ratios, strict=True):
            row[0] = f"p({found.problem} | {row[0]})"
            row.insert(1, f"{each.numerator_hits:,} / {each.denominator_hits:,}")
    elif explain and found.evidence:
        columns = [found.evidence[choice] for choice in ranked]
        kinds = [[kind, *(f"{each[kind]:.4f}" for each in columns)] for kind in columns[0]]
        rows = [["", *ranked], *kinds, ["score", *(score for _, score in rows)]]
    _say_table(rows)


def _show_similar(found: "Similar") -> None:
    if found.similar:
        others = "".join(f"; see also --pos {part}" for part in found.other_pos)
        say(f"{styled(found.query, bold=True)} ({found.pos}{others})")
        _say_table([[each.word, f"{each.score:.2f}"] for each in found.similar])


def _say_table(rows: list[list[str]]) -> None:
    """Print rows with the first column to the left and the others to the right."""
    first_width, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for first, *cells in rows:
        say(plain("  ".join(["", first.ljust(first_width), *map(str.rjust, cells, widths)])))

"""`xgrasp hits`, `xgrasp synonym` and `xgrasp similar`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from xgrasp.cli.shared.answering import answer, emit, with_model
from xgrasp.cli.shared.options import (
    corpus_option,
    json_option,
    lang_option,
    save_option,
    setting_choices,
    where_option,
)
from xgrasp.cli.shared.printing import columns_of, notice, notice_once, padded, plain, say, styled
from xgrasp.cli.shared.usage_output import corpus_name, found_in, hint
from xgrasp.settings import AssociationSettings

if TYPE_CHECKING:
    from xgrasp.api.model import Model
    from xgrasp.pmi.results import Hits
    from xgrasp.thesaurus.results import Similar, Synonym

_DOUBTFUL = 0.5

method_option = click.option(
    "--method",
    type=setting_choices(AssociationSettings, "method"),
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
@corpus_option
@lang_option
@where_option
@json_option
@save_option
@with_model
def hits(model: "Model", expression: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Count the documents that satisfy EXPRESSION.

    It has words or "phrases", joined by AND, OR, NOT and NEAR.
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
@lang_option
@where_option
@json_option
@save_option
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

    def ask(problem: str, *choices: str) -> "Synonym":
        found = model.synonym(problem, choices, **options)
        if found.note:
            notice_once(found.note)
        if found.context_ignored:
            notice_once(
                f"{found.method} ignores the sentence; only best and score4 read --context."
            )
        if found.unknown:
            words = ", ".join(f"`{each}`" for each in found.unknown)
            notice(f"Not found in {_text_read(found)}: {words}. Check the spelling, or add text.")
        elif found.answer is None and not any(e["antonym"] for e in found.evidence.values()):
            notice(f"No evidence favours one choice for {found.problem}; a larger corpus may help.")
        elif found.method == "best" and sum(found.scores.values()) < _DOUBTFUL:
            notice(f"Perhaps none of the choices means the same as {found.problem}.")
        return found

    def ask_line(line: str) -> "Synonym":
        return ask(*line.rstrip().split("\t"))

    def show(found: "Synonym") -> None:
        _show_synonym(found, explain)

    if problem == "-" and not choices:
        answer(problem, ask_line, show, as_json, problem=None, answer=None, scores={})
    elif not choices:
        raise click.UsageError("Give choices after the word; `xgrasp similar` lists its synonyms.")
    else:
        emit(ask(problem, *choices), show, as_json)


@click.command()
@click.argument("word", nargs=-1, required=True)
@click.option(
    "--pos", metavar="POS", help="noun, verb, adjective or adverb  [default: the commonest]"
)
@click.option("--top", type=int, default=20, show_default=True, help="How many words.")
@lang_option
@where_option
@json_option
@save_option
@with_model
def similar(model: "Model", word: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """List the words that are most like WORD in meaning. - reads one word a line."""

    def ask(line: str) -> "Similar":
        found = model.similar(line, **options)
        if found.note:
            notice_once(found.note)
        if not found.similar:
            notice(
                f"Nothing is like `{found.query}`, which must be a common noun, verb, adjective "
                "or adverb of the corpus; check its spelling and --pos, or add more text."
            )
        return found

    answer(" ".join(word), ask, _show_similar, as_json, similar=[])


def _show_hits(found: "Hits") -> None:
    say(f"{found.hits:,} of {found_in(found.documents, 'document', found.corpus, found.query)}")


def _text_read(found: "Synonym") -> str:
    if found.corpus == "both":
        return f"the bitext and {corpus_name('general', found.problem)}"
    return corpus_name(found.corpus, found.problem)


def _show_synonym(found: "Synonym", explain: bool) -> None:
    chosen = styled(found.answer or "(no answer)", bold=True)
    say(f"{plain(found.problem)}: {chosen} (by {_text_read(found)})")
    if found.context_word:
        say(plain(f"  context word: {found.context_word}"))
    ranked = sorted(found.scores, key=lambda choice: (-found.scores[choice], choice))
    digits = 7 if found.queries else 4
    scores = {choice: f"{found.scores[choice]:.{digits}f}" for choice in ranked}
    if explain and found.queries:
        _show_queries(found, scores)
    elif explain and found.evidence:
        columns = [found.evidence[choice] for choice in ranked]
        kinds = [
            [kind, *(f"{each[kind]:.4f}" if kind in each else "-" for each in columns)]
            for kind in dict.fromkeys(kind for each in columns for kind in each)
        ]
        _say_table([["", *ranked], *kinds, ["score", *scores.values()]])
    else:
        _say_table(list(scores.items()))


def _show_queries(found: "Synonym", scores: dict[str, str]) -> None:
    """Print the hits of each query, and each choice's ratio, as the PMI-IR paper's table 1 does."""
    denominators, numerators, ratios = [], [], []
    for choice, score in scores.items():
        ratio = found.queries[choice]
        above, below = f"{ratio.numerator_hits:,}", f"{ratio.denominator_hits:,}"
        denominators.append((ratio.denominator, below))
        numerators.append((ratio.numerator, above))
        ratios.append((f"p({found.problem} | {choice})", f"{above} / {below}", score))
    _say_table([("query", "hits"), *denominators, *numerators])
    say()
    _say_table(ratios)


def _show_similar(found: "Similar") -> None:
    if found.similar:
        others = "".join(f"; see also --pos {part}" for part in found.other_pos)
        say(f"{styled(found.query, bold=True)} ({found.pos}{others})")
        _say_table([[each.word, f"{each.score:.2f}"] for each in found.similar])


def _say_table(rows: Sequence[Sequence[str]]) -> None:
    """Print rows with the first column to the left and the others to the right."""
    first_width, *widths = (max(map(columns_of, column)) for column in zip(*rows, strict=True))
    for first, *cells in rows:
        cells = [
            " " * (width - columns_of(cell)) + cell
            for cell, width in zip(cells, widths, strict=True)
        ]
        say(plain("  ".join(["", padded(first, first_width), *cells])))

"""`xgrasp patterns`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from xgrasp.api.display import by_relation
from xgrasp.cli.shared.common import (
    answer,
    json_option,
    plain,
    save_option,
    say,
    styled,
    with_model,
)
from xgrasp.cli.shared.usage_output import (
    corpus_option,
    found_in,
    hint,
    lang_option,
    number,
    quotation,
    where_option,
)

if TYPE_CHECKING:
    from xgrasp.api.model import Model
    from xgrasp.grasp.results import Pattern, Patterns

_BRIEF_DISTANCES = 2
_LEAST_CLASS_COUNT = 1.5
_LEAST_CLASS_SHARE = 0.15
"""A noun class with less of its pattern's count tells a reader little; JSON has it."""


@click.command()
@click.argument("query", nargs=-1, required=True)
@click.option("--proximity", type=int, help="How far apart the words may be  [default: 4]")
@click.option("--top", type=int, help="Patterns for each distance and side  [default: 5 and 10]")
@click.option("--examples", type=int, help="Sentences for each pattern  [default: 1, or 2 in JSON]")
@click.option("--context", type=int, help="Tokens before and after a match  [default: 2]")
@click.option("--lexicalize/--no-lexicalize", default=None, help="Write IN(on) for IN.")
@click.option("--noun-classes/--no-noun-classes", default=None, help="List NNS[PERSON] under NNS.")
@click.option("--brief", is_flag=True, help="Print one line a pattern.")
@corpus_option
@lang_option
@where_option
@json_option
@save_option
@with_model
def patterns(
    model: "Model", query: tuple[str, ...], brief: bool, as_json: bool, **options: Any
) -> None:
    """Show how English words are used together.

    The words of QUERY may be in any form and order, as in "play role" or "roles played". One word
    leads to its collocations and their patterns. - reads one query a line.
    """
    if options["examples"] is None and not as_json:
        options["examples"] = 1

    def ask(text: str) -> "Patterns":
        found = model.patterns(text, **options)
        if not found.hits:
            hint("hits", found.query, found.corpus, "try fewer words or a higher --proximity")
        return found

    def show(found: "Patterns") -> None:
        if found.hits:
            where = found_in(found.hits, "hit", found.corpus)
            lemmas = " ".join(found.lemmas)
            title = found.query if found.query.lower() == lemmas else lemmas
            say(f"{styled(title, bold=True)}: {where}")
            show_patterns(found, brief)

    answer(" ".join(query), ask, show, as_json, hits=0, between=[], before=[], after=[])


def show_patterns(found: "Patterns", brief: bool = False, indent: str = "") -> None:
    """Print patterns from general to specific; if `brief`, one line each and only the main ones."""
    for relation, leads in by_relation(found.collocations).items():
        _heading(f"Collocations, {relation}", brief, indent)
        for lead in leads:
            say(f"{indent}  {styled(lead.phrase, bold=True)} ({number(lead.count)})")
            # A word's preposition comes straight after it, so what matters is what follows that.
            inside = () if relation.endswith("preposition") else lead.patterns.between[:2]
            for entry in (*inside, *lead.patterns.after[: 1 if inside else 2]):
                say(f"{indent}    {_summary(entry)}")
    for each in found.distances[: _BRIEF_DISTANCES if brief else None]:
        entries = [entry for entry in found.between if entry.distance == each.distance]
        _section(f"Distance {each.distance} ({number(each.count)})", entries, brief, indent)
    _section("After", found.after, brief, indent)
    _section("Before", found.before, brief, indent)


def _heading(title: str, brief: bool, indent: str) -> None:
    if not brief:
        say()
    say(indent + styled(title, underline=True))


def _section(title: str, entries: Sequence["Pattern"], brief: bool, indent: str) -> None:
    from xgrasp.grasp.results import ClassPattern

    if entries:
        _heading(title, brief, indent)
    counts = {entry.pattern: entry.count for entry in entries}
    for entry in entries:
        if isinstance(entry, ClassPattern):
            least = max(_LEAST_CLASS_COUNT, _LEAST_CLASS_SHARE * counts[entry.parent])
            if not brief and entry.count >= least:
                say(f"{indent}      {_summary(entry, 2)}")
        elif brief:
            say(f"{indent}  {_summary(entry)}")
        else:
            say(f"{indent}  {_label(entry)}  {styled(entry.gloss, dim=True)}")
            if instances := _instances(entry):
                say(f"{indent}    {instances}")
            for citation in entry.citations:
                say(f"{indent}    > {quotation(citation)}")


def _label(entry: "Pattern") -> str:
    return f"{styled(entry.pattern, fg='cyan', bold=True)} ({number(entry.count)})"


def _instances(entry: "Pattern", most: int | None = None) -> str:
    shown = [each for each in entry.instances[:most] if each.wording != entry.pattern]
    return ", ".join(f"{plain(each.wording)} ({number(each.count)})" for each in shown)


def _summary(entry: "Pattern", most: int | None = None) -> str:
    return ": ".join(filter(None, [_label(entry), _instances(entry, most)]))

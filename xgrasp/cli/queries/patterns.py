"""`xgrasp patterns`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from xgrasp.api.display import by_relation, percent
from xgrasp.cli.shared.answering import answer, with_model
from xgrasp.cli.shared.options import (
    corpus_option,
    json_option,
    lang_option,
    save_option,
    where_option,
)
from xgrasp.cli.shared.printing import plain, say, styled
from xgrasp.cli.shared.usage_output import counted, found_in, hint, number, quotation

if TYPE_CHECKING:
    from xgrasp.api.model import Model
    from xgrasp.grasp.results import MainPattern, Pattern, Patterns

_BRIEF_DISTANCES = 2
_LEAST_SHARE = 0.04
"""A pattern with less of the hits is folded away, if there are main patterns."""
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
@click.option("--full", is_flag=True, help="Print the rare patterns too.")
@corpus_option
@lang_option
@where_option
@json_option
@save_option
@with_model
def patterns(
    model: "Model", query: tuple[str, ...], brief: bool, full: bool, as_json: bool, **options: Any
) -> None:
    """Show how words are used together.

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
            where = found_in(found.hits, "hit", found.corpus, found.query)
            lemmas = " ".join(found.lemmas)
            title = found.query if found.query.lower() == lemmas else lemmas
            say(f"{styled(title, bold=True)}: {where}")
            _show_main(found, brief)
            is_asked = full or options["top"] or options["proximity"]
            shown = found if is_asked else _without_rare(found)
            show_patterns(shown, brief)
            if folded := _entries(found) - _entries(shown):
                say(styled(f"\n--full shows {counted(folded, 'rarer pattern')}.", dim=True))

    answer(" ".join(query), ask, show, as_json, hits=0, between=[], before=[], after=[])


def _show_main(found: "Patterns", brief: bool) -> None:
    if not found.main:
        return
    about = "about " * found.is_estimate
    _heading(f"Main patterns ({about}{counted(found.uses, 'use')})", brief, "")
    for entry in found.main:
        pattern = styled(entry.pattern, fg="cyan", bold=True)
        say(f"  {percent(entry.share):>4}  {pattern} ({number(entry.count)})")
        if not brief:
            if instances := _instances(entry):
                say(f"        {instances}")
            for citation in entry.citations:
                say(f"        > {quotation(citation)}")
    if others := max(0, found.uses - sum(entry.count for entry in found.main)):
        say(styled(f"  {percent(others / found.uses):>4}  others ({number(others)})", dim=True))


def _without_rare(found: "Patterns") -> "Patterns":
    """Leave out the rare distances and patterns, and with a pattern its noun classes."""
    if not found.main:
        return found
    least = _LEAST_SHARE * found.hits

    def common(entries: Sequence["Pattern"]) -> tuple["Pattern", ...]:
        counts = {entry.pattern: entry.count for entry in entries}
        return tuple(e for e in entries if counts[getattr(e, "parent", e.pattern)] >= least)

    between, before, after = map(common, (found.between, found.before, found.after))
    return replace(found, between=between, before=before, after=after)


def _entries(found: "Patterns") -> int:
    return sum(not hasattr(each, "parent") for each in found.between + found.before + found.after)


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


def _instances(entry: "Pattern | MainPattern", most: int | None = None) -> str:
    shown = [each for each in entry.instances[:most] if each.wording != entry.pattern]
    return ", ".join(f"{plain(each.wording)} ({number(each.count)})" for each in shown)


def _summary(entry: "Pattern", most: int | None = None) -> str:
    return ": ".join(filter(None, [_label(entry), _instances(entry, most)]))

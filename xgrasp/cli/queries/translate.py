"""`xgrasp translate-query`."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from xgrasp.api.display import caveats, percent
from xgrasp.cli.queries.patterns import show_patterns
from xgrasp.cli.shared.answering import answer, with_model
from xgrasp.cli.shared.options import json_option, save_option, where_option
from xgrasp.cli.shared.printing import columns_of, marked_line, notice, plain, say, say_list, styled
from xgrasp.cli.shared.usage_output import counted, number, quotation, text_name
from xgrasp.results import cited

if TYPE_CHECKING:
    from xgrasp.api.model import Model
    from xgrasp.translate.results import Example, Translation, Translations

_DETAILED = 3
_INDENT = "   "


@click.command()
@click.argument("query", nargs=-1, required=True)
@click.option("--top", type=int, help="How many translations  [default: 5]")
@click.option("--min-confidence", type=float, help="List doubtful ones too, down to this.")
@click.option("--proximity", type=int, help="How far apart English words may be  [default: 4]")
@click.option("--examples", default=2, show_default=True, help="Sentence pairs a translation.")
@click.option("--context", metavar="SENTENCE", help="The English sentence that it is wanted for.")
@click.option("--lang", "language", metavar="CODE", help="The query's language  [default: detect]")
@click.option(
    "--script", type=click.Choice(["Hans", "Hant"], False), help="That of Chinese answers."
)
@click.option("--patterns/--no-patterns", default=True, help="Show the best ones' patterns.")
@where_option
@json_option
@save_option
@with_model
def translate_query(model: "Model", query: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Translate a word or phrase, with patterns and examples.

    QUERY is in either language of the bitext, and Chinese in either script. Write a gap as … or *,
    as in 扮演…角色. - reads one query a line.
    """

    def ask(text: str) -> "Translations":
        found = model.translate_query(text, **options)
        if found.matches:
            return found
        if found.occurrences and not found.translations:
            notice(
                f"No translation of `{found.query}` is likely enough. `xgrasp concordance` shows "
                f"its {counted(found.occurrences, 'sentence pair')}."
            )
        elif not (found.translations or found.did_you_mean or found.parts or found.entries):
            notice(f"No translation of `{found.query}`; try fewer words, or a larger bitext.")
        elif not found.translations:
            notice(f"No translation of `{found.query}`.")
        return found

    answer(" ".join(query), ask, _show, as_json, translations=[])


def _show(found: "Translations") -> None:
    if found.did_you_mean:
        say(f"Did you mean {', '.join(styled(each, bold=True) for each in found.did_you_mean)}?")
    if found.instead:
        say(styled(f"Avoid `{found.query}`; say {', '.join(found.instead)}.", fg="red"))
    if found.translations:
        asked = found.corrected or found.second_try or found.query
        say(f"{styled(asked, bold=True)}: {counted(found.occurrences, 'sentence pair')}")
        _overview(found.translations)
    if found.entries:
        _heading(found.entries[0].dictionary)
    for entry in found.entries:
        headword = " ".join(dict.fromkeys(entry.spellings))
        say(plain(f"{_INDENT}{headword} [{entry.reading}] {'; '.join(entry.definitions)}"))
    for rank, translation in enumerate(found.translations[:_DETAILED], 1):
        _details(rank, translation)
    if found.matches:
        from xgrasp.cli.queries.memory import say_matches

        _heading("Nearest stored sentences")
        say_matches(found.query, found.matches)
    if found.frames:
        _heading("Bilingual frames")
        for frame in found.frames:
            english = styled(frame.english, fg="cyan", bold=True)
            say(f"{_INDENT}{plain(frame.chinese)}  =  {english} ({number(frame.count)})")
    if found.parts:
        _heading("Known parts")
        for part in found.parts:
            entries = [
                f"{each.text} ({number(each.count) if each.count else ', '.join(_labels(each))})"
                for each in part.translations
            ]
            say_list(f"{_INDENT}{part.query}: ", entries)
    if found.notes:
        say()
    for note in found.notes:
        say(styled(note, dim=True))


def _overview(translations: "tuple[Translation, ...]") -> None:
    width = max(columns_of(each.text) for each in translations)
    first_of_group: dict[int, int] = {}
    for rank, each in enumerate(translations, 1):
        labels = _labels(each)
        if each.usage != "unattested" and first_of_group.setdefault(each.group, rank) != rank:
            labels.append(f"near-synonym of {first_of_group[each.group]}")
        text = styled(each.text, bold=True, fg="green") + " " * (width - columns_of(each.text))
        count, share = (number(each.count), percent(each.probability)) if each.count else ("", "")
        colour = "red" if each.usage == "unattested" else "yellow"
        remarks = styled(", ".join(labels), fg=colour) if labels else ""
        say(f"{rank:>2}. {text} {count:>7} {share:>4}  {remarks}".rstrip())


def _labels(translation: "Translation") -> list[str]:
    reading = [f"[{translation.reading}]"] if translation.reading else []
    return [*reading, *translation.dictionaries, *caveats(translation)]


def _details(rank: int, translation: "Translation") -> None:
    if translation.usage == "unattested" and rank > 1:
        return
    has_variants = len(translation.variants) > 1
    patterns = translation.patterns
    if not (has_variants or translation.examples or (patterns and patterns.hits)):
        return
    _heading(f"{rank}. {translation.text}")
    if has_variants:
        say_list(_INDENT, [f"{each.text} ({number(each.count)})" for each in translation.variants])
    for example in translation.examples:
        _example(example)
    if patterns and patterns.hits:
        if not translation.examples:
            for entry in (*patterns.between, *patterns.after)[:1]:
                say(f"{_INDENT}> {quotation(entry.citations[0])}")
        language = click.get_current_context().obj.language_of(patterns.query)
        where = f"{counted(patterns.hits, 'hit')} in {text_name(patterns.corpus, language)}"
        say(f"{_INDENT}Patterns of {styled(patterns.query, bold=True)}: {where}")
        if rank > 1:
            patterns = replace(patterns, distances=patterns.distances[:1], before=())
        show_patterns(patterns, brief=True, indent=_INDENT)


def _example(example: "Example") -> None:
    say(f"{_INDENT}> {marked_line(example.source, example.source_marks)}")
    say(f"{_INDENT}  {marked_line(example.target, example.target_marks)}")
    if example.origin:
        say(styled(f"{_INDENT}  {cited(example.origin)}", dim=True))


def _heading(title: str) -> None:
    say()
    say(styled(title, bold=True, underline=True))

"""`xgrasp check`."""

import os
import re
from itertools import groupby
from typing import TYPE_CHECKING, Any

import click

from xgrasp.api.writing import text_fault
from xgrasp.cli.shared.answering import emit, encodable, error_keys, stdin_lines, with_model
from xgrasp.cli.shared.options import encoding_option, json_option, save_option, where_option
from xgrasp.cli.shared.printing import marked, notice, notice_once, plain, say, say_json, styled
from xgrasp.cli.shared.usage_output import quotation
from xgrasp.errors import QueryError, UsageError

if TYPE_CHECKING:
    from xgrasp.api.model import Model
    from xgrasp.check.results import Check, Suggestion

_CONTEXT_CHARACTERS = 36
_FEWEST_WORDS = 3
_SUFFIX = re.compile(r"\.[A-Za-z]\w{1,3}$")


@click.command()
@click.argument("file", metavar="FILE|TEXT")
@click.option("--thorough", is_flag=True, help="Also list doubts, which are less sure.")
@where_option
@encoding_option
@json_option
@save_option
@with_model
def check(model: "Model", file: str, encoding: str | None, as_json: bool, **options: Any) -> None:
    """Suggest better verbs, adjectives and prepositions.

    FILE is one English text, as plain text, DOCX, PDF or EPUB. TEXT is a sentence in quotes.
    - reads one text a line from standard input.
    """
    is_text = _is_text(file)
    report = _Report("text" if is_text else file, as_json)
    if file == "-":
        if encoding:
            raise UsageError(
                "encoding-for-stdin", "standard input is read as UTF-8; --encoding is for a file"
            )
        _check_lines(model, report, options)
    elif is_text:
        report.add(model.check(file, **options))
    else:
        report.add(model.check_file(file, encoding=encoding, **options))
    report.finish()


def _is_text(argument: str) -> bool:
    """Tell a sentence from the name of a file, which may be misspelt and have spaces."""
    is_name = os.access(argument, os.F_OK) or _SUFFIX.search(argument)
    return not is_name and len(argument.split()) >= _FEWEST_WORDS


class _Report:
    """Prints results as they come, and each note once."""

    def __init__(self, name: str, as_json: bool) -> None:
        self._name, self._as_json = name, as_json
        self._line = 1
        self._suggestions = self._failures = 0

    def add(self, result: "Check") -> None:
        for note in result.notes:
            notice_once(note)
        emit(result, self._show, self._as_json)
        self._suggestions += len(result.suggestions)
        self._line += 1

    def refuse(self, text: str, error: QueryError) -> None:
        notice(f"Error: line {self._line}: {error}")
        if self._as_json:
            say_json({"text": encodable(text), "suggestions": [], **error_keys(error)})
        self._failures += 1
        self._line += 1

    def finish(self) -> None:
        if self._failures:
            raise click.exceptions.Exit(2)
        if not self._suggestions:
            notice("No suggestions. Only verbs, adjectives and prepositions are checked.")

    def _show(self, result: "Check") -> None:
        line, counted = self._line, 0
        for suggestion in result.suggestions:
            line += result.text.count("\n", counted, suggestion.start)
            counted = suggestion.start
            column = suggestion.start - result.text.rfind("\n", 0, suggestion.start)
            place = styled(f"{self._name}:{line}:{column}:", dim=True)
            say(f"{place} {_in_context(result.text, suggestion)}")
            advice = styled(_advice(suggestion), bold=not suggestion.doubt)
            say(f"  {advice}: {plain(suggestion.reason)}")
            if example := suggestion.evidence.replacements[0].example:
                say(f"  e.g. {quotation(example)}")


def _check_lines(model: "Model", report: _Report, options: dict[str, Any]) -> None:
    for lines in stdin_lines():
        for fault, texts in groupby(lines, key=text_fault):
            if fault:
                for text in texts:
                    report.refuse(text, fault)
            else:
                for result in model.check_all(texts, **options):
                    report.add(result)


def _in_context(text: str, suggestion: "Suggestion") -> str:
    start, end = suggestion.start, suggestion.end
    before = text[max(start - _CONTEXT_CHARACTERS, 0) : start].rpartition("\n")[2]
    after = text[end : end + _CONTEXT_CHARACTERS].partition("\n")[0]
    found = suggestion.found.replace("\n", " ") or "^ "
    return marked(before + found + after, [(len(before), len(before) + len(found.rstrip()))])


def _advice(suggestion: "Suggestion") -> str:
    words = " or ".join(f'"{each.strip()}"' for each in suggestion.replacements if each)
    advice = f"{'use' if suggestion.found else 'add'} {words}" if words else "leave it out"
    return f"perhaps {advice}" if suggestion.doubt else advice

"""What the commands about usage have in common."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import click

from xgrasp.api.display import cited
from xgrasp.cli.shared.common import marked, notice, plain, say, styled

if TYPE_CHECKING:
    from xgrasp.grasp.results import Citation

CORPUS_NAMES = {"general": "the general corpus", "bitext": "the English side of the bitext"}
_LAST_LATIN = "\u024f"

corpus_option = click.option(
    "--corpus",
    type=click.Choice(list(CORPUS_NAMES)),
    help="The text to read  [default: general, if the model has it]",
)
lang_option = click.option(
    "--lang", metavar="CODE", help="Its language  [default: by the query's script, or en]"
)
where_option = click.option(
    "--where",
    metavar="KEY=VALUE",
    multiple=True,
    help="Read only the records that have it: a value, a|b, 2000..2010 or a glob. Repeatable.",
)
pos_option = click.option(
    "--pos",
    metavar="POS",
    help="noun, verb, adjective, adverb, preposition or particle  [default: the commonest]",
)
relation_option = click.option(
    "--relation", metavar="R", help="Only one relation, such as verb-object or adjective-noun."
)


def page_width() -> int:
    """Return the width to lay text out in."""
    import shutil

    return max(60, shutil.get_terminal_size((100, 24)).columns)


def number(count: float) -> str:
    """Return a count, with a decimal if it is a noun class's small share."""
    return f"{count:,.0f}" if count >= 100 or count == int(count) else f"{count:.1f}"


def counted(count: float, noun: str) -> str:
    """Return "1 hit" or "2 hits"."""
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def found_in(count: float, noun: str, corpus: str, query: str = "") -> str:
    """Return "2 hits in the general corpus"."""
    return f"{counted(count, noun)} in {corpus_name(corpus, query)}"


def corpus_name(corpus: str, query: str = "") -> str:
    """Name the text that the running command read for a query, with its language and --where."""
    options = click.get_current_context().params
    name = CORPUS_NAMES[corpus]
    if lang := _other_language(query):
        name = f"the {lang} side of the bitext" if corpus == "bitext" else f"{name} ({lang})"
    conditions = " and ".join(options.get("where") or ())
    return f"{name}, where {plain(conditions)}" if conditions else name


def hint(missing: str, query: str, corpus: str, remedy: str) -> None:
    """Say that a query found nothing, and what to try."""
    remedy = f"check the spelling, or {remedy}"
    is_foreign = any(character.isalpha() and character > _LAST_LATIN for character in query)
    if is_foreign and not _other_language(query):
        remedy = "the model has no text in that script"
    notice(f"No {missing} for `{query}` in {corpus_name(corpus, query)}; {remedy}.")


def _other_language(query: str) -> str | None:
    """Return the language that --lang names, or that a query is in if it is not the default."""
    from xgrasp.store.snapshot import DEFAULT_LANGUAGE

    context = click.get_current_context()
    language = context.obj.language_of(query) if context.obj else DEFAULT_LANGUAGE
    return context.params.get("lang") or (None if language == DEFAULT_LANGUAGE else language)


def padded(text: str, width: int) -> str:
    """Return text with spaces after it, up to a number of a terminal's columns."""
    return text + " " * (width - columns_of(text))


def columns_of(text: str) -> int:
    """Return how wide a text is on a terminal, where a Chinese character takes two columns."""
    from unicodedata import east_asian_width

    return sum(1 + (east_asian_width(each) in "WF") for each in text)


def quotation(citation: "Citation") -> str:
    """Return a sentence on one line, with its match marked and its origin cited."""
    sentence = " ".join(marked(citation.text, citation.spans).split())
    source = cited(citation.origin) or citation.document
    return sentence + styled(f"  ({source})", dim=True) if source else sentence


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

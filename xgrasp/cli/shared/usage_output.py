"""How query commands word their counts, name the text that they read, and quote it."""

from typing import TYPE_CHECKING

import click

from xgrasp.cli.shared.printing import marked_line, notice, plain, styled
from xgrasp.languages.codes import language_name
from xgrasp.results import cited

if TYPE_CHECKING:
    from xgrasp.grasp.results import Citation

_LAST_LATIN = "\u024f"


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
    name = text_name(corpus, _other_language(query))
    conditions = " and ".join(options.get("where") or ())
    return f"{name}, where {plain(conditions)}" if conditions else name


def text_name(corpus: str, lang: str | None) -> str:
    """Name a text of the model. The language is English unless it is given."""
    name = language_name(lang or "en")
    if corpus == "bitext":
        return f"the {name} side of the bitext"
    return "the general corpus" if name == "English" else f"the general corpus ({name})"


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


def quotation(citation: "Citation") -> str:
    """Return a sentence on one line, with its match marked and its origin cited."""
    sentence = marked_line(citation.text, citation.spans)
    source = cited(citation.origin) or citation.document
    return sentence + styled(f"  ({source})", dim=True) if source else sentence

"""`xgrasp export terms`."""

from typing import Any

import click

from xgrasp.api.terms import MIN_TERM_COUNT, TERM_FORMATS, TOP_TERMS
from xgrasp.cli.shared.answering import open_model
from xgrasp.cli.shared.options import (
    folder_option,
    jobs_option,
    output_option,
    where_option,
)
from xgrasp.cli.shared.printing import notice


@click.command()
@folder_option
@output_option
@click.option(
    "--format",
    type=click.Choice(TERM_FORMATS),
    help="[default: the one in the file's name, else csv]",
)
@click.option("--top", default=TOP_TERMS, show_default=True, help="How many terms; 0 for all.")
@click.option(
    "--min-count",
    default=MIN_TERM_COUNT,
    show_default=True,
    help="The fewest segments that have a term with its translation.",
)
@click.option("--lang", metavar="CODE", help="The terms' language  [default: the model's source]")
@where_option
@jobs_option
def terms(folder: str | None, **options: Any) -> None:
    """Write a glossary, marking inconsistent translations."""
    glossary = open_model(folder).export_terms(**options)
    if not glossary.terms:
        notice("No terms were found; lower --min-count, or align more text.")
        return
    inconsistent = sum(term.inconsistent for term in glossary.terms)
    notice(
        f"Terms: {len(glossary.terms):,}, ranked by {glossary.method}. "
        f"Translated inconsistently: {inconsistent:,}."
    )

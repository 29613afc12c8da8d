"""The subcommands of `xgrasp export` that write what `align` made."""

from collections.abc import Callable
from typing import Any

import click

from xgrasp.api.exports import DIRECTIONS, FORMATS
from xgrasp.cli.shared.common import Command, all_of, folder_option, open_model

output_option = click.option(
    "-o", "--output", metavar="FILE", help="A .gz, .xz or .zst name compresses  [default: stdout]"
)


def _export_options(default_format: str) -> Callable[[Command], Command]:
    return all_of(
        folder_option,
        output_option,
        click.option(
            "--format",
            type=click.Choice(FORMATS),
            help=f"[default: the one in the file's name, else {default_format}]",
        ),
        click.option("--memory", metavar="SIZE", help="The most to use  [default: 4G]"),
    )


@click.command()
@_export_options("moses")
@click.option("--skip-phrases", is_flag=True, help="Add the pairs with gaps, marked … or [X].")
def phrase_table(folder: str | None, **options: Any) -> None:
    """Write the phrase pairs that survived pruning."""
    open_model(folder).export_phrase_table(**options)


@click.command()
@_export_options("moses")
def reordering(folder: str | None, **options: Any) -> None:
    """Write the wbe-msd-bidirectional-fe reordering model."""
    open_model(folder).export_reordering(**options)


@click.command()
@_export_options("moses")
@click.option(
    "--direction",
    type=click.Choice(DIRECTIONS),
    help="Moses's lex.f2e has `t s w(t|s)`, lex.e2f `s t w(s|t)`. Other formats have both  "
    "[default: the one in the file's name, else f2e]",
)
def lexicon(folder: str | None, **options: Any) -> None:
    """Write the word translation probabilities."""
    open_model(folder).export_lexicon(**options)


@click.command()
@_export_options("moses")
def links(folder: str | None, **options: Any) -> None:
    """Write each input pair's i-j links, counted from 0.

    They index the tokens of `export bitext`. A pair that was left out has a blank line.
    """
    open_model(folder).export_links(**options)


@click.command()
@_export_options("tsv")
def bitext(folder: str | None, **options: Any) -> None:
    """Write each input pair's tokens, source TAB target.

    A pair that was left out has a blank line. The moses format escapes the tokens.
    """
    open_model(folder).export_bitext(**options)

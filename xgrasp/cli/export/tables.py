"""The subcommands of `xgrasp export` that write what `align` made."""

from collections.abc import Callable
from typing import Any

import click

from xgrasp.api.exports import BITEXT_FORMATS, DIRECTIONS, FORMATS
from xgrasp.cli.shared.answering import open_model
from xgrasp.cli.shared.options import (
    Command,
    all_of,
    folder_option,
    memory_option,
    output_option,
    where_option,
)

_selection_options = all_of(
    where_option,
    click.option("--min-score", default=0.0, help="Leave out poorer pairs; 0.5 is a fair bar."),
)


def _export_options(formats: tuple[str, ...] = FORMATS) -> Callable[[Command], Command]:
    return all_of(
        folder_option,
        output_option,
        click.option(
            "--format",
            type=click.Choice(formats),
            help=f"[default: the one in the file's name, else {formats[0]}]",
        ),
        memory_option,
    )


@click.command()
@_export_options()
@click.option("--skip-phrases", is_flag=True, help="Add the pairs with gaps, marked … or [X].")
def phrase_table(folder: str | None, **options: Any) -> None:
    """Write the phrase pairs that survived pruning."""
    open_model(folder).export_phrase_table(**options)


@click.command()
@_export_options()
def reordering(folder: str | None, **options: Any) -> None:
    """Write the wbe-msd-bidirectional-fe reordering model."""
    open_model(folder).export_reordering(**options)


@click.command()
@_export_options()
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
@_export_options()
@_selection_options
def links(folder: str | None, **options: Any) -> None:
    """Write each input pair's i-j links, counted from 0.

    They index the tokens of `export bitext`. A pair that was left out has a blank line.
    """
    open_model(folder).export_links(**options)


@click.command()
@_export_options(BITEXT_FORMATS)
@_selection_options
def bitext(folder: str | None, **options: Any) -> None:
    """Write the pairs, as TMX, XLSX, JSON Lines or tokens.

    tsv has the tokens, source TAB target, and a blank line for a pair that was left out; moses
    escapes them. tmx, xlsx and jsonl have the original text, with origins and scores.
    """
    open_model(folder).export_bitext(**options)

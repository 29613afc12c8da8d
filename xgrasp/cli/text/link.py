"""`xgrasp link`."""

from typing import Any

import click

from xgrasp.cli.shared.answering import open_model
from xgrasp.cli.shared.options import encoding_option, folder_option, json_option, output_option
from xgrasp.cli.shared.printing import NoticesOnly


@click.command()
@click.argument("file")
@folder_option
@output_option
@click.option("--pretokenized", is_flag=True, help="Keep the input's space-separated tokens.")
@click.option(
    "--min-score", default=0.0, help="Blank a poorer pair's links, or drop its JSON; from 0 to 1."
)
@click.option("--columns", metavar="SRC,TGT", help="The columns to read, by number or name.")
@click.option("--format", help="The input's format, where it cannot be told.")
@encoding_option
@json_option
def link(file: str, folder: str | None, **options: Any) -> None:
    """Align and score new pairs, without changing the model.

    FILE is a bitext in any format that `align` reads. - reads `source TAB target` or
    `source ||| target`, and answers each line as it comes. Each pair gets a line of i-j links,
    or with --json its tokens, links and score.
    """
    open_model(folder).link_file(file, progress=NoticesOnly(), **options)

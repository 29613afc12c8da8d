"""`xgrasp tokenize`."""

import os

import click

from xgrasp.cli.common import folder_option, open_model
from xgrasp.settings import load_settings
from xgrasp.store.manifest import DEFAULT_FOLDER


@click.command()
@click.argument("file")
@click.option("--lang", metavar="CODE", help="[default: the model's source language]")
@folder_option
@click.option("--escape/--no-escape", default=True, help="Escape as for Moses (the default).")
@click.option("--encoding", help="The file's encoding, where it cannot be told.")
def tokenize(
    file: str, lang: str | None, folder: str | None, escape: bool, encoding: str | None
) -> None:
    """Cut new text into the tokens of the exported table.

    FILE, or - for stdin, has one sentence a line, and so has the output.
    """
    from xgrasp.export.new_text import tokenized
    from xgrasp.export.output import opened
    from xgrasp.export.strings import write_lines
    from xgrasp.readers.opening import read_lines

    # The sample has the default settings, and need not be built for them.
    has_model = folder is not None or os.environ.get("XGRASP_MODEL") or DEFAULT_FOLDER.exists()
    settings = (open_model(folder).settings if has_model else load_settings()).text
    with opened(None) as output:
        for lines in tokenized(
            read_lines(file, encoding), lang or settings.src_lang, settings, escape
        ):
            write_lines(lines, output)

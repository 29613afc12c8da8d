"""`xgrasp tokenize`."""

import click

from xgrasp.cli.shared.answering import open_model
from xgrasp.cli.shared.options import encoding_option, folder_option
from xgrasp.settings import load_settings


@click.command()
@click.argument("file")
@click.option("--lang", metavar="CODE", help="[default: the model's source language]")
@folder_option
@click.option("--escape/--no-escape", default=True, help="Escape as for Moses (the default).")
@encoding_option
def tokenize(
    file: str, lang: str | None, folder: str | None, escape: bool, encoding: str | None
) -> None:
    """Cut new text into the tokens of the exported table.

    FILE, or - for stdin, has one sentence a line, and so has the output.
    """
    from xgrasp.api.opening import chosen_folder
    from xgrasp.export.new_text import tokenized
    from xgrasp.export.output import flushed
    from xgrasp.export.strings import write_lines
    from xgrasp.readers.files.opening import read_lines

    # The sample has the default settings, and need not be built for them.
    is_sample = chosen_folder(folder) is None
    settings = (load_settings() if is_sample else open_model(folder).settings).text
    with flushed() as output:
        for lines in tokenized(
            read_lines(file, encoding), lang or settings.src_lang, settings, escape
        ):
            write_lines(lines, output)

"""`xgrasp annotate`."""

from typing import Any

import click

from xgrasp.cli.shared.options import config_option, encoding_option
from xgrasp.cli.shared.printing import notice, plain, say

annotator_option = click.option(
    "--annotator", metavar="builtin|spacy:MODEL", help="Who tags English  [default: builtin]"
)
language_option = click.option(
    "--lang", metavar="CODE", help="The text's language  [default: English]"
)


@click.command()
@click.argument("file")
@click.option("--pretokenized", is_flag=True, help="Read a sentence a line, split on spaces.")
@click.option(
    "--format",
    type=click.Choice(["text", "jsonl", "conllu"]),
    help="[default: found from the file]",
)
@language_option
@annotator_option
@encoding_option
@config_option
def annotate(file: str, **options: Any) -> None:
    """Tag, lemmatize and chunk text, as CoNLL-U.

    FILE is plain text, JSON Lines with `text`, or CoNLL-U whose tokens are kept;
    - is standard input.
    """
    from xgrasp.api.annotation import annotate_file

    is_empty = True
    for sentence in annotate_file(file, **options):
        say(plain(str(sentence)).removesuffix("\n"))
        is_empty = False
    if is_empty:
        notice("There is no text to annotate.")

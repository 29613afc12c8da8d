"""`xgrasp align-sentences`."""

from typing import Any

import click

from xgrasp.cli.shared.options import all_of, encoding_option, json_option
from xgrasp.cli.shared.printing import NoticesOnly, notice

aligner_options = all_of(
    click.option("-m", "--model", metavar="DIR", help="Also use this model's lexicon."),
    click.option("--src-lang", metavar="CODE", help="[default: the model's, else zh]"),
    click.option("--tgt-lang", metavar="CODE", help="[default: the model's, else en]"),
    click.option("--no-dictionary", is_flag=True, help="Do without the built-in dictionary."),
)


@click.command()
@click.argument("source")
@click.argument("target")
@aligner_options
@click.option("--lines", is_flag=True, help="Take each line for one sentence.")
@click.option(
    "--min-score", type=click.FloatRange(0, 1), help="Keep only pairs that score at least this."
)
@click.option("-o", "--output", default="-", metavar="FILE", help="[default: stdout]")
@click.option(
    "--format",
    type=click.Choice(["tsv", "tmx", "xlsx", "jsonl"]),
    help="[default: by the name of -o, else tsv]",
)
@encoding_option
@json_option
def align_sentences(format: str | None, as_json: bool, **options: Any) -> None:
    """Pair the sentences of a text and its translation.

    SOURCE and TARGET are text, DOCX, PDF, EPUB, HTML, Markdown or subtitles. In a workbook, the
    doubtful rows are coloured; correct them, and give it to `xgrasp align`.
    """
    from xgrasp.api.sentences import align_sentences as run

    if as_json and format not in (None, "jsonl"):
        raise click.UsageError(f"--json and --format {format} ask for two formats")
    groups = run(format="jsonl" if as_json else format, progress=NoticesOnly(), **options).groups
    pairs = [group for group in groups if group.source and group.target]
    notice(
        f"Pairs: {len(pairs):,}, of which {sum(pair.doubtful for pair in pairs):,} doubtful. "
        f"Sentences with no match: {len(groups) - len(pairs):,}."
    )

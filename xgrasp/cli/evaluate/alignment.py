"""`xgrasp eval alignment`."""

from typing import TYPE_CHECKING, Any

import click

from xgrasp.cli.shared.answering import emit, open_model
from xgrasp.cli.shared.options import folder_option, json_option
from xgrasp.cli.shared.printing import assignments, say

if TYPE_CHECKING:
    from xgrasp.evaluate.alignment import AlignmentScore


@click.command()
@click.argument("gold")
@folder_option
@click.option("--links", metavar="FILE", help="Score this file of i-j links, not a model's.")
@click.option(
    "--text",
    metavar="FILE",
    help="The gold pairs' tokens, to find them in the model  [default: the .tsv beside GOLD]",
)
@click.option(
    "--at",
    "end",
    type=click.Choice(["first", "last"]),
    help="Take the gold pairs to be the first or the last lines.",
)
@click.option(
    "--base",
    type=click.IntRange(0, 1),
    help="What GOLD counts tokens from  [default: 0 if any position is 0, else 1]",
)
@json_option
def alignment(
    gold: str,
    folder: str | None,
    links: str | None,
    text: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Score word links against GOLD.

    GOLD has a line of links for each sentence pair. A sure link is written i-j and a possible one
    ipj or i?j, with the source's token first.
    """
    from xgrasp.api.alignment_quality import evaluate_links

    if links is None:
        score = open_model(folder).evaluate_alignment(gold, text=text, **options)
    elif folder or text:
        raise click.UsageError("--links is scored line by line, without --model or --text")
    else:
        score = evaluate_links(links, gold, **options)
    emit(score, _show, as_json)


def _show(score: "AlignmentScore") -> None:
    say(f"AER        {score.aer:.2%}")
    say(f"precision  {score.precision:.2%} of {score.links:,} links")
    say(f"recall     {score.recall:.2%} of {score.sure_links:,} sure links")
    found = "found by their text" if score.matched_by == "text" else f"the {score.matched_by} lines"
    say(f"gold       {score.pairs:,} pairs, {found}, counted from {score.gold_base}")
    if score.missing:
        say(f"           {score.missing:,} were left out of the model, and count as unlinked")
    for section, values in score.settings.items():
        say(f"{section:<11}{assignments(values)}")

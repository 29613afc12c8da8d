"""`xgrasp eval sentences`."""

from typing import TYPE_CHECKING, Any

import click

from xgrasp.cli.shared.answering import emit
from xgrasp.cli.shared.options import json_option
from xgrasp.cli.shared.printing import NoticesOnly, assignments, say
from xgrasp.cli.text.sentences import aligner_options

if TYPE_CHECKING:
    from xgrasp.evaluate.sentences import SentenceScore


@click.command()
@click.argument("gold", nargs=-1, required=True, metavar="GOLD...")
@click.option("--src", "source", metavar="FILE", help="[default: NAME.zh.txt, for NAME.gold]")
@click.option("--tgt", "target", metavar="FILE", help="[default: NAME.en.txt]")
@click.option("--groups", metavar="FILE", help="Score this file of groups, and align nothing.")
@aligner_options
@json_option
def sentences(as_json: bool, **options: Any) -> None:
    """Score the sentence aligner against GOLD.

    GOLD is files, or folders of them.
    GOLD has a line such as [3]:[4, 5] for each group. The numbers are lines of the two texts,
    counted from 0.
    """
    from xgrasp.api.sentences import evaluate_sentences

    emit(evaluate_sentences(progress=NoticesOnly(), **options), _show, as_json)


def _show(score: "SentenceScore") -> None:
    say(f"strict F1  {score.f1:.3f}")
    say(f"precision  {score.precision:.3f} of {score.groups:,} groups")
    say(f"recall     {score.recall:.3f} of {score.gold_groups:,} gold groups with two sides")
    say(f"lax F1     {score.lax_f1:.3f}")
    say(f"documents  {score.documents:,}")
    if score.settings:
        say(f"settings   {assignments(score.settings)}")

"""`xgrasp eval translation`."""

from typing import TYPE_CHECKING

import click

from xgrasp.cli.shared.answering import emit, with_model
from xgrasp.cli.shared.options import json_option
from xgrasp.cli.shared.printing import assignments, plain, say

if TYPE_CHECKING:
    from xgrasp.api.model import Model
    from xgrasp.evaluate.translation import TranslationScores


@click.command()
@click.argument("gold")
@click.option("--misses", is_flag=True, help="List the queries whose first translation is wrong.")
@json_option
@with_model
def translation(model: "Model", gold: str, misses: bool, as_json: bool) -> None:
    """Measure how often translate-query is right.

    A line of GOLD is a query, a tab, and its acceptable translations as lemmas, separated by |.
    """

    def show(scores: "TranslationScores") -> None:
        for miss in scores.misses if misses else ():
            given, wanted = " | ".join(miss.translations), " | ".join(miss.acceptable)
            say(plain(f"{miss.query}\t{given}\t{wanted}"))
        say(f"queries                   {scores.queries:>6,}")
        say(f"answered                  {scores.answered:>6.1%}")
        say(f"first right               {scores.first_right:>6.1%}")
        say(f"right in the first three  {scores.first_three_right:>6.1%}")
        built = scores.settings["alignment"] | scores.settings["phrases"]
        say(assignments({"general_corpus": scores.general_corpus, **built}))

    emit(model.evaluate_translations(gold), show, as_json)

"""`xgrasp eval synonyms`."""

from typing import TYPE_CHECKING, Any

import click

from xgrasp.cli.queries.association import exact_option, method_option, near_option
from xgrasp.cli.shared.answering import emit, with_model
from xgrasp.cli.shared.options import encoding_option, json_option
from xgrasp.cli.shared.printing import assignments, say
from xgrasp.evaluate.results import QuestionsScore, RatingsScore

if TYPE_CHECKING:
    from xgrasp.api.model import Model


@click.command()
@click.argument("gold")
@method_option
@click.option("--context/--no-context", "use_context", default=True, help="Read the sentences.")
@near_option
@exact_option
@encoding_option
@json_option
@with_model
def synonyms(model: "Model", gold: str, as_json: bool, **options: Any) -> None:
    """Score a synonym method against GOLD.

    GOLD has two words and a rating a row, or questions, in the columns problem, answer, others
    (separated by |) and, if wanted, context.
    """
    emit(model.evaluate_synonyms(gold, **options), _show, as_json)


def _show(score: QuestionsScore | RatingsScore) -> None:
    if isinstance(score, QuestionsScore):
        say(f"accuracy  {score.accuracy:.2%} ({score.correct:,} of {score.questions:,} questions)")
        say(f"answered  {score.answered:,}")
    else:
        rho = "undefined" if score.spearman is None else f"{score.spearman:.3f}"
        say(f"Spearman  {rho} ({score.pairs:,} pairs)")
        say(f"scored    {score.scored:,}")
    say(f"method    {score.method}")
    say(f"settings  {assignments(score.settings)}")

"""`xgrasp eval tagger`."""

from typing import TYPE_CHECKING, Any

import click

from xgrasp.cli.shared.answering import emit
from xgrasp.cli.shared.options import config_option, encoding_option, json_option
from xgrasp.cli.shared.printing import plain, say
from xgrasp.cli.text.annotate import annotator_option, language_option

if TYPE_CHECKING:
    from xgrasp.evaluate.tagger import TaggerScore

_CONFUSIONS_SHOWN = 5


@click.command()
@click.argument("gold")
@language_option
@annotator_option
@encoding_option
@config_option
@json_option
def tagger(gold: str, as_json: bool, **options: Any) -> None:
    """Score tags and lemmas against GOLD.

    GOLD is CoNLL-U, with Penn tags in XPOS.
    """
    from xgrasp.api.annotation import evaluate_tagger

    emit(evaluate_tagger(gold, **options), _show, as_json)


def _show(score: "TaggerScore") -> None:
    say(f"tags       {score.tag_accuracy:.2%} of {score.words:,} words")
    say(f"           {score.token_tag_accuracy:.2%} of {score.tokens:,} tokens, with punctuation")
    if score.lemma_accuracy is not None:
        say(f"lemmas     {score.lemma_accuracy:.2%} of words, ignoring case")
    if score.confusions:
        commonest = score.confusions[:_CONFUSIONS_SHOWN]
        errors = (f"{each.gold} as {each.given} {each.count:,}" for each in commonest)
        say(plain(f"errors     {', '.join(errors)}"))
    say(plain(f"annotator  {score.settings['annotator']}"))

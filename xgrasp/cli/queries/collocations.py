"""`xgrasp collocations`."""

from typing import TYPE_CHECKING, Any

import click

from xgrasp.api.display import by_relation
from xgrasp.cli.shared.answering import answer, with_model
from xgrasp.cli.shared.options import (
    corpus_option,
    json_option,
    lang_option,
    pos_option,
    relation_option,
    save_option,
    setting_choices,
    where_option,
)
from xgrasp.cli.shared.printing import columns_of, notice, padded, plain, say, say_list, styled
from xgrasp.cli.shared.usage_output import found_in, hint, quotation
from xgrasp.settings import CollocationSettings

if TYPE_CHECKING:
    from xgrasp.api.model import Model
    from xgrasp.grasp.results import Collocations


@click.command()
@click.argument("word")
@pos_option
@relation_option
@click.option("--top", type=int, help="Collocates for each relation  [default: 8, or 20 of one]")
@click.option(
    "--order",
    type=setting_choices(CollocationSettings, "order"),
    help="The measure to rank by  [default: log_dice]",
)
@click.option("--min-count", type=int, help="Leave out rarer pairs  [default: 2]")
@corpus_option
@lang_option
@where_option
@json_option
@save_option
@with_model
def collocations(model: "Model", word: str, as_json: bool, **options: Any) -> None:
    """Show the words that go with WORD.

    It may be a phrasal verb, such as "carry out".
    Without --relation, this is a sketch of all relations.

    \b
    Relations: verb-object, subject-verb, verb-preposition, phrasal-verb,
    adjective-noun, noun-noun, noun-preposition, adjective-preposition,
    adverb-verb, adverb-adjective; in Chinese also measure-noun, coverb-verb,
    coverb-adjective and subject-adjective. - reads one word a line.
    """
    if options["min_count"] == 1 and model.settings.collocations.min_count > 1:
        notice("Pairs seen once are listed only by a model that was built with `min_count = 1`.")

    def ask(text: str) -> "Collocations":
        found = model.collocations(text, **options)
        if found.count and not found.collocations:
            where = found_in(found.count, "time", found.corpus, found.query)
            notice(f"No collocations: the {found.pos} occurs {where}, but in no pair often enough.")
        elif not found.collocations:
            hint("collocations", found.query, found.corpus, "try `xgrasp patterns`")
        return found

    def show(found: "Collocations") -> None:
        if found.collocations:
            _show_title(found)
            (_show_table if options["relation"] else _show_sketch)(found)

    answer(word, ask, show, as_json, pos=None, collocations=[])


def _show_title(found: "Collocations") -> None:
    where = found_in(found.count, "time", found.corpus, found.query)
    others = "".join(f"; see also --pos {pos}" for pos in found.other_pos)
    say(f"{styled(found.lemma or '', bold=True)} ({found.pos}): {where}{others}")


def _show_sketch(found: "Collocations") -> None:
    for relation, entries in by_relation(found.collocations).items():
        say()
        say(styled(relation, underline=True))
        say_list("  ", (f"{each.phrase} ({each.count:,})" for each in entries))
        say(f"  > {quotation(entries[0].example)}")


def _show_table(found: "Collocations") -> None:
    width = max(columns_of(each.phrase) for each in found.collocations)
    say()
    say(styled(f"{'':{width}}    count  logDice     MI       G²      t  example", dim=True))
    for each in found.collocations:
        say(
            f"{padded(plain(each.phrase), width)} {each.count:8,} "
            f"{each.log_dice:8.2f} {each.mi:6.2f} "
            f"{each.log_likelihood:8.0f} {each.t_score:6.1f}  {quotation(each.example)}"
        )

"""`xgrasp frequencies` and `xgrasp keywords`."""

from typing import TYPE_CHECKING, Any

import click

from xgrasp.cli.shared.answering import emit, with_model
from xgrasp.cli.shared.options import (
    all_of,
    corpus_option,
    json_option,
    lang_option,
    memory_option,
    save_option,
    where_option,
)
from xgrasp.cli.shared.printing import notice, plain, say, say_columns
from xgrasp.cli.shared.usage_output import corpus_name, found_in

if TYPE_CHECKING:
    from xgrasp.api.model import Model
    from xgrasp.grasp.results import Frequencies, Keywords

_list_options = all_of(
    click.option("-n", "--n", type=int, help="Words in an item, from 1 to 6  [default: 1]"),
    click.option(
        "--pos",
        metavar="POS",
        help="A class or tag in an item, or one for each word: noun, 'adj noun', 'verb _ IN'.",
    ),
    click.option("--forms", is_flag=True, help="Count words as they are written, not as lemmas."),
    click.option("--top", type=int, default=50, show_default=True, help="Items; 0 for all."),
    corpus_option,
    lang_option,
    where_option,
    memory_option,
    json_option,
    save_option,
)


@click.command()
@_list_options
@click.option("--tags", is_flag=True, help="Write tags for the words that --pos does not name.")
@click.option("--min-count", type=int, default=1, help="Leave out rarer items.")
@with_model
def frequencies(model: "Model", as_json: bool, **options: Any) -> None:
    """List the commonest words, phrases or patterns.

    \b
    xgrasp frequencies --pos verb --top 500 --save verbs.xlsx
    xgrasp frequencies --n 4 --forms
    xgrasp frequencies --pos 'verb _ _' --tags
    """
    found = model.frequencies(**options)
    if not found.items:
        notice(f"Nothing in {corpus_name(found.corpus)} fits; try a lower --n or another --pos.")
    emit(found, _show_frequencies, as_json)


@click.command()
@_list_options
@click.option("--against", metavar="DIR", help="Another model  [default: the rest of the corpus]")
@click.option("--min-count", type=int, default=2, show_default=True, help="Leave out rarer items.")
@with_model
def keywords(model: "Model", as_json: bool, **options: Any) -> None:
    """List the words that are typical of a part of the text.

    \b
    xgrasp keywords --where genre=science
    xgrasp keywords --pos 'adj noun' --against other-model
    """
    found = model.keywords(**options)
    if not found.items:
        notice("Nothing is clearly commoner here than in the reference; more text may help.")
    reference = plain(options["against"] or "the rest")
    emit(found, lambda each: _show_keywords(each, reference), as_json)


def _show_frequencies(found: "Frequencies") -> None:
    if found.items:
        text = found_in(found.total, "token", found.corpus)
        say(f"{len(found.items):,} of {found.distinct:,} items, from {text}\n")
        rows = (
            (f"{each.count:,}", f"{each.per_million:,.1f}", f"{each.documents:,}", each.text)
            for each in found.items
        )
        say_columns(("count", "per million", "documents", ""), rows)


def _show_keywords(found: "Keywords", reference: str) -> None:
    if found.items:
        text = found_in(found.total, "token", found.corpus)
        say(f"{text}, against {found.reference_total:,} in {reference}\n")
        rows = (
            (f"{each.score:.2f}", *(f"{number:,}" for number in numbers), each.text)
            for each in found.items
            for numbers in [(each.count, each.reference_count, each.documents)]
        )
        say_columns(("score", "count", "reference", "documents", ""), rows)

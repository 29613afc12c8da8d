"""The options that several commands have."""

from collections.abc import Callable
from typing import get_args

import click

Command = Callable[..., None]
SAVE_PATH = "xgrasp.save"
"""The key under which `--save` leaves its file's name in click's `Context.meta`."""

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
config_option = click.option(
    "--config", metavar="NAME|FILE", help="Settings: a TOML file, or a shipped config's name."
)
encoding_option = click.option(
    "--encoding", metavar="NAME", help="The input's encoding  [default: found from its content]"
)
folder_option = click.option(
    "-m",
    "--model",
    "folder",
    metavar="DIR",
    help="The model  [default: $XGRASP_MODEL, else ./xgrasp-model, else the sample]",
)
built_folder_option = click.option(
    "-o", "--output", "-m", "--model", metavar="DIR", help="The model  [default: ./xgrasp-model]"
)
"""A building command also takes the name under which queries are given their model."""
save_option = click.option(
    "--save",
    metavar="FILE",
    expose_value=False,
    callback=lambda context, _, path: context.meta.update({SAVE_PATH: path}),
    help="Write the list to a .csv or .xlsx file, and not to the terminal.",
)
"""For a command that has `with_model`, gives its results to `emit`, and has rows in `api.rows`."""
corpus_option = click.option(
    "--corpus",
    type=click.Choice(["general", "bitext"]),
    help="The text to read  [default: general, if the model has it]",
)
lang_option = click.option(
    "--lang", metavar="CODE", help="The language  [default: by the query's script, or en]"
)
where_option = click.option(
    "--where",
    metavar="KEY=VALUE",
    multiple=True,
    help="Read only the records that have it: a value, a|b, 2000..2010 or a glob. Repeatable.",
)
pos_option = click.option(
    "--pos",
    metavar="POS",
    help="noun, verb, adjective, adverb, preposition or particle  [default: the commonest]",
)
relation_option = click.option(
    "--relation", metavar="R", help="Only one relation, such as verb-object or adjective-noun."
)
output_option = click.option(
    "-o", "--output", metavar="FILE", help="A .gz, .xz or .zst name compresses  [default: stdout]"
)
jobs_option = click.option("--jobs", type=click.IntRange(1), help="Processes  [default: all cores]")
memory_option = click.option(
    "--memory", metavar="SIZE", help="The most to use, in all processes together  [default: 4G]"
)


def all_of(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """Return one decorator that adds several options, in their order."""

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def setting_choices(section: type, key: str) -> "click.Choice[str]":
    """Return the values that a setting allows, as the type of its option."""
    return click.Choice(get_args(section.__annotations__[key]))

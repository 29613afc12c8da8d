"""The options and the output that commands share."""

import functools
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar, get_args

import click

from xgrasp.build.runtime.progress import Progress
from xgrasp.errors import QueryError
from xgrasp.results import to_json

if TYPE_CHECKING:
    from xgrasp.api.model import Model

Result = TypeVar("Result")
Command = Callable[..., None]

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_SAVE_PATH, _SHEET = "xgrasp.save", "xgrasp.sheet"

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
save_option = click.option(
    "--save",
    metavar="FILE",
    expose_value=False,
    callback=lambda context, _, path: context.meta.update({_SAVE_PATH: path}),
    help="Write the list to a .csv or .xlsx file, and not to the terminal.",
)
"""For a command that has `with_model`, gives its results to `emit`, and has rows in `api.rows`."""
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


class NoticesOnly(Progress):
    """Prints notices."""

    def notice(self, message: str) -> None:
        notice(message)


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


def with_model(command: Command) -> Command:
    """Add `-m` and `--config`, and pass the opened model as the first argument."""

    @folder_option
    @config_option
    @functools.wraps(command)
    def opened(folder: str | None, config: str | None, **arguments: Any) -> None:
        click.get_current_context().obj = model = open_model(folder, config)
        with _saving(model):
            command(model, **arguments)

    return opened


@contextmanager
def _saving(model: "Model") -> Iterator[None]:
    """Write what is emitted meanwhile to the file of `--save`, if there is one."""
    context = click.get_current_context()
    if not (path := context.meta.get(_SAVE_PATH)):
        yield
        return
    from xgrasp.cli.shared.saving import Sheet

    def save() -> None:
        if (rows := sheet.save(context.info_name or "list")) is not None:
            notice(f"Saved {rows:,} row{'s' * (rows != 1)} to {path}.")

    context.meta[_SHEET] = sheet = Sheet(model, path)
    try:
        yield
    except click.exceptions.Exit:
        save()  # Some lines of stdin were refused, and the others answered.
        raise
    save()


def open_model(folder: str | None, config: str | None = None) -> "Model":
    """Open the model that a query command reads, saying so if it is the sample."""
    from xgrasp.api.opening import open_model as open_folder

    return open_folder(folder, config=config, progress=NoticesOnly())


def answer(
    query: str,
    ask: Callable[[str], Result],
    show: Callable[[Result], None],
    as_json: bool,
    /,
    **nothing: object,
) -> None:
    """Answer a query, or for `-` each line of stdin with one object each.

    `ask` may give a `notice` when it finds nothing. So that answers keep in step with lines, one
    that it refuses gets an object with the keys of `nothing`, and unless it is blank an `error`.
    """
    if query != "-":
        emit(ask(query), show, as_json)
        return
    failed = False
    for number, line in enumerate(_stdin_lines(), 1):
        try:
            emit(ask(line), show, as_json, encodable(line))
        except QueryError as error:
            refusal = {"query": encodable(line), **nothing}
            if line.strip():
                failed = True
                refusal |= error_keys(error)
                notice(f"Error: line {number}: {error}")
            if as_json:
                say_json(refusal)
    if failed:
        raise click.exceptions.Exit(2)


def error_keys(error: QueryError) -> dict[str, object]:
    """Return the keys that mark the JSON object of a refused line."""
    return {"error": str(error), "code": error.code, "parameters": error.parameters}


def emit(
    result: Result, show: Callable[[Result], None], as_json: bool, line: str | None = None
) -> None:
    """Print a result as JSON or for people, or save it. `line` is its query, if one of several."""
    if sheet := click.get_current_context().meta.get(_SHEET):
        sheet.add(result, line)
    if as_json or not sheet:
        (say_json if as_json else show)(result)


def say_json(result: object) -> None:
    """Print a result as one line of JSON."""
    say(to_json(result))


def say(line: str = "") -> None:
    """Print a line of a result. Pass a corpus's or a user's text through `plain` or `styled`."""
    click.echo(line)


def notice(message: str) -> None:
    """Tell the user something that is not the result."""
    click.echo(plain(message), err=True)


@functools.cache
def notice_once(message: str) -> None:
    """Give a notice that would be the same for each of many queries."""
    notice(message)


def assignments(settings: Mapping[str, object]) -> str:
    """Return settings as `key=value, key=value`."""
    return plain(", ".join(f"{key}={value}" for key, value in settings.items()))


def encodable(line: str) -> str:
    """Return a line of stdin with `?` for each byte that was not UTF-8."""
    return line.encode(errors="replace").decode()


def plain(text: str) -> str:
    """Return text without the control characters that a terminal would obey."""
    return _CONTROLS.sub(" ", text)


def styled(text: str, **style: Any) -> str:
    """Return text in a `click.style`, if stdout is a terminal that wants colour."""
    return click.style(plain(text), **style) if use_colour() else plain(text)


def marked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """Return text with its ascending spans in colour, or else in [brackets]."""
    pieces, done = [], 0
    for start, end in spans:
        match = styled(text[start:end], bold=True, fg="yellow")
        pieces += [plain(text[done:start]), match if use_colour() else f"[{match}]"]
        done = end
    return "".join(pieces) + plain(text[done:])


def use_colour() -> bool:
    """Say whether stdout is a terminal and `NO_COLOR` is unset."""
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR")


def _stdin_lines() -> Iterator[str]:
    for line in sys.stdin.buffer:
        yield line.decode("utf-8-sig", errors="surrogateescape").rstrip("\r\n")

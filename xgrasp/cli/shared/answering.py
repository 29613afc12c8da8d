"""Opening the model of a query command, and answering one query or each line of stdin."""

import functools
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import TYPE_CHECKING, Any, TypeVar, cast

import click

from xgrasp.cli.shared.options import SAVE_PATH, Command, config_option, folder_option
from xgrasp.cli.shared.printing import NoticesOnly, notice, say_json
from xgrasp.errors import QueryError

if TYPE_CHECKING:
    from io import BufferedReader

    from xgrasp.api.model import Model

Result = TypeVar("Result")

_SHEET = "xgrasp.sheet"
_BYTES_AT_ONCE = 1 << 16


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
    if not (path := context.meta.get(SAVE_PATH)):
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
    for number, line in enumerate(chain.from_iterable(stdin_lines()), 1):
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


def encodable(line: str) -> str:
    """Return a line of stdin with `?` for each byte that was not UTF-8."""
    return line.encode(errors="replace").decode()


def stdin_lines() -> Iterator[list[str]]:
    """Yield the lines that have arrived, so that a pipe is fast and a typed line is answered."""
    unfinished: list[bytes] = []
    stdin = cast("BufferedReader", sys.stdin.buffer)
    while block := stdin.read1(_BYTES_AT_ONCE):
        whole, line_end, rest = block.rpartition(b"\n")
        if line_end:
            yield _decoded(b"".join([*unfinished, whole]))
            unfinished.clear()
        unfinished.append(rest)
    if last := b"".join(unfinished):
        yield _decoded(last)


def _decoded(lines: bytes) -> list[str]:
    return [line.decode("utf-8-sig", "surrogateescape").rstrip("\r") for line in lines.split(b"\n")]

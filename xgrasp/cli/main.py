"""The `xgrasp` command, which imports a subcommand's module only when it is run."""

import gc
import signal
import sys
from importlib import import_module
from types import FrameType
from typing import Any

import click

from xgrasp import __version__
from xgrasp.cli.common import notice
from xgrasp.errors import UsageError, XgraspError

_OBJECTS_BETWEEN_COLLECTIONS = 100_000
"""More than a query's imports make, none of which are garbage."""
_MODULES = {
    "translate-query": "translate",
    "patterns": "patterns",
    "collocations": "collocations",
    "search": "search",
    "compare": "compare",
    "check": "check",
    "synonym": "association",
    "similar": "association",
    "hits": "association",
    "serve": "serve",
    "fetch": "fetch",
    "align": "building",
    "index": "building",
    "info": "info",
    "export": "export",
    "tokenize": "tokenize",
    "annotate": "annotate",
    "eval": "evaluate",
}


class LazyGroup(click.Group):
    """Finds the command `a-b` as `a_b` in its module of `xgrasp.cli`."""

    def __init__(self, *arguments: Any, modules: dict[str, str], **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._modules = modules

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._modules)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._modules:
            return None
        module = import_module(f"xgrasp.cli.{self._modules[cmd_name]}")
        command: click.Command = getattr(module, cmd_name.replace("-", "_"))
        return command


@click.group(
    cls=LazyGroup, modules=_MODULES, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(__version__, prog_name="xgrasp")
@click.option("--debug", is_flag=True, expose_value=False, help="Show a traceback on an error.")
def cli() -> None:
    """Translations, usage patterns and phrase tables from parallel text.

    Try `xgrasp translate-query 扮演角色`, which works with no data of your own.
    """


def main() -> None:
    """Run the command line, turning errors into one line and an exit status."""
    arguments = sys.argv[1:]
    # --debug is taken anywhere among the options, so that it can be added to a failed command.
    options_end = arguments.index("--") if "--" in arguments else len(arguments)
    debug = "--debug" in arguments[:options_end]
    if debug:
        arguments.remove("--debug")
    signal.signal(signal.SIGTERM, _unwind)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        cli(arguments, prog_name="xgrasp")
    except Exception as error:
        if debug:
            raise
        notice(f"Error: {_described(error)}")
        sys.exit(2 if isinstance(error, UsageError) else 1)
    finally:
        gc.freeze()  # Or the interpreter searches all modules for cycles as it exits.


def _described(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    if isinstance(error, XgraspError | OSError):
        return str(error)
    return f"{error!r}; --debug shows where"


def _unwind(number: int, frame: FrameType | None) -> None:
    """Leave through every `finally`, so that children and scratch files go too."""
    sys.exit(128 + number)

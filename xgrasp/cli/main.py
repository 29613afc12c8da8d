"""The `xgrasp` command: its subcommands, and how it ends."""

import gc
import io
import os
import signal
import sys
from types import FrameType
from typing import Any, NoReturn

import click

from xgrasp import __version__
from xgrasp.cli.groups import LazyGroup
from xgrasp.cli.shared.printing import notice
from xgrasp.errors import UsageError, XgraspError
from xgrasp.system import is_closed_pipe

_SIGPIPE = 13
"""Windows has no name for it."""
_OBJECTS_BETWEEN_COLLECTIONS = 100_000
"""More than a query's imports make, none of which are garbage."""
_MISPLACED = ". A model is named with -m DIR, and words that belong together go in quotes."
_MODULES = {
    "translate-query": "queries.translate",
    "patterns": "queries.patterns",
    "collocations": "queries.collocations",
    "search": "queries.search",
    "concordance": "queries.memory",
    "match": "queries.memory",
    "compare": "queries.compare",
    "frequencies": "queries.lists",
    "keywords": "queries.lists",
    "check": "queries.check",
    "synonym": "queries.association",
    "similar": "queries.association",
    "hits": "queries.association",
    "serve": "serve",
    "quickstart": "models.quickstart",
    "fetch": "models.fetch",
    "align": "models.building",
    "index": "models.building",
    "remove": "models.building",
    "upgrade": "models.building",
    "info": "models.info",
    "export": "export.group",
    "link": "text.link",
    "align-sentences": "text.sentences",
    "tokenize": "text.tokenize",
    "annotate": "text.annotate",
    "eval": "evaluate.group",
}


class _Program(LazyGroup):
    """Ends as shells expect on Ctrl-C and on a closed pipe, for both of which click gives 1."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            if error.message.startswith("Got unexpected extra argument"):
                raise click.UsageError(error.message + _MISPLACED, error.ctx) from error
            raise
        except KeyboardInterrupt:
            notice("\nAborted!")
            _exit_by(signal.SIGINT)
        except OSError as error:
            if not is_closed_pipe(error):
                raise
            # Or Python complains of what it cannot flush as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            _exit_by(_SIGPIPE)


@click.group(
    cls=_Program,
    modules=_MODULES,
    advice="`xgrasp translate-query WORDS` looks words up, and `xgrasp help` lists the commands.",
    context_settings={"help_option_names": ["-h", "--help"]},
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
    signal.signal(signal.SIGTERM, _exit_by)
    _set_up_output()
    # BLAS's threads only spin: queries multiply small matrices, and builds have their own jobs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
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


def _set_up_output() -> None:
    """Give files and pipes the same bytes on any system, and a terminal as much as it can show."""
    for stream, errors in ((sys.stdout, "surrogateescape"), (sys.stderr, "backslashreplace")):
        if not isinstance(stream, io.TextIOWrapper):
            continue
        if stream.isatty():
            stream.reconfigure(errors="replace")
        else:
            stream.reconfigure(encoding="utf-8", errors=errors, newline="\n")


def _described(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    if isinstance(error, XgraspError | OSError):
        return str(error)
    return f"{error!r}; `xgrasp info --verify` checks for a damaged model, and --debug shows where"


def _exit_by(number: int, frame: FrameType | None = None) -> NoReturn:
    """Exit with a signal's status, through every `finally`, so that children and scratch go too."""
    sys.exit(128 + number)

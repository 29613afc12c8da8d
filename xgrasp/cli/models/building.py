"""`xgrasp align`, `index`, `remove` and `upgrade`."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

import click

from xgrasp.cli.models.info import bitext_lines, corpus_lines
from xgrasp.cli.shared.options import (
    all_of,
    built_folder_option,
    config_option,
    encoding_option,
    jobs_option,
    json_option,
    memory_option,
    setting_choices,
)
from xgrasp.cli.shared.printing import notice, say_json
from xgrasp.cli.shared.progress import build_progress
from xgrasp.languages.codes import language_code
from xgrasp.results import to_dict
from xgrasp.settings import AlignmentSettings, PhraseSettings
from xgrasp.store.snapshot import DEFAULT_LANGUAGE
from xgrasp.system import expanded, quoted

if TYPE_CHECKING:
    from xgrasp.api.building import Built

_LEFT_OUT_SHOWN = 3
_running_options = all_of(
    jobs_option,
    memory_option,
    click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster."),
    json_option,
)
_shared_options = all_of(
    click.option("--format", help="The inputs' format, where it cannot be told."),
    encoding_option,
    click.option(
        "--set", "fields", multiple=True, metavar="KEY=VALUE", help="Give every record a field."
    ),
    built_folder_option,
    click.option("--add", is_flag=True, help="Keep the model's inputs, and replace changed ones."),
    click.option("--force", is_flag=True, help="Drop the model's inputs that are not named."),
    config_option,
    _running_options,
)
_changing_options = all_of(built_folder_option, _running_options)


def _number_or_name(text: str) -> str | float:
    with suppress(ValueError):
        return float(text)
    if text not in ("a+e", "a-e", "none"):
        raise ValueError(f"{text!r} is not a+e, a-e, none or a number")
    return text


@click.command()
@click.argument("inputs", nargs=-1, metavar="INPUT...")
@click.option("--src", metavar="FILE", help="A document, or source sentences one a line.")
@click.option("--tgt", metavar="FILE", help="Its translation.")
@click.option("--documents", is_flag=True, help="Align the sentences of running text first.")
@click.option("--columns", metavar="SRC,TGT", help="The columns to read, by number or name.")
@click.option("--src-lang", metavar="CODE", help="[default: as in the files' names, else zh]")
@click.option("--tgt-lang", metavar="CODE", help="[default: as in the files' names, else en]")
@click.option("--pretokenized", is_flag=True, help="Keep the input's space-separated tokens.")
@click.option("--links", metavar="FILE", help="Use these i-j links in place of running eflomal.")
@click.option(
    "--symmetrize",
    type=setting_choices(AlignmentSettings, "symmetrize"),
    help="How the two directions' links are combined  [default: grow-diag-final]",
)
@click.option("--max-phrase-length", type=int, help="[default: 7]")
@click.option("--prune", type=_number_or_name, metavar="a+e|a-e|none|N", help="[default: a+e]")
@click.option("--top", type=int, help="Translations kept for a phrase; 0 keeps all  [default: 30]")
@click.option(
    "--smoothing", type=setting_choices(PhraseSettings, "smoothing"), help="[default: none]"
)
@click.option("--dictionary", metavar="FILE", help="A glossary that guides the alignment.")
@click.option("--no-dictionary", is_flag=True, help="Do without CC-CEDICT.")
@_shared_options
def align(inputs: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Build a model's bilingual half from parallel text.

    An INPUT is a table (TSV, CSV, XLSX), a translation memory (TMX, XLIFF, PO), JSON, an OPUS zip,
    a folder of those, or - for stdin. Files may be compressed. Documents (DOCX, PDF, EPUB, HTML,
    Markdown, subtitles) come with a twin or have both languages; plain text needs --documents.
    """
    from xgrasp.api.building import align as build

    with build_progress() as progress:
        built = build(expanded(inputs), progress=progress, **options)
    info = built.model.info()
    lines = list(bitext_lines(info))
    for pair in islice(built.model.skipped(), _LEFT_OUT_SHOWN):
        place = f"{pair.file}, {_unit_of(pair.file)} {pair.line}"
        lines.append(f"Left out {place}: {pair.reason.replace('_', ' ')}")
    if sum(info.skipped.values()) > _LEFT_OUT_SHOWN:
        lines.append(f"`xgrasp info --skipped -m {quoted(built.model.path)}` lists the rest.")
    _report(built, lines, as_json)


@click.command()
@click.argument("inputs", nargs=-1, required=True, metavar="INPUT...")
@click.option("--lang", metavar="CODE", default=DEFAULT_LANGUAGE, show_default=True)
@click.option("--pretokenized", is_flag=True, help="Keep the input's space-separated tokens.")
@click.option("--columns", help="A vertical file's, as word,tag,lemma; or JSON's TEXT,NAME keys.")
@click.option("--annotator", metavar="NAME", help="builtin (the default), or spacy:MODEL.")
@click.option("--vectors/--no-vectors", default=None, help="Build word vectors (the default).")
@_shared_options
def index(inputs: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Build a model's general corpus of a language.

    An INPUT is text, a document (DOCX, PDF, EPUB, HTML), a table, JSON Lines, an annotated corpus
    (CoNLL-U, vertical, GENIA, BNC XML), a folder of those, or - for stdin. Files may be compressed.
    """
    from xgrasp.api.building import index_corpus

    with build_progress() as progress:
        built = index_corpus(expanded(inputs), progress=progress, **options)
    [half] = (
        each for each in built.model.info().halves if each.name == language_code(options["lang"])
    )
    _report(built, corpus_lines(half), as_json)


@click.command()
@click.argument("inputs", nargs=-1, required=True, metavar="INPUT...")
@click.option("--from", "half", metavar="bitext|CODE", help="Only from this half.")
@_changing_options
def remove(as_json: bool, **options: Any) -> None:
    """Take inputs out of a model, with all their text.

    An INPUT is a name that `xgrasp info` lists, a glob of names, or the path of a file or folder
    that was added. No other input's file is needed.
    """
    from xgrasp.api.building import remove_inputs

    with build_progress() as progress:
        removed = remove_inputs(progress=progress, **options)
    if as_json:
        say_json({"removed": removed})


@click.command()
@_changing_options
def upgrade(as_json: bool, **options: Any) -> None:
    """Give an older model what new features need."""
    from xgrasp.api.building import upgrade as run

    with build_progress() as progress:
        built = run(progress=progress, **options)
    if as_json:
        say_json(to_dict(built.model.info()))


def _unit_of(name: str) -> str:
    """Return what a place in a file is counted in."""
    from xgrasp.readers.documents.formats import BINARY, FORMAT_OF_SUFFIX

    return "paragraph" if FORMAT_OF_SUFFIX.get(PurePath(name).suffix.lower()) in BINARY else "line"


def _report(built: "Built", lines: Iterable[str], as_json: bool) -> None:
    notice("\n".join(["", *lines, f"Built {built.model.path} in {built.seconds:.1f} s."]))
    if as_json:
        times = {"seconds": built.seconds, "stage_seconds": built.stage_seconds}
        say_json(to_dict(built.model.info()) | times)

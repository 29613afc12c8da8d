"""`xgrasp info`."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import click

from xgrasp.cli.shared.answering import emit, with_model
from xgrasp.cli.shared.options import json_option
from xgrasp.cli.shared.printing import assignments, notice, plain, say
from xgrasp.languages.codes import language_name

if TYPE_CHECKING:
    from xgrasp.api.info import HalfInfo, Info
    from xgrasp.api.model import Model
    from xgrasp.store.left_out import LeftOut

_INPUTS_SHOWN = 20
_VALUES_SHOWN, _VALUE_WIDTH = 5, 24


@click.command()
@click.option("--verify", is_flag=True, help="Check every file against its digest.")
@click.option("--skipped", is_flag=True, help="List what was left out: file, line and reason.")
@click.option("--inputs", "all_inputs", is_flag=True, help="List every input, however many.")
@json_option
@with_model
def info(model: "Model", verify: bool, skipped: bool, all_inputs: bool, as_json: bool) -> None:
    """Show what a model holds."""
    if verify:
        model.verify()
        notice("Every file matches its digest.")
    if skipped:
        for half in model.info().halves:
            for record in model.skipped(half.name):
                emit(record, _show_left_out, as_json)
    else:
        emit(model.info(), partial(_show, most=None if all_inputs else _INPUTS_SHOWN), as_json)


def bitext_lines(info: "Info") -> Iterator[str]:
    """Describe the bilingual half."""
    source, target = (language_name(info.settings["text"][key]) for key in ("src_lang", "tgt_lang"))
    yield f"{source} to {target}"
    yield _row("Pairs read", info.pairs + sum(info.skipped.values()))
    yield from _left_out_rows(info.skipped)
    yield _row("Pairs kept", info.pairs)
    if info.split:
        yield _row("  split into shorter ones", info.split)
    if info.duplicates:
        yield _row("  duplicates, counted once", info.duplicates)
    if info.aligner == "warm start":
        yield "Words aligned without eflomal"
    yield _row("Phrase pairs", info.phrase_pairs, info.phrase_pairs_extracted)
    yield _row("Skip-phrase pairs", info.skip_pairs, info.skip_pairs_extracted)


def corpus_lines(corpus: "HalfInfo") -> Iterator[str]:
    """Describe a general corpus."""
    yield _row("Documents", corpus.documents)
    yield from _left_out_rows(corpus.skipped)
    yield _row("Sentences", corpus.sentences)
    yield _row("Tokens", corpus.tokens)


def _row(label: str, count: int, before_pruning: int | None = None) -> str:
    note = "" if before_pruning is None else f"  of {before_pruning:,} before pruning"
    return f"{label:<30}{count:>11,}{note}"


def _left_out_rows(counts: dict[str, int]) -> Iterator[str]:
    for reason, count in counts.items():
        yield _row(f"  left out: {reason.replace('_', ' ')}", count)


def _input_lines(half: "HalfInfo", most: int | None) -> Iterator[str]:
    yield "Inputs"
    for each in half.inputs[:most]:
        name = f"  {each.input}"
        line = name if each.records is None else _row(name, each.records)
        yield " ".join([line, *(f" {key}={value}" for key, value in each.fields.items())])
    if most is not None and len(half.inputs) > most:
        yield f"  and {len(half.inputs) - most:,} more, which --inputs lists"
    if half.fields is None:
        yield "It has no origins or fields yet; `xgrasp upgrade -o MODEL` adds origins."
    elif half.fields:
        yield "Fields"
    for field in half.fields or ():
        values = [
            " ".join(value[:_VALUE_WIDTH].split()) + "…" * (len(value) > _VALUE_WIDTH)
            for value in field.values[:_VALUES_SHOWN]
        ]
        more = f" and {field.distinct - len(values):,} more" * (field.distinct > len(values))
        yield f"  {field.key}: {', '.join(values)}{more}"


def _show(info: "Info", most: int | None) -> None:
    say(plain(f"{info.path} (format {info.format_version})"))
    for half in info.halves:
        is_bitext = half.name == "bitext"
        say("\nBitext" if is_bitext else f"\nCorpus ({half.name})")
        sizes = bitext_lines(info) if is_bitext else corpus_lines(half)
        say(plain("\n".join([*sizes, *_input_lines(half, most)])))
    if info.corpus == "bitext":
        say(f"\nNo general corpus: the bitext's {info.tokens:,} English tokens serve as one.")
    say("\nSettings")
    for section, values in info.settings.items():
        say(f"  {section}: {assignments(values)}")


def _show_left_out(record: "LeftOut") -> None:
    place = f"{record.file}:{record.line}" if record.line else record.file
    say(plain(f"{place}: {record.reason}"))

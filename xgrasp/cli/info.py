"""`xgrasp info`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from xgrasp.cli.common import assignments, emit, json_option, notice, plain, say, with_model

if TYPE_CHECKING:
    from xgrasp.api.info import Info
    from xgrasp.api.model import Model
    from xgrasp.store.left_out import LeftOut


@click.command()
@click.option("--verify", is_flag=True, help="Check every file against its digest.")
@click.option("--skipped", is_flag=True, help="List the pairs left out: file, line and reason.")
@json_option
@with_model
def info(model: "Model", verify: bool, skipped: bool, as_json: bool) -> None:
    """Show what a model holds."""
    if verify:
        model.verify()
        notice("Every file matches its digest.")
    if skipped:
        for pair in model.skipped():
            emit(pair, _show_left_out, as_json)
    else:
        emit(model.info(), _show, as_json)


def bitext_lines(info: "Info") -> Iterator[str]:
    """Describe the bilingual half."""
    yield _row("Pairs read", info.pairs + sum(info.skipped.values()))
    yield from _left_out_rows(info.skipped)
    yield _row("Pairs kept", info.pairs)
    if info.split:
        yield _row("  split into shorter ones", info.split)
    if info.duplicates:
        yield _row("  duplicates, counted once", info.duplicates)
    yield _row("Phrase pairs", info.phrase_pairs, info.phrase_pairs_extracted)
    yield _row("Skip-phrase pairs", info.skip_pairs, info.skip_pairs_extracted)


def corpus_lines(info: "Info") -> Iterator[str]:
    """Describe the general corpus."""
    yield _row("Documents", info.documents)
    yield from _left_out_rows(info.corpus_skipped)
    yield _row("Sentences", info.sentences)
    yield _row("Tokens", info.tokens)


def _row(label: str, count: int, before_pruning: int | None = None) -> str:
    note = "" if before_pruning is None else f"  of {before_pruning:,} before pruning"
    return f"{label:<30}{count:>11,}{note}"


def _left_out_rows(counts: dict[str, int]) -> Iterator[str]:
    for reason, count in counts.items():
        yield _row(f"  left out: {reason.replace('_', ' ')}", count)


def _show(info: "Info") -> None:
    say(plain(f"{info.path} (format {info.format_version})"))
    for half, describe in (("bitext", bitext_lines), ("corpus", corpus_lines)):
        if names := info.inputs.get(half):
            more = f" and {len(names) - 1:,} more" if len(names) > 1 else ""
            say(plain(f"\n{half.capitalize()}: {names[0]}{more}"))
            say(plain("\n".join(describe(info))))
    if info.corpus == "bitext":
        say(f"\nNo general corpus: the bitext's {info.tokens:,} English tokens serve as one.")
    say("\nSettings")
    for section, values in info.settings.items():
        say(f"  {section}: {assignments(values)}")


def _show_left_out(pair: "LeftOut") -> None:
    say(plain(f"{pair.file}:{pair.line}: {pair.reason}"))

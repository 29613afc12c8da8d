"""Time and memory of `align`, `export` and `index` on generated corpora, at a tenth and in full.

python benchmarks/scale.py MODEL SCRATCH --pairs 10000000 --words 500000000 --memory 8G
"""

import shutil
from pathlib import Path

import click
from growing_text import write_documents, write_pairs
from measuring import XGRASP, measure

from xgrasp.store.snapshot import Snapshot

_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command(help=__doc__)
@click.argument("model", type=_FOLDER)
@click.argument("scratch", type=_FOLDER)
@click.option("--pairs", default=0, help="Generate so many pairs from the model's bitext.")
@click.option("--words", default=0, help="Generate so many words from its general corpus.")
@click.option("--memory", default="8G")
def main(model: Path, scratch: Path, pairs: int, words: int, memory: str) -> None:
    seed = Snapshot(model)
    scratch.mkdir(parents=True, exist_ok=True)
    for command, size, trial in (("align", pairs, _align), ("index", words, _index)):
        if size:
            tenth, whole = (trial(seed, part, scratch, memory) for part in (size // 10, size))
            click.echo(f"{command}: a token takes {whole / tenth:.2f} of its time at a tenth\n")


def _align(seed: Snapshot, pairs: int, scratch: Path, memory: str) -> float:
    text, model = scratch / f"{pairs}.tsv", scratch / f"{pairs}-pairs"
    write_pairs(seed.require_bitext(), pairs, text)
    seconds = _build("align", text, model, memory)
    table = scratch / "phrase-table"
    exported = measure([*XGRASP, "export", "phrase-table", "-m", model, "-o", table])
    click.echo(f"export phrase-table: {exported}")
    table.unlink()
    bitext = Snapshot(model).require_bitext()
    click.echo(f"{len(bitext.source.forms):,} and {len(bitext.target.forms):,} distinct forms")
    return seconds / (bitext.source.token_count + bitext.target.token_count)


def _index(seed: Snapshot, words: int, scratch: Path, memory: str) -> float:
    text, model = scratch / f"{words}.jsonl", scratch / f"{words}-words"
    write_documents(seed.require_english().tokens, words, text)
    seconds = _build("index", text, model, memory)
    tokens = Snapshot(model).require_english().tokens
    click.echo(f"{len(tokens.forms):,} distinct forms")
    return seconds / tokens.token_count


def _build(command: str, text: Path, model: Path, memory: str) -> float:
    shutil.rmtree(model, ignore_errors=True)
    built = measure([*XGRASP, command, text, "-o", model, "--memory", memory])
    click.echo(f"{command} {text.name}: {built}")
    return built.seconds


if __name__ == "__main__":
    main()

"""Time and memory of `align`, `export` and `index` on generated corpora, at a tenth and in full.

python benchmarks/scale.py MODEL SCRATCH --pairs 10000000 --words 500000000 --memory 8G

Each model is then asked every kind of query, warm and cold. Either size may be left out. The inputs
stay in SCRATCH for the next run; the models are deleted.
"""

import math
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import click
from corner_figures import Plan
from corner_queries import QUERY_COLUMNS, time_queries
from corners import QUERY_LEGEND, show_table
from growing_text import write_documents, write_pairs
from measuring import XGRASP, Measurement, folder_bytes, measure

from xgrasp.store.snapshot import Snapshot
from xgrasp.store.writing import replacing

_FOLDER = click.Path(file_okay=False, path_type=Path)


class Trial(NamedTuple):
    """A build at one size."""

    cost: Measurement
    tokens: int
    distinct: dict[str, int]


@click.command(help=__doc__)
@click.argument("model", type=_FOLDER)
@click.argument("scratch", type=_FOLDER)
@click.option("--pairs", default=0, help="Generate so many pairs from the model's bitext.")
@click.option("--words", default=0, help="Generate so many words from its general corpus.")
@click.option("--memory", default="8G")
def main(model: Path, scratch: Path, pairs: int, words: int, memory: str) -> None:
    seed = Snapshot(model)
    scratch.mkdir(parents=True, exist_ok=True)
    if pairs:
        write = partial(write_pairs, seed.require_bitext())
        texts = [_generated(write, size, scratch / f"{size}.tsv") for size in (pairs // 10, pairs)]
        _compare("align", *(_align(text, memory) for text in texts))
    if words:
        write = partial(write_documents, seed.require_english().tokens)
        texts = [
            _generated(write, size, scratch / f"{size}.jsonl") for size in (words // 10, words)
        ]
        _compare("index", *(_index(text, memory) for text in texts))


def _generated(write: Callable[[int, Path], None], size: int, path: Path) -> Path:
    if not path.exists():
        with replacing(path) as partial_file:
            write(size, partial_file)
    return path


def _align(text: Path, memory: str) -> Trial:
    with tempfile.TemporaryDirectory(dir=text.parent) as model:
        cost = _build("align", text, model, memory)
        export = ["export", "phrase-table", "-m", model, "-o", "/dev/null", "--memory", memory]
        click.echo(f"export phrase-table: {measure([*XGRASP, *export])}")
        bitext = Snapshot(Path(model)).require_bitext()
        facts = bitext.parts["tokens"].facts | bitext.parts["tables"].facts
        click.echo(f"{facts['duplicates'] / facts['pairs']:.2%} of the pairs are duplicates")
        distinct = {
            "source forms": len(bitext.source.forms),
            "target forms": len(bitext.target.forms),
            "phrase pairs before pruning": facts["phrase_pairs_extracted"],
            "phrase pairs after pruning": facts["phrase_pairs"],
        }
        return Trial(cost, bitext.source.token_count + bitext.target.token_count, distinct)


def _index(text: Path, memory: str) -> Trial:
    with tempfile.TemporaryDirectory(dir=text.parent) as model:
        cost = _build("index", text, model, memory)
        corpus = Snapshot(Path(model)).require_english()
        related = sum(len(corpus.parts["collocations"][name]) for name in ("keys", "single_keys"))
        distinct = {"forms": len(corpus.tokens.forms), "pairs of related lemmas": related}
        return Trial(cost, corpus.tokens.token_count, distinct)


def _build(command: str, text: Path, model: str, memory: str) -> Measurement:
    cost = measure([*XGRASP, command, text, "-o", model, "--memory", memory])
    click.echo(f"{command} {text.name}: {cost}; {folder_bytes(Path(model)) / 2**30:.1f} GB on disk")
    rows = time_queries(Path(model), Plan(time.perf_counter, only="").quick())
    show_table(QUERY_LEGEND, QUERY_COLUMNS, [(text.name, row) for row in rows])
    return cost


def _compare(command: str, tenth: Trial, whole: Trial) -> None:
    growth = whole.tokens / tenth.tokens
    wall = whole.cost.seconds / tenth.cost.seconds / growth
    cpu = whole.cost.cpu_seconds / tenth.cost.cpu_seconds / growth
    click.echo(f"{command}: a token takes {wall:.2f} of its time at a tenth, {cpu:.2f} of its CPU")
    for name, count in whole.distinct.items():
        exponent = math.log(count / tenth.distinct[name], growth)
        click.echo(f"  {name}: {tenth.distinct[name]:,} to {count:,}, exponent {exponent:.2f}")


if __name__ == "__main__":
    main()

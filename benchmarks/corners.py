"""Time every feature, reader and exporter, and list the worst gaps to their targets first.

    python benchmarks/corners.py [MODEL...] [--quick] [--cpu] [--only TEXT]

The built-in sample is always timed too. A warm query is asked once, after others of its kind.
"""

import math
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from functools import cache, partial
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

import click
import numpy as np
import readers
from drawn_queries import BANDS, FEATURES, Band, Feature, Query
from input_files import write_bitexts, write_corpora
from measuring import Clock, cold_ratio, cpu_seconds, seconds
from serve import serving, succeeds

import xgrasp
from xgrasp.api.exports import FORMATS
from xgrasp.api.model import Model
from xgrasp.api.sample import sample_model
from xgrasp.cli.main import cli
from xgrasp.store.snapshot import Snapshot

COLD_TARGET = 3
HTTP_TARGET = 250
INDEX_TARGET = 250_000
"""Words a second on one core."""
EXPORTS = (
    *(("phrase_table", format) for format in FORMATS),
    *((name, "moses") for name in ("reordering", "lexicon", "links", "bitext")),
    *(("terms", format) for format in ("csv", "xlsx", "tbx")),
)
HEADINGS = ("target", "median", "95%", *BANDS, "HTTP", "95%", "cold")
LEGEND = """
gap: the worst figure over its target, so above 1 is a miss. Times are in ms, through the Python API
unless under HTTP, which is by the wall clock with a target of {http} at 95%. A target is for the
median of each band, or for the median and 95% of all. cold: the whole command, in times
`python -c "import numpy, click"`, with a target of {cold}."""


class Plan(NamedTuple):
    """What to time, and how thoroughly."""

    clock: Clock
    only: str
    queries_a_band: int
    cold_runs: int
    sentences: int
    """How many are saved in each format, for the readers."""
    largest_export: float
    """The most sentence pairs of a model whose exports are timed."""


class Row(NamedTuple):
    """A line of the table. Without a target, the gap is 0."""

    gap: float
    feature: str
    figures: str


def time_queries(path: Path, plan: Plan) -> Iterator[Row]:
    """Time each feature that a model has, through all three interfaces."""
    model, snapshot, band = xgrasp.open(path), Snapshot(path), cache(Band)
    features = [each for each in FEATURES if plan.only in each.name]
    if not features:
        return
    with serving(path, "--workers", "1") as (_, host):
        for feature in features:
            if store := feature.store(snapshot):
                bands = [band(store, number) for number in range(len(BANDS))]
                # The first round only warms up.
                rounds = range(1 + plan.queries_a_band)
                queries = [feature.draw(each) for _ in rounds for each in bands]
                yield _time_feature(model, host, feature, queries, plan)


def _time_feature(
    model: Model, host: str, feature: Feature, queries: list[Query], plan: Plan
) -> Row:
    calls = (partial(_call, model, feature.command, query) for query in queries)
    times = 1000 * np.reshape([seconds(plan.clock, call) for call in calls], (-1, len(BANDS)))[1:]
    with closing(HTTPConnection(host)) as connection:
        requests = (partial(_request, connection, feature.command, query) for query in queries)
        served = [1000 * seconds(time.perf_counter, each) for each in requests][len(BANDS) :]
    cold = math.nan
    if feature.command in cli.list_commands(click.Context(cli)):
        cold = statistics.median(
            _cold(model.path, feature.command, query, plan) for query in queries[: plan.cold_runs]
        )
    warm, http = np.percentile(times, [50, 95]), np.percentile(served, [50, 95])
    by_band = np.median(times, axis=0)
    gaps = [http[1] / HTTP_TARGET, cold / COLD_TARGET]
    if feature.median and feature.slow:
        gaps += [warm[0] / feature.median, warm[1] / feature.slow]
    elif feature.median:
        gaps.append(by_band.max() / feature.median)
    target = "/".join(f"{each:g}" for each in (feature.median, feature.slow) if each)
    figures = [f"{each:.1f}".replace("nan", "") for each in (*warm, *by_band, *http, cold)]
    return Row(np.nanmax(gaps), feature.name, _columns(target, *figures))


def _call(model: Model, command: str, query: Query) -> None:
    first, *others = query.words
    arguments = [first, others] if command == "synonym" else query.words
    xgrasp.to_json(getattr(model, command.replace("-", "_"))(*arguments, **query.options or {}))


def _request(connection: HTTPConnection, command: str, query: Query) -> None:
    parameters = {"q": "\t".join(query.words), **(query.options or {})}
    if not succeeds(connection, address := f"/api/{command}?{urlencode(parameters)}"):
        raise click.ClickException(f"{address} failed")


def _cold(model: Path, command: str, query: Query, plan: Plan) -> float:
    options = [f"--{name}={value}" for name, value in (query.options or {}).items()]
    return cold_ratio(plan.clock, [command, "-", "-m", model, *options], ["\t".join(query.words)])


def time_exports(path: Path, plan: Plan, folder: Path) -> Iterator[Row]:
    """Time each export of a model that has a bitext."""
    model, bitext = xgrasp.open(path), Snapshot(path).bitext
    if not bitext or len(bitext) > plan.largest_export:
        return
    for name, format in EXPORTS:
        if plan.only in (feature := f"export {name.replace('_', '-')} {format}"):
            export = partial(getattr(model, f"export_{name}"), folder / "export", format=format)
            taken, size = seconds(plan.clock, export), (folder / "export").stat().st_size / 1e6
            yield Row(0, feature, f"  {taken:.2f} s for {size:,.1f} MB")


def time_readers(snapshot: Snapshot, plan: Plan, folder: Path) -> Iterator[Row]:
    """Time reading a model's first pairs, and indexing its first sentences, from each format."""
    if snapshot.bitext and plan.only in "read pairs":
        rows = np.arange(min(plan.sentences, len(snapshot.bitext)))
        sides = (side.texts.take(rows) for side in (snapshot.bitext.source, snapshot.bitext.target))
        for path in write_bitexts(list(zip(*sides, strict=True)), folder):
            rate = len(rows) / readers.cpu_seconds(readers.read(path))
            yield Row(0, f"read {path.name}", f"  {rate:,.0f} pairs a second")
    if snapshot.corpora and plan.only in "index corpus":
        store = snapshot.corpora[0].tokens
        count = min(plan.sentences, store.sentence_count)
        words = sum(len(text.split()) for text in store.texts.take(np.arange(count)))
        starting = [_index_seconds(path, plan) for path in 2 * write_corpora(store, 1, folder)]
        paths = write_corpora(store, count, folder)
        for path, fixed in zip(paths, starting[len(paths) :], strict=True):
            rate = words / max(_index_seconds(path, plan) - fixed, 1e-3)
            figures = f"  {rate:,.0f} words a second on one core (target {INDEX_TARGET:,})"
            yield Row(INDEX_TARGET / rate, f"index {path.name}", figures)


def _index_seconds(path: Path, plan: Plan) -> float:
    with tempfile.TemporaryDirectory() as model:
        return seconds(plan.clock, partial(xgrasp.index_corpus, path, model, jobs=1, vectors=False))


def _columns(*cells: str) -> str:
    return "".join(f"{cell:>8}" for cell in cells)


@click.command(help=__doc__)
@click.argument("models", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--quick", is_flag=True, help="Fewer queries, and no exports of large models.")
@click.option("--cpu", is_flag=True, help="Use CPU time, on a busy machine.")
@click.option("--only", default="", metavar="TEXT", help="Such as synonym, read, index or export.")
def main(models: tuple[Path, ...], quick: bool, cpu: bool, only: str) -> None:
    clock = cpu_seconds if cpu else time.perf_counter
    sizes = (5, 1, 5_000, 200_000) if quick else (20, 3, 20_000, math.inf)
    plan = Plan(clock, only, *sizes)
    named = [*((path.name, path) for path in models), ("sample", sample_model(xgrasp.Progress()))]
    rows = []
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for name, path in named:
            timed = (*time_queries(path, plan), *time_exports(path, plan, folder))
            rows += [(name, row) for row in timed]
        name, path = named[0]
        rows += [(name, row) for row in time_readers(Snapshot(path), plan, folder)]
    width = max(len(name) for name, _ in named)
    click.echo(f"  gap  {'model':{width}}  {'feature':28}{_columns(*HEADINGS)}")
    for name, row in sorted(rows, key=lambda each: -each[1].gap):
        gap = f"{row.gap:.2f}" if row.gap else ""
        click.echo(f"{gap:>5}  {name:{width}}  {row.feature:28}{row.figures}")
    click.echo(LEGEND.format(http=HTTP_TARGET, cold=COLD_TARGET))


if __name__ == "__main__":
    main()

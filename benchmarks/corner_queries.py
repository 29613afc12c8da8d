"""Each kind of query, timed through the Python API, HTTP, its page and a cold command."""

import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from functools import cache, partial
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode

import click
import numpy as np
from corner_figures import Figure, Plan, Row
from drawn_queries import BANDS, FEATURES, Band, Feature, Query
from measuring import Clock, cold_ratio, seconds
from serve import serving, succeeds

import xgrasp
from alignment.arrays.ragged import Array
from xgrasp.store.snapshot import Corpus, Snapshot

COLD_TARGET = 3
HTTP_TARGET = 250
"""Milliseconds, at the 95th percentile."""
QUERY_COLUMNS = ("first", "median", "95%", "max", *BANDS, "HTTP", "HTTP 95%", "page 95%", "cold")

_WITHOUT_COMMAND = ("complete",)
_PAGES = {
    "translate-query": "/",
    "patterns": "/",
    **{view: f"/{view}" for view in ("concordance", "search", "synonym", "compare", "check")},
}


def time_queries(path: Path, plan: Plan) -> Iterator[Row]:
    """Time each feature that a model has."""
    model, snapshot, band = xgrasp.open(path), Snapshot(path), cache(Band)
    features = [each for each in FEATURES if plan.only in each.name and each.corpus(snapshot)]
    features = [each for each in features if not (plan.is_filtered and each.text == "vectors")]
    with ExitStack() as stack:
        host = None
        if features and not plan.is_python_only:
            _, host = stack.enter_context(serving(path, "--workers", "1"))
        for feature in features:
            corpus = feature.corpus(snapshot)
            assert corpus
            bands = [band(corpus.tokens, number) for number in range(len(BANDS))]
            options = _options(feature, corpus, plan)
            draw = partial(_rounds, feature, bands, options, 1 + plan.queries_a_band)
            figures = _warm(model, feature, draw(), plan)
            if host:
                figures |= _served(host, feature.command, draw)
            if host and feature.command not in _WITHOUT_COMMAND:
                figures["cold"] = _cold(path, feature.command, draw()[: plan.cold_runs], plan)
            yield Row(feature.name, figures)


def _options(feature: Feature, corpus: Corpus, plan: Plan) -> dict[str, str]:
    options = {"lang": corpus.tokens.language.code} if feature.text == "foreign" else {}
    if plan.is_filtered and feature.command != "complete":
        inputs = corpus.origins.input_ranges()
        options["where"] = f"input={max(inputs, key=lambda name: len(inputs[name]))}"
    return options


def _rounds(
    feature: Feature, bands: list[Band], options: dict[str, str], count: int
) -> list[Query]:
    drawn = [feature.draw(band) for _ in range(count) for band in bands]
    return [Query(words, options | (own or {})) for words, own in drawn]


def _milliseconds(clock: Clock, ask: Callable[[Query], None], queries: list[Query]) -> Array:
    """Return a column of times for each band, and a row for each round."""
    times = [1000 * seconds(clock, partial(ask, query)) for query in queries]
    return np.reshape(times, (-1, len(BANDS)))


def _warm(
    model: xgrasp.Model, feature: Feature, queries: list[Query], plan: Plan
) -> dict[str, Figure]:
    times = _milliseconds(plan.clock, partial(_call, model, feature.command), queries)
    first, times = times[0, 0], times[1:]
    band_target = None if feature.slow else feature.median
    by_band = zip(BANDS, np.median(times, axis=0), strict=True)
    return {
        "first": Figure(first),
        "median": Figure(np.median(times), feature.median),
        "95%": Figure(np.percentile(times, 95), feature.slow),
        "max": Figure(times.max(), feature.slowest),
        **{band: Figure(median, band_target) for band, median in by_band},
    }


def _call(model: xgrasp.Model, command: str, query: Query) -> None:
    first, *others = query.words
    arguments = [first, others] if command == "synonym" else query.words
    xgrasp.to_json(getattr(model, command.replace("-", "_"))(*arguments, **query.options or {}))


def _served(host: str, command: str, draw: Callable[[], list[Query]]) -> dict[str, Figure]:
    def times_of(path: str) -> Array:
        with closing(HTTPConnection(host)) as connection:
            ask = partial(_request, connection, path)
            return _milliseconds(time.perf_counter, ask, draw())[1:]

    median, slow = np.percentile(times_of(f"/api/{command}"), [50, 95])
    figures = {"HTTP": Figure(median), "HTTP 95%": Figure(slow, HTTP_TARGET)}
    if command in _PAGES:
        figures["page 95%"] = Figure(np.percentile(times_of(_PAGES[command]), 95), HTTP_TARGET)
    return figures


def _request(connection: HTTPConnection, path: str, query: Query) -> None:
    address = f"{path}?{urlencode({'q': query.line, **(query.options or {})})}"
    if not succeeds(connection, address):
        raise click.ClickException(f"{address} failed")


def _cold(model: Path, command: str, queries: list[Query], plan: Plan) -> Figure:
    ratios = []
    for query in queries:
        options = [f"--{name}={value}" for name, value in (query.options or {}).items()]
        ratios.append(cold_ratio(plan.clock, [command, "-", "-m", model, *options], [query.line]))
    return Figure(statistics.median(ratios), COLD_TARGET)

"""Load `xgrasp serve` on loopback with mixed queries from many clients.

    python benchmarks/serve.py MODEL

Queries are drawn from the files in `data/`, and the server keeps no answers. In the paced runs a
query's time counts from when it was due, so a server that falls behind cannot hide it.
"""

import csv
import itertools
import random
import subprocess
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

import click
import numpy as np
import psutil
from measuring import XGRASP

DATA = Path(__file__).with_name("data")
HEAVY_QUERY = "/api/patterns?" + urlencode({"q": "of the", "proximity": 8})
FIRST_QUERIES = 500


class Timing(NamedTuple):
    """One request."""

    seconds: float
    succeeded: bool


def mixed_queries() -> Iterator[str]:
    """Yield addresses without end: mostly translations and patterns, and some of all else."""
    rows = []
    for path in sorted(DATA.glob("translation-*.tsv")):
        with path.open(encoding="utf-8") as file:
            rows += csv.DictReader(file, delimiter="\t")
    english = sorted({each for row in rows for each in row["acceptable"].split("|")})
    phrases = [each for each in english if " " in each and each.replace(" ", "").isalpha()]
    words = sorted({word for phrase in phrases for word in phrase.split() if len(word) > 3})
    draw = random.Random(0)
    while True:
        chinese, phrase = draw.choice(rows)["query"], draw.choice(phrases)
        word, *others = draw.sample(words, 5)
        shares = {
            ("/api/translate-query", chinese): 25,
            ("/api/translate-query", phrase): 5,
            ("/api/patterns", phrase): 20,
            ("/api/patterns", word): 2,
            ("/api/collocations", word): 10,
            ("/api/search", phrase.replace(" ", " * ", 1)): 7,
            ("/api/concordance", phrase): 5,
            ("/api/hits", f"{word} NEAR {others[0]}"): 5,
            ("/api/similar", word): 4,
            ("/api/synonym", ",".join([word, *others])): 3,
            ("/api/compare", f"{word},{others[0]}"): 3,
            ("/api/check", f"They want to {phrase} before the {word}."): 2,
            ("/api/complete", chinese[:2]): 5,
            ("/", chinese): 2,
            ("/", phrase): 2,
        }
        [(path, query)] = draw.choices(list(shares), list(shares.values()))
        yield f"{path}?{urlencode({'q': query})}"


def succeeds(connection: HTTPConnection, address: str) -> bool:
    """Send a request, and read the whole response."""
    try:
        connection.request("GET", address)
        with connection.getresponse() as response:
            return bool(response.read()) and response.status == HTTPStatus.OK
    except (OSError, HTTPException):
        connection.close()
        return False


def load(host: str, addresses: list[str], clients: int, rate: float | None) -> list[Timing]:
    """Send the addresses at `rate` a second, or with None as fast as they are answered."""
    start = time.perf_counter()

    def client(number: int) -> list[Timing]:
        timings = []
        with closing(HTTPConnection(host)) as connection:
            for index in range(number, len(addresses), clients):
                due = start + index / rate if rate else time.perf_counter()
                time.sleep(max(0, due - time.perf_counter()))
                succeeded = succeeds(connection, addresses[index])
                timings.append(Timing(time.perf_counter() - due, succeeded))
        return timings

    with ThreadPoolExecutor(clients) as threads:
        return [timing for each in threads.map(client, range(clients)) for timing in each]


@contextmanager
def heavy_queries(host: str) -> Iterator[None]:
    """Keep one very heavy query running."""
    done = threading.Event()

    def repeat() -> None:
        with closing(HTTPConnection(host)) as connection:
            while not done.is_set():
                succeeds(connection, HEAVY_QUERY)

    with ThreadPoolExecutor(1) as thread:
        thread.submit(repeat)
        try:
            yield
        finally:
            done.set()


@contextmanager
def serving(model: str | Path, *options: str) -> Iterator[tuple[psutil.Process, str]]:
    """Run `xgrasp serve` on a free port of loopback; yield it, and its host and port."""
    command = [*XGRASP, "serve", "-m", model, "--port", "0", *options]
    with psutil.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            host = urlsplit(server.stdout.readline().strip()).netloc
            if not host:
                raise click.ClickException("the server did not start")
            yield server, host
        finally:
            server.terminate()


def cpu_seconds(server: psutil.Process) -> float:
    """Return the CPU time of the server and its workers."""
    return sum(sum(each.cpu_times()[:2]) for each in (server, *server.children()))


@click.command()
@click.argument("model", type=click.Path(exists=True))
@click.option("--clients", default=50, show_default=True)
@click.option("--rate", default=200, show_default=True, help="Queries a second.")
@click.option("--seconds", default=15, show_default=True, help="The length of a paced run.")
def main(model: str, clients: int, rate: int, seconds: int) -> None:
    """Print throughput and latency: at once, paced, unpaced, and beside a heavy query."""
    queries = mixed_queries()

    def report(title: str, count: int, pace: float | None) -> None:
        addresses = list(itertools.islice(queries, count))
        started, cpu_before = time.perf_counter(), cpu_seconds(server)
        timings = load(host, addresses, clients, pace)
        elapsed, cpu = time.perf_counter() - started, cpu_seconds(server) - cpu_before
        median, p95, p99 = np.percentile([1000 * each.seconds for each in timings], [50, 95, 99])
        click.echo(
            f"{title}: {count / elapsed:.0f} queries/s, median {median:.0f} ms, p95 {p95:.0f} ms, "
            f"p99 {p99:.0f} ms, {sum(not each.succeeded for each in timings)} errors; "
            f"{1000 * cpu / count:.1f} ms of server CPU a query; "
            f"{len(set(addresses)):,} of {count:,} distinct"
        )

    launched = time.perf_counter()
    with serving(model) as (server, host):
        click.echo(f"ready after {time.perf_counter() - launched:.1f} s")
        report("the first queries, paced", FIRST_QUERIES, rate)
        report("paced", rate * seconds, rate)
        report("unpaced", rate * seconds // 2, None)
        with heavy_queries(host):
            report("beside a heavy query", rate * seconds // 6, rate / 2)


if __name__ == "__main__":
    main()

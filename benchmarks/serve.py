"""Load `xgrasp serve` on loopback with mixed queries from many clients.

    python benchmarks/serve.py MODEL

Queries are drawn from the files in `data/`. No address is sent twice, and the server keeps no
answers. In the paced runs a query's time counts from when it was due, so a server that falls
behind cannot hide it.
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


class Timing(NamedTuple):
    """One request."""

    seconds: float
    succeeded: bool


def wordings() -> tuple[list[str], list[str], list[str]]:
    """Return the Chinese queries, English phrases and English words of the judged translations."""
    texts = set()
    for name in ("translation-dev", "translation-test", "translation-judgments"):
        with (DATA / f"{name}.tsv").open(encoding="utf-8") as file:
            for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
                if {row.get("from", "zh"), row.get("to", "en")} == {"zh", "en"}:
                    for column in ("query", "best", "acceptable"):
                        texts.update((row.get(column) or "").split("|"))
    plain = sorted(text for text in texts if text.replace(" ", "").isalpha())
    phrases = [text for text in plain if text.isascii() and " " in text]
    words = {word for text in plain if text.isascii() for word in text.split() if len(word) > 3}
    return [text for text in plain if not text.isascii()], phrases, sorted(words)


def mixed_queries() -> Iterator[str]:
    """Yield addresses, none twice: mostly translations and patterns, and some of all else."""
    chinese, phrases, words = wordings()
    draw = random.Random(0)

    def others(word: str, count: int) -> str:
        return ",".join([word, *draw.sample([each for each in words if each != word], count)])

    kinds = [
        (25, "/api/translate-query", chinese),
        (5, "/api/translate-query", phrases),
        (20, "/api/patterns", phrases),
        (2, "/api/patterns", words),
        (10, "/api/collocations", words),
        (7, "/api/search", [phrase.replace(" ", " * ", 1) for phrase in phrases]),
        (5, "/api/concordance", phrases),
        (5, "/api/hits", [others(word, 1).replace(",", " NEAR ") for word in words]),
        (4, "/api/similar", words),
        (3, "/api/synonym", [others(word, 4) for word in words]),
        (3, "/api/compare", [others(word, 1) for word in words]),
        (
            2,
            "/api/check",
            [f"They want to {each} before the {draw.choice(words)}." for each in phrases],
        ),
        (5, "/api/complete", sorted({query[:2] for query in chinese})),
        (2, "/", chinese),
        (2, "/", phrases),
    ]
    unused = [(path, draw.sample(queries, len(queries))) for _, path, queries in kinds]
    while True:
        [(path, queries)] = draw.choices(unused, [share for share, *_ in kinds])
        if not queries:
            raise click.ClickException("the queries have run out; ask for fewer")
        yield f"{path}?{urlencode({'q': queries.pop()})}"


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
@click.option("--queries", "count", default=2000, show_default=True, help="In each run.")
@click.option("--rate", default=200, show_default=True, help="Queries a second in a paced run.")
@click.option("--quick", is_flag=True, help="Only the first run.")
def main(model: str, clients: int, count: int, rate: int, quick: bool) -> None:
    """Print throughput and latency: unpaced from the start, paced, and beside a heavy query."""
    sizes = [count] if quick else [count, count, count // 2, count // 4]
    queries = iter(list(itertools.islice(mixed_queries(), sum(sizes))))

    def report(title: str, count: int, pace: float | None) -> None:
        addresses = list(itertools.islice(queries, count))
        started, cpu_before, own = time.perf_counter(), cpu_seconds(server), time.process_time()
        timings = load(host, addresses, clients, pace)
        elapsed, cpu = time.perf_counter() - started, cpu_seconds(server) - cpu_before
        median, p95, p99 = np.percentile([1000 * each.seconds for each in timings], [50, 95, 99])
        click.echo(
            f"{title}: {count / elapsed:.0f} queries/s, median {median:.0f} ms, p95 {p95:.0f} ms, "
            f"p99 {p99:.0f} ms, {sum(not each.succeeded for each in timings)} errors; "
            f"CPU a query: {1000 * cpu / count:.1f} ms in the server, "
            f"{1000 * (time.process_time() - own) / count:.1f} ms in the clients; "
            f"{len(set(addresses)):,} of {count:,} distinct"
        )

    launched = time.perf_counter()
    with serving(model) as (server, host):
        click.echo(f"ready after {time.perf_counter() - launched:.1f} s")
        report("unpaced, from when the address is printed", sizes[0], None)
        if not quick:
            report("unpaced, later", sizes[1], None)
            report("paced", sizes[2], rate)
            with heavy_queries(host):
                report("beside a heavy query", sizes[3], rate / 2)


if __name__ == "__main__":
    main()

"""Time `patterns`, beside CWB's count of the same words.

python benchmarks/patterns.py MODEL [--cwb FOLDER_OF_PROGRAMS [--registry FOLDER]] [--cpu]

Both stay running, warm up on other queries, and are then asked each query once, in turns.
CWB only counts the hits by their tags, and in one order of the words.
"""

import argparse
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path

from drawn_queries import BANDS, Band
from index import corpus_of, index_with_cwb
from input_files import write_vertical
from measuring import seconds

import xgrasp

PAIRS = (
    "play role", "have effect", "make up", "provide with", "of the",
    "take place", "depend on", "strong tea", "pay attention", "in order",
)  # fmt: skip
COMMONEST = ("the be", "and the", "to the")
WARM_UPS, DRAWN = 60, 40
"""Pairs from each band of frequency."""

Timer = Callable[[str], float]
"""Returns the seconds that a pair takes."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("--cwb", type=Path, help="the folder of cqp, cwb-encode and cwb-makeall")
    parser.add_argument("--registry", type=Path, help="where CWB's index is kept, or is to be")
    parser.add_argument("--cpu", action="store_true", help="use CPU time, on a busy machine")
    arguments = parser.parse_args()
    model, store = xgrasp.open(arguments.model), corpus_of(arguments.model)
    clock = time.process_time if arguments.cpu else time.perf_counter
    asked = {*PAIRS, *COMMONEST}

    def draw(band: Band, count: int) -> list[str]:
        pairs: list[str] = []
        while len(pairs) < count:
            if (pair := " ".join(band.pair())) not in asked:
                asked.add(pair)
                pairs.append(pair)
        return pairs

    with running_cqp(arguments) if arguments.cwb else nullcontext() as peer:
        timers = [lambda pair: seconds(clock, partial(model.patterns, pair))]
        timers += [peer] if peer else []

        def timed(pairs: list[str]) -> list[list[float]]:
            return [[1000 * timer(pair) for timer in timers] for pair in pairs]

        bands = {name: Band(store, number) for number, name in enumerate(BANDS)}
        timed([pair for band in bands.values() for pair in draw(band, WARM_UPS)])
        times = timed([*PAIRS, *COMMONEST])
        for pair, own in zip([*PAIRS, *COMMONEST], times, strict=True):
            report(pair, [own])
        report(f"the first {len(PAIRS)}", times[: len(PAIRS)])
        for name, band in bands.items():
            report(f"{DRAWN} pairs with a {name} first word", timed(draw(band, DRAWN)))


def report(label: str, times: list[list[float]]) -> None:
    """Print the geometric mean of our times and, if it has any, of CWB's."""
    own, *peers = map(statistics.geometric_mean, zip(*times, strict=True))
    beside = "".join(f"; CWB {peer:.2f} ms, {peer / own:.2f}x" for peer in peers)
    if peers and len(times) > 1:
        beside += f"; CWB is quicker on {sum(peer < own for own, peer in times)}"
    print(f"{label}: {own:.1f} ms{beside}")


@contextmanager
def running_cqp(arguments: argparse.Namespace) -> Iterator[Timer]:
    """Start CQP, after indexing the model's corpus if the registry lacks it."""
    with tempfile.TemporaryDirectory() as temporary:
        registry = (arguments.registry or Path(temporary)).resolve()
        if not (registry / "bench").exists():
            write_vertical(corpus_of(arguments.model), Path(temporary, "corpus.vrt"))
            index_with_cwb(arguments.cwb, Path(temporary, "corpus.vrt"), registry)
        command = [arguments.cwb / "cqp", "-c", "-r", registry, "-D", "BENCH"]
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, bufsize=1) as cqp:
            # This is how Linux numbers the CPU clock of another process.
            cpu_clock = partial(time.clock_gettime, ~cqp.pid << 3 | 2)
            clock = cpu_clock if arguments.cpu else time.perf_counter
            yield lambda pair: seconds(clock, partial(count_with_cqp, cqp, *pair.split()))


def count_with_cqp(cqp: "subprocess.Popen[str]", first: str, second: str) -> None:
    assert cqp.stdin
    assert cqp.stdout
    query = f'A = [lemma="{first}"] []{{0,3}} [lemma="{second}"] within s; count A by pos;'
    cqp.stdin.write(f"{query} .EOL.;\n")
    if "-::-EOL-::-\n" not in cqp.stdout:
        raise RuntimeError(f"CQP stopped at {query}")


if __name__ == "__main__":
    main()

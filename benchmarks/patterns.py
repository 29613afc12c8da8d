"""Time `patterns`, `collocations`, `search` and `compare`, beside CWB's count of the same words.

python benchmarks/patterns.py MODEL [--cwb FOLDER_OF_PROGRAMS [--registry FOLDER]] [--cpu]
"""

import argparse
import statistics
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

from index import corpus_of, index_with_cwb
from input_files import write_vertical
from measuring import cold_ratio, cpu_seconds, milliseconds, run

import xgrasp

PAIRS = (
    "play role", "have effect", "make up", "provide with", "of the",
    "take place", "depend on", "strong tea", "pay attention", "in order",
)  # fmt: skip
WORDS = ("role", "take", "strong", "time")
SEARCHES = ("play a adj. role", "discuss ?about the issue", "make * decision", "v. ~ attention to")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("--cwb", type=Path, help="the folder of cqp, cwb-encode and cwb-makeall")
    parser.add_argument("--registry", type=Path, help="where CWB's index is kept, or is to be")
    parser.add_argument("--cpu", action="store_true", help="use CPU time, on a busy machine")
    arguments = parser.parse_args()
    clock = cpu_seconds if arguments.cpu else time.perf_counter
    timed = partial(milliseconds, clock)
    model = xgrasp.open(arguments.model)

    ours = {pair: timed(partial(model.patterns, pair)) for pair in PAIRS}
    peers = time_cwb(arguments, timed) if arguments.cwb else {}
    for pair, own in ours.items():
        beside = f"; CWB {peers[pair]:.1f} ms, {peers[pair] / own:.1f}x" if peers else ""
        print(f"patterns {pair}: {own:.1f} ms{beside}")
    if peers:
        for pairs in (PAIRS[:5], PAIRS):
            ratio = statistics.geometric_mean(peers[pair] / ours[pair] for pair in pairs)
            print(f"geometric mean of the first {len(pairs)}: {ratio:.1f} times as fast as CWB")

    warm = [("collocations", word) for word in WORDS] + [("search", each) for each in SEARCHES]
    for method, *query in [*warm, ("patterns", "role"), ("compare", "strong", "powerful")]:
        print(
            f"{method} {' '.join(query)}: {timed(partial(getattr(model, method), *query)):.1f} ms"
        )
    tracemalloc.start()
    hits = model.patterns("the").hits
    print(f"patterns the: {hits:,} hits in {tracemalloc.get_traced_memory()[1] / 2**20:.0f} MB")
    tracemalloc.stop()

    for command in (("patterns", "play role"), warm[0], warm[-1], ("compare", "big", "large")):
        ratio = cold_ratio(clock, [*command, "-m", arguments.model])
        print(f"cold {command[0]}: {ratio:.1f}x importing numpy and click")


def time_cwb(arguments: argparse.Namespace, timed: Callable[..., float]) -> dict[str, float]:
    """Time CQP's count by tags of each pair, in one order only, without its start-up."""
    with tempfile.TemporaryDirectory() as temporary:
        registry = (arguments.registry or Path(temporary)).resolve()
        if not (registry / "bench").exists():
            write_vertical(corpus_of(arguments.model), Path(temporary, "corpus.vrt"))
            index_with_cwb(arguments.cwb, Path(temporary, "corpus.vrt"), registry)
        cqp = partial(run, [arguments.cwb / "cqp", "-c", "-r", registry, "-D", "BENCH"])
        times = {}
        for pair in PAIRS:
            first, second = pair.split()
            query = (
                f'A = [lemma="{first}"] []{{0,3}} [lemma="{second}"] within s; count A by pos;\n'
            )
            once, thrice = (timed(partial(cqp, query * n), repeats=3) for n in (1, 3))
            times[pair] = (thrice - once) / 2
        return times


if __name__ == "__main__":
    main()

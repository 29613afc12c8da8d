"""Time `--where`, `search --by`, parts of words, `frequencies` and `keywords`.

python benchmarks/lists.py MODEL [--where KEY=VALUE]... [--cwb FOLDER --registry FOLDER] [--cpu]

CWB's index is the one that `benchmarks/patterns.py --registry FOLDER` makes.
"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from operator import methodcaller
from pathlib import Path

from measuring import Clock, cold_ratio, cpu_seconds, milliseconds, run, seconds

import xgrasp

FILTERED = (
    ("collocations", "take"), ("collocations", "role"), ("compare", "strong", "powerful"),
    ("patterns", "play role"), ("search", "make * decision"), ("similar", "big"),
)  # fmt: skip
# Each query, with the CWB program and arguments that count the same.
QUICK = {
    "frequencies": (methodcaller("frequencies"), ["cwb-lexdecode", "-f", "-P", "lemma"]),
    "frequencies --forms": (methodcaller("frequencies", forms=True), ["cwb-lexdecode", "-f"]),
    "frequencies --pos verb": (methodcaller("frequencies", pos="verb"), None),
    "search get --by input": (methodcaller("search", "get", by="input"), None),
    "search un*able": (methodcaller("search", "un*able"), 'A = "un.*able"%c; count A by word%c;'),
    "search *tion": (methodcaller("search", "*tion"), 'A = ".*tion"%c; count A by word%c;'),
    "compare much many": (methodcaller("compare", "much", "many"), None),
    "compare lie lay": (methodcaller("compare", "lie", "lay"), None),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("--where", action="append", help="a part; default: two of the inputs")
    parser.add_argument("--cwb", type=Path, help="the folder of CWB's programs")
    parser.add_argument("--registry", type=Path, help="where CWB's index is")
    parser.add_argument("--cpu", action="store_true", help="use CPU time, on a busy machine")
    arguments = parser.parse_args()
    clock = cpu_seconds if arguments.cpu else time.perf_counter
    times = partial(first_and_later, clock, arguments.model)
    parts = arguments.where or two_inputs(arguments.model)

    print("Milliseconds: the first query of a newly opened model / later ones.")
    for method, *query in FILTERED:
        found = [times(methodcaller(method, *query, where=where)) for where in (None, *parts)]
        print(f"{method} {' '.join(query)}: {'; with a part '.join(found)}")
    for name, (ask, peer) in QUICK.items():
        print(f"{name}: {times(ask)}{beside_cwb(clock, arguments, peer)}")
    model = xgrasp.open(arguments.model)
    for n, memory in ((2, None), (6, None), (4, "512M")):
        took = seconds(clock, partial(model.frequencies, n=n, memory=memory))
        peer = ["cwb-scan-corpus", "-q", "-o", "/dev/null"] if n == 2 else None
        beside = beside_cwb(clock, arguments, peer, "lemma+0", "lemma+1")
        print(f"frequencies --n {n} --memory {memory or '4G'}: {1000 * took:,.0f}{beside}")
    for n in (1, 2):
        took = seconds(clock, partial(model.keywords, n=n, where=parts[0]))
        print(f"keywords --n {n}: {1000 * took:,.0f}")
    for where in (None, *parts):
        command = [
            "collocations",
            "take",
            "-m",
            arguments.model,
            *(["--where", where] * bool(where)),
        ]
        ratio = cold_ratio(clock, command, ("",) * 3)
        print(f"cold collocations take, {where or 'all'}: {ratio:.1f}x importing numpy and click")


def two_inputs(folder: Path) -> list[str]:
    """Return the conditions for an input of middle size, and for the largest."""
    groups = xgrasp.open(folder).search("the", by="input").groups
    ordered = sorted(groups, key=lambda group: group.tokens)
    chosen = ordered[len(ordered) // 2], ordered[-1]
    print("Parts:", ", ".join(f"{each.value} ({each.tokens:,} tokens)" for each in chosen))
    return [f"input={each.value}" for each in chosen]


def first_and_later(clock: Clock, folder: Path, ask: Callable[[xgrasp.Model], object]) -> str:
    query = partial(ask, xgrasp.open(folder))
    return f"{1000 * seconds(clock, query):.0f} / {milliseconds(clock, query, repeats=3):.1f}"


def beside_cwb(
    clock: Clock, arguments: argparse.Namespace, peer: str | list[str] | None, *keys: str
) -> str:
    """Time a CQP query, or one of CWB's other programs, with its start-up."""
    if not (arguments.cwb and peer):
        return ""
    program, *options = ["cqp", "-c", "-D"] if isinstance(peer, str) else peer
    command = [arguments.cwb / program, "-r", arguments.registry, *options, "BENCH", *keys]
    took = seconds(clock, partial(run, command, f"{peer}\n" if isinstance(peer, str) else ""))
    return f"; CWB {1000 * took:,.0f}"


if __name__ == "__main__":
    main()

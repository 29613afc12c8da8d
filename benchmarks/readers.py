"""Time the bitext readers, against a bare loop that splits the same pairs at a tab.

python benchmarks/readers.py BITEXT [PAIRS]
"""

import os
import sys
import tempfile
import time
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from input_files import Pairs, write_bitexts
from measuring import seconds

from xgrasp.readers.bitext.inputs import read_pairs
from xgrasp.readers.bitext.pairs import ReadOptions
from xgrasp.readers.bitext.screening import clean_pair, reason_to_skip
from xgrasp.readers.bitext.splitting import split_pair
from xgrasp.readers.files.opening import unheard
from xgrasp.settings import load_settings


def bare_loop(path: Path) -> Iterator[object]:
    """Do the least that a reader of TSV must."""
    with path.open(encoding="utf-8", newline="\n") as lines:
        for line in lines:
            yield line.rstrip("\n").split("\t")


def read(path: Path) -> Iterator[object]:
    """Read a file as a build does."""
    yield from read_pairs(path, path.name, ReadOptions("zh", "en"), unheard)


def screen(pairs: Pairs) -> Iterator[object]:
    """Do what a build's workers do to each pair before they tokenize it."""
    settings = load_settings().text
    for raw_source, raw_target in pairs:
        source, target = clean_pair(raw_source, raw_target)
        yield reason_to_skip(source, target, settings) or split_pair(source, target, settings)


def _cpu_clock() -> float:
    """Count the process that parses a workbook too."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def cpu_seconds(work: Iterable[object]) -> float:
    """Return the CPU time that it takes to exhaust an iterator."""
    return seconds(_cpu_clock, lambda: deque(work, maxlen=0))


def main(bitext: Path, count: int) -> None:
    """Print each reader's CPU seconds for a million pairs, and its ratio to the bare loop."""
    found = islice(read_pairs(bitext, bitext.name, ReadOptions("zh", "en"), print), count)
    pairs = [clean_pair(pair.source, pair.target) for pair in found]
    with tempfile.TemporaryDirectory() as folder:
        paths = write_bitexts(pairs, Path(folder))
        times = {"bare loop": cpu_seconds(bare_loop(paths[0]))}
        times |= {path.name: cpu_seconds(read(path)) for path in paths}
    times["screening"] = cpu_seconds(screen(pairs))
    for name, taken in times.items():
        ratio = taken / times["bare loop"]
        print(f"{name:18} {taken * 1e6 / len(pairs):5.1f} s a million pairs {ratio:6.1f} x")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 200_000)

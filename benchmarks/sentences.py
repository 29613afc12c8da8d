"""Time the sentence aligner: beside Bertalign on a gold document, and on ever longer texts.

    python benchmarks/sentences.py ../shared/data/documents/novel-4.gold --bertalign PYTHON
    python benchmarks/sentences.py --pairs ../shared/data/bitext/general.zh-en.tsv.xz

PYTHON has the package `bertalign`; `--lines 40` makes that run a short one. Times are CPU seconds,
and rates count the sentences of both sides.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

from measuring import XGRASP, measure
from xopen import xopen

import xgrasp
from xgrasp.evaluate.sentences import read_gold, score_groups

# It is timed once its model is loaded and its kernels are compiled, as xgrasp is.
BERTALIGN = """
import json, sys, time
from bertalign import Bertalign
texts = [open(name, encoding="utf-8").read() for name in sys.argv[1:]]
Bertalign(*("\\n".join(text.splitlines()[:3]) for text in texts), is_split=True).align_sents()
started = time.process_time()
groups = Bertalign(*texts, is_split=True).align_sents()
print(json.dumps([time.process_time() - started, groups], default=int))
"""


def saved(folder, sides):
    paths = [folder / "source.txt", folder / "target.txt"]
    for path, lines in zip(paths, sides, strict=True):
        path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return paths


def f1(groups, gold):
    return score_groups([([(tuple(one), tuple(two)) for one, two in groups], gold)]).f1


def side_by_side(path, lines, python, folder):
    gold = read_gold(path)
    gold = [each for each in gold if all(each) and each[0][-1] < lines] if lines else gold
    counts = [max(number for each in gold for number in each[side]) + 1 for side in (0, 1)]
    texts = [path.with_suffix(f".{code}.txt").read_text("utf-8") for code in ("zh", "en")]
    sides = [text.splitlines()[:count] for text, count in zip(texts, counts, strict=True)]
    xgrasp.align_sentences(*saved(folder, [side[:3] for side in sides]), lines=True)
    files, started = saved(folder, sides), time.process_time()
    found = xgrasp.align_sentences(*files, lines=True).groups
    runs = {"xgrasp": (time.process_time() - started, [(g.source, g.target) for g in found])}
    if python:
        output = subprocess.check_output([python, "-c", BERTALIGN, *files])
        runs["Bertalign"] = json.loads(output.splitlines()[-1])
    for name, (seconds, groups) in runs.items():
        print(
            f"{name:10}{sum(counts):,} sentences in {seconds:.2f} s, "
            f"{sum(counts) / seconds:,.1f} a second; strict F1 {f1(groups, gold):.3f}"
        )


def long_texts(pairs, count):
    """Return two texts made of pairs, with joined and omitted sentences and a missing chapter."""
    sides, gold, chance = ([], []), [], random.Random(0)
    with xopen(pairs, encoding="utf-8", newline="\n") as file:
        rows = (row for line in file if all(row := [c.strip() for c in line.split("\t")[:2]]))
        while (done := len(sides[0])) < count:
            texts, draw = [[text] for text in next(rows)], chance.random()
            if count // 2 <= done < count // 2 + count // 100:
                texts[1] = []
            elif draw < 0.02:
                texts[chance.randrange(2)] = []
            elif draw < 0.12:
                texts = [[*own, text] for own, text in zip(texts, next(rows), strict=True)]
                side = chance.randrange(2)
                texts[side] = [" ".join(texts[side])]
            gold.append(
                tuple(
                    tuple(range(len(s), len(s) + len(t))) for s, t in zip(sides, texts, strict=True)
                )
            )
            for side, own in zip(sides, texts, strict=True):
                side += own
    return sides, gold


def growing(pairs, counts, folder):
    for count in counts:
        sides, gold = long_texts(pairs, count)
        output = folder / "groups.jsonl"
        command = [*XGRASP, "align-sentences", *saved(folder, sides), "--lines", "-o", output]
        cost = measure(command, stderr=subprocess.DEVNULL)
        with output.open(encoding="utf-8") as file:
            groups = [tuple(islice(json.loads(line).values(), 2)) for line in file]
        rate = sum(map(len, sides)) / cost.cpu_seconds
        print(f"{count:,} a side: {cost}; {rate:,.0f} a second; strict F1 {f1(groups, gold):.3f}")
        sys.stdout.flush()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", type=Path, nargs="?")
    parser.add_argument("--lines", type=int, default=0, help="only so many source sentences")
    parser.add_argument("--bertalign", metavar="PYTHON")
    parser.add_argument("--pairs", type=Path, help="a Chinese-English TSV file")
    parser.add_argument("--sentences", type=int, nargs="+", default=[30_000, 300_000])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if options.gold:
            side_by_side(options.gold, options.lines, options.bertalign, Path(folder))
        if options.pairs:
            growing(options.pairs, options.sentences, Path(folder))


if __name__ == "__main__":
    main()

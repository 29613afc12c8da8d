"""Score word links made with eflomal and without it, trained on the same pairs and the gold ones.

python benchmarks/without_eflomal.py TOKENIZED GOLD.links [--src-lang zh] [--tgt-lang en]
"""

import argparse
import sys
import tempfile
from pathlib import Path

import xgrasp
from xgrasp.readers.files.opening import read_lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tokenized", type=Path, help="source TAB target")
    parser.add_argument("gold", type=Path, help="links from 0, with their tokens in a .tsv")
    parser.add_argument("--src-lang", default="zh")
    parser.add_argument("--tgt-lang", default="en")
    arguments = parser.parse_args()
    languages = {"src_lang": arguments.src_lang, "tgt_lang": arguments.tgt_lang}
    lines = [*read_lines(arguments.tokenized), *read_lines(arguments.gold.with_suffix(".tsv"))]
    with tempfile.TemporaryDirectory() as work:
        text = Path(work, "pairs.tsv")
        text.write_text("".join(f"{line}\n" for line in lines if line), encoding="utf-8")
        for _ in range(2):
            built = xgrasp.align(text, Path(work, "model"), pretokenized=True, jobs=1, **languages)
            score = built.model.evaluate_alignment(arguments.gold)
            print(f"{built.model.info().aligner:<11}AER {score.aer:.1%}")
            sys.modules["eflomal"] = None  # Python then finds no such package.


if __name__ == "__main__":
    main()

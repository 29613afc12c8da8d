"""Time `xgrasp index` on raw text, then on the same corpus as a vertical file, beside CWB.

python benchmarks/index.py corpus/*.jsonl.xz [--cwb FOLDER_OF_PROGRAMS] [--work FOLDER]
"""

import argparse
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from input_files import write_vertical
from measuring import XGRASP, Measurement, folder_bytes, measure

from xgrasp.store.snapshot import Snapshot
from xgrasp.store.tokens import TokenStore

_WARM_UP = {"warm.txt": "She plays a role.\n", "warm.vrt": "<s>\nTea\tNN\ttea\n</s>\n"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", nargs="+", type=Path)
    parser.add_argument("--cwb", type=Path, help="the folder of cwb-encode and cwb-makeall")
    parser.add_argument("--work", type=Path, help="an empty folder in which to keep what is built")
    parser.add_argument("--memory", default="4G")
    parser.add_argument("--raw-only", action="store_true", help="leave out the vertical file")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        work = (arguments.work or Path(temporary)).resolve()
        work.mkdir(parents=True, exist_ok=True)
        compile_kernels(work)
        options = ["--memory", arguments.memory]
        raw = index(arguments.inputs, work / "raw", *options)
        store = corpus_of(work / "raw")
        words = word_count(store)
        print(f"{words:,} words, {store.token_count:,} tokens, {store.document_count:,} documents")
        report("raw text", raw, words, work / "raw")
        if arguments.raw_only:
            return
        write_vertical(store, work / "corpus.vrt")
        vertical = index([work / "corpus.vrt"], work / "vertical", "--no-vectors", *options)
        report("vertical, no vectors", vertical, words, work / "vertical")
        if arguments.cwb:
            peer = index_with_cwb(arguments.cwb, work / "corpus.vrt", work / "cwb")
            size = folder_bytes(work / "cwb") / store.token_count
            print(f"CWB: {peer}; {size:.1f} bytes a token")
            print(f"xgrasp is {peer.seconds / vertical.seconds:.2f} times as fast as CWB")


def compile_kernels(work: Path) -> None:
    """Build a tiny corpus, so that compiling, which is done once, is not timed."""
    for name, text in _WARM_UP.items():
        (work / name).write_text(text * 50)
    index([work / name for name in _WARM_UP], work / "warm", stderr=subprocess.DEVNULL)


def index(inputs: list[Path], model: Path, *options: str, stderr: int | None = None) -> Measurement:
    return measure([*XGRASP, "index", *inputs, "-o", model, *options], stderr=stderr)


def corpus_of(model: Path) -> TokenStore:
    return Snapshot(model).require_english().tokens


def word_count(store: TokenStore) -> int:
    """Count runs of characters between spaces, as `wc -w` does."""
    text, step = store.texts.rows.values, 1 << 24
    blocks = (text[start : start + step] for start in range(0, len(text), step))
    return store.sentence_count + sum(int(np.count_nonzero(block == ord(" "))) for block in blocks)


def report(label: str, cost: Measurement, words: int, model: Path) -> None:
    store = corpus_of(model)
    size = (folder_bytes(model) - len(store.texts.rows.values)) / store.token_count
    print(
        f"{label}: {cost}; {words / cost.seconds:,.0f} words/s; "
        f"{size:.1f} bytes a token beside the text"
    )


def index_with_cwb(programs: Path, vertical: Path, folder: Path) -> Measurement:
    """Encode and index a corpus named BENCH, whose registry is `folder`."""
    (folder / "data").mkdir(parents=True, exist_ok=True)
    attributes = ["-P", "pos", "-P", "lemma", "-S", "s", "-S", "text:0+id"]
    files: list[str | Path] = ["-f", vertical, "-d", folder / "data", "-R", folder / "bench"]
    steps = [
        measure([programs / "cwb-encode", "-xsB", "-c", "utf8", *files, *attributes]),
        measure([programs / "cwb-makeall", "-r", folder, "BENCH"], stdout=subprocess.DEVNULL),
    ]
    return Measurement(
        sum(step.seconds for step in steps),
        sum(step.cpu_seconds for step in steps),
        max(step.peak_bytes for step in steps),
    )


if __name__ == "__main__":
    main()

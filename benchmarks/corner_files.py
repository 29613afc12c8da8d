"""The commands that read or write whole files, each timed cold, and the readers of each format."""

import tempfile
from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from corner_figures import Figure, Plan, Row
from input_files import Pairs, write_bitexts, write_corpora
from measuring import XGRASP, run, seconds
from serve import DATA

import xgrasp
from xgrasp.api.exports import FORMATS
from xgrasp.api.terms import TERM_FORMATS
from xgrasp.readers.bitext.inputs import read_pairs
from xgrasp.readers.bitext.pairs import ReadOptions
from xgrasp.readers.files.opening import unheard
from xgrasp.store.snapshot import Bitext, Snapshot
from xgrasp.store.tokens import TokenStore

FILE_COLUMNS = ("seconds", "MB", "pairs/s", "words/s")
INDEX_TARGET = 250_000
"""Words a second on one core."""
ALIGNED_PAIRS, ALIGN_TARGET = 2000, 5
"""A small build, and its seconds."""

_LARGE_PAIRS = 200_000
_EXPORT_FORMATS = {
    "phrase-table": FORMATS,
    "phrase-table --skip-phrases": FORMATS,
    **dict.fromkeys(("reordering", "lexicon", "links", "bitext"), FORMATS),
    "terms": TERM_FORMATS,
}
_LEAST_SECONDS = 1e-3


def time_model_commands(snapshot: Snapshot, plan: Plan, folder: Path) -> Iterator[Row]:
    """Time the exports of a model, and the other commands that read all of it or ask it much."""
    model = ["-m", snapshot.path]
    yield from _command("info", model, plan)
    yield from _command("info --verify", model, plan)
    if snapshot.corpora:
        yield from _command("eval synonyms", [DATA / "synonyms.tsv", *model], plan)
    if not snapshot.bitext:
        return
    yield from _command("eval translation", [DATA / "translation-test.tsv", *model], plan)
    is_large = len(snapshot.bitext) > _LARGE_PAIRS
    if not is_large:
        xgrasp.open(snapshot.path).export_links(gold := folder / "gold.links")
        yield from _command("eval alignment", [gold, *model], plan)
    if is_large and not plan.exports_large_models:
        return
    output = folder / "export"
    for export, formats in _EXPORT_FORMATS.items():
        # The exports share their writers, so a large model needs each writer only once.
        for format in formats[:1] if is_large and export != "phrase-table" else formats:
            for row in _command(f"export {export} --format {format}", [*model, "-o", output], plan):
                yield Row(row.feature, row.figures | {"MB": Figure(output.stat().st_size / 1e6)})


def time_inputs(snapshot: Snapshot, plan: Plan, folder: Path) -> Iterator[Row]:
    """Save a model's first sentences in each format, and time all that reads them."""
    if bitext := snapshot.bitext:
        yield from _bitext_readers(_first_pairs(bitext, plan.sentences), plan, folder)
        yield from _bitext_commands(bitext, plan, folder)
    for corpus in snapshot.corpora[:1]:
        count = min(plan.sentences, corpus.tokens.sentence_count)
        yield from _corpus_readers(corpus.tokens, count, plan, folder)
        yield from _corpus_commands(plan, folder)


def _command(
    name: str, arguments: Sequence[str | Path], plan: Plan, target: float | None = None
) -> Iterator[Row]:
    """Time `xgrasp NAME ARGUMENTS`, if the plan includes it."""
    if plan.only in name:
        taken = seconds(plan.clock, partial(run, [*XGRASP, *name.split(), *arguments]))
        yield Row(name, {"seconds": Figure(taken, target)})


def _first_pairs(bitext: Bitext, count: int) -> Pairs:
    rows = np.arange(min(count, len(bitext)))
    return list(zip(bitext.source.texts.take(rows), bitext.target.texts.take(rows), strict=True))


def _bitext_readers(pairs: Pairs, plan: Plan, folder: Path) -> Iterator[Row]:
    for path in write_bitexts(pairs, folder):
        if plan.only in (name := f"read {path.name}"):
            _read_all(path)  # Loads the format's code.
            rate = len(pairs) / seconds(plan.clock, partial(_read_all, path))
            yield Row(name, {"pairs/s": Figure(rate, is_rate=True)})


def _read_all(path: Path) -> None:
    deque(read_pairs(path, path.name, ReadOptions("zh", "en"), unheard), maxlen=0)


def _bitext_commands(bitext: Bitext, plan: Plan, folder: Path) -> Iterator[Row]:
    """Build from two line-parallel files, and tokenize one of them."""
    source, target = files = folder / "source.txt", folder / "target.txt"
    for file, side in zip(
        files, zip(*_first_pairs(bitext, ALIGNED_PAIRS), strict=True), strict=True
    ):
        file.write_text("".join(f"{' '.join(text.split())}\n" for text in side), encoding="utf-8")
    languages = [
        "--src-lang",
        bitext.source.language.code,
        "--tgt-lang",
        bitext.target.language.code,
    ]
    inputs = ["--src", source, "--tgt", target, *languages]
    yield from _command("align", [*inputs, "-o", folder / "aligned"], plan, ALIGN_TARGET)
    yield from _command("tokenize", [source, "--lang", bitext.source.language.code], plan)


def _corpus_readers(store: TokenStore, count: int, plan: Plan, folder: Path) -> Iterator[Row]:
    """Index on one core. The time of a single sentence is taken off, as that of starting."""
    words = sum(len(text.split()) for text in store.texts.take(np.arange(count)))
    (folder / "short").mkdir()
    shorts, paths = write_corpora(store, 1, folder / "short"), write_corpora(store, count, folder)
    for short, path in zip(shorts, paths, strict=True):
        if plan.only in (name := f"index {path.name}"):
            _index_seconds(short, plan)  # Loads the format's code.
            taken = _index_seconds(path, plan) - _index_seconds(short, plan)
            rate = words / max(taken, _LEAST_SECONDS)
            yield Row(name, {"words/s": Figure(rate, INDEX_TARGET, is_rate=True)})


def _index_seconds(path: Path, plan: Plan) -> float:
    with tempfile.TemporaryDirectory() as model:
        return seconds(plan.clock, partial(xgrasp.index_corpus, path, model, jobs=1, vectors=False))


def _corpus_commands(plan: Plan, folder: Path) -> Iterator[Row]:
    """Run the commands that take English text, on the files that the readers left."""
    text = folder / "corpus.txt"
    yield from _command("index", [text, "-o", folder / "indexed"], plan)
    yield from _command("index --add", [folder / "corpus.vrt", "-o", folder / "indexed"], plan)
    yield from _command("annotate", [text], plan)
    yield from _command("eval tagger", [folder / "corpus.conllu"], plan)

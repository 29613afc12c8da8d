"""Building the halves of a model."""

import os
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from xgrasp.api.linking import checked_pair
from xgrasp.api.model import Model
from xgrasp.api.opening import open_model
from xgrasp.build.runtime.progress import Progress
from xgrasp.languages.codes import language_code
from xgrasp.results import to_json
from xgrasp.settings import Layer, read_config
from xgrasp.store.origins import Where
from xgrasp.store.snapshot import DEFAULT_LANGUAGE

Inputs = str | Path | Sequence[str | Path]


@dataclass(frozen=True)
class Built:
    """A finished build."""

    model: Model
    seconds: float
    stage_seconds: dict[str, float]
    """The time of each stage that ran; a reused stage has none."""


def align(
    inputs: Inputs | Iterable[tuple[str, str]] = (),
    output: str | Path | None = None,
    *,
    src: str | Path | None = None,
    tgt: str | Path | None = None,
    documents: bool = False,
    src_lang: str | None = None,
    tgt_lang: str | None = None,
    pretokenized: bool = False,
    links: str | Path | None = None,
    symmetrize: str | None = None,
    max_phrase_length: int | None = None,
    prune: str | float | None = None,
    top: int | None = None,
    smoothing: str | None = None,
    dictionary: str | Path | None = None,
    no_dictionary: bool = False,
    format: str | None = None,
    encoding: str | None = None,
    columns: str | None = None,
    fields: Where = (),
    config: str | Path | None = None,
    add: bool = False,
    force: bool = False,
    jobs: int | None = None,
    memory: str | int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Built:
    """Build a model's bilingual half. The arguments are the options of `xgrasp align`.

    `inputs` is files, or pairs of texts. `fields` is `--set`: a mapping, or `KEY=VALUE` strings.
    """
    started = time.perf_counter()
    from xgrasp.build.align import BitextFiles, build_bitext
    from xgrasp.build.runtime.job import BuildOptions

    configured = read_config(config)
    given: Layer = {
        "text": _text_layer(configured, src_lang, tgt_lang, pretokenized),
        "alignment": {
            "symmetrize": symmetrize,
            "builtin_dictionary": False if no_dictionary else None,
        },
        "phrases": {
            "max_phrase_length": max_phrase_length,
            "prune": prune,
            "top": top,
            "smoothing": smoothing,
        },
    }
    text = configured.get("text", {})
    tags = str(src_lang or text.get("src_lang", "")), str(tgt_lang or text.get("tgt_lang", ""))
    options = BuildOptions(output, add, force, jobs, memory, scheduler, progress or Progress())
    with _as_files(inputs) as paths:
        files = BitextFiles(
            paths, src, tgt, links, dictionary, format, encoding, columns, fields, tags, documents
        )
        stage_seconds = build_bitext(files, [configured, given], options)
    return Built(open_model(options.folder), time.perf_counter() - started, stage_seconds)


def index_corpus(
    inputs: Inputs,
    output: str | Path | None = None,
    *,
    lang: str = DEFAULT_LANGUAGE,
    pretokenized: bool = False,
    annotator: str | None = None,
    vectors: bool | None = None,
    format: str | None = None,
    encoding: str | None = None,
    columns: str | None = None,
    fields: Where = (),
    config: str | Path | None = None,
    add: bool = False,
    force: bool = False,
    jobs: int | None = None,
    memory: str | int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Built:
    """Build a model's general corpus. The arguments are the options of `xgrasp index`."""
    started = time.perf_counter()
    from xgrasp.build.index import build_corpus
    from xgrasp.build.runtime.job import BuildOptions
    from xgrasp.readers.corpus.blocks import CorpusOptions

    given: Layer = {
        "text": {"annotator": annotator, "tokens": "pretokenized" if pretokenized else None},
        "association": {"vectors": vectors},
    }
    reading = CorpusOptions(format=format, encoding=encoding, columns=columns)
    options = BuildOptions(output, add, force, jobs, memory, scheduler, progress or Progress())
    stage_seconds = build_corpus(
        _listed(inputs), language_code(lang), reading, fields, [read_config(config), given], options
    )
    return Built(open_model(options.folder), time.perf_counter() - started, stage_seconds)


def remove_inputs(
    inputs: Inputs,
    output: str | Path | None = None,
    *,
    half: str | None = None,
    jobs: int | None = None,
    memory: str | int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> dict[str, list[str]]:
    """Take inputs out of a model, as `xgrasp remove` does, and return their names by half.

    `half` is `--from`: `bitext`, or the language of a general corpus.
    """
    from xgrasp.build import remove
    from xgrasp.build.runtime.job import BuildOptions

    options = BuildOptions(output, False, False, jobs, memory, scheduler, progress or Progress())
    key = half and language_code(half)
    return remove.remove_inputs(_listed(inputs), key, options)


def upgrade(
    output: str | Path | None = None,
    *,
    jobs: int | None = None,
    memory: str | int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Built:
    """Give a model from an earlier release what it lacks, as `xgrasp upgrade` does."""
    started = time.perf_counter()
    from xgrasp.build.runtime.job import BuildOptions
    from xgrasp.build.upgrade import upgrade_model

    options = BuildOptions(output, False, False, jobs, memory, scheduler, progress or Progress())
    stage_seconds = upgrade_model(options)
    return Built(open_model(options.folder), time.perf_counter() - started, stage_seconds)


def _text_layer(
    configured: Layer, src_lang: str | None, tgt_lang: str | None, pretokenized: bool
) -> dict[str, Any]:
    """Return a config's text settings under the options, with each language as its code."""
    text = dict(configured.get("text", {}))
    for key, language in (("src_lang", src_lang), ("tgt_lang", tgt_lang)):
        if isinstance(name := language or text.get(key), str):
            text[key] = language_code(name)
    if pretokenized and text.get("tokens") != "verbatim":
        text["tokens"] = "pretokenized"
    return text


@contextmanager
def _as_files(inputs: Inputs | Iterable[tuple[str, str]]) -> Iterator[list[str | Path]]:
    """Give the files that are named, or a temporary one that has the pairs."""
    items = [inputs] if isinstance(inputs, str | Path) else list(inputs)
    paths = [each for each in items if isinstance(each, str | os.PathLike)]
    if len(paths) == len(items):
        yield paths
        return
    with TemporaryDirectory(prefix="xgrasp-") as folder:
        path = Path(folder, "pairs.jsonl")
        with path.open("w", encoding="utf-8") as file:
            for source, target in map(checked_pair, items):
                print(to_json({"source": source, "target": target}), file=file)
        yield [path]


def _listed(inputs: Inputs) -> list[str | Path]:
    return [inputs] if isinstance(inputs, str | Path) else list(inputs)

"""What a model holds."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any

from xgrasp.api.base import ModelBase
from xgrasp.results import Result
from xgrasp.store import format1
from xgrasp.store.left_out import LeftOut, LeftOutList
from xgrasp.store.manifest import BITEXT
from xgrasp.store.origins import INPUT
from xgrasp.store.snapshot import Corpus

_VALUES_LISTED = 20
_FOLDERS = re.compile(r"/.*/(?=.)")
"""The folders in the path of a spaCy pipeline, which `info` does not give away."""


@dataclass(frozen=True)
class InputInfo(Result):
    """An input of a half."""

    input: str
    records: int | None
    """Its pairs or documents that are in the model; None in format 1."""
    fields: dict[str, str]
    """What `--set` gave it."""


@dataclass(frozen=True)
class FieldInfo(Result):
    """A key that `--where` can ask about."""

    key: str
    distinct: int
    values: list[str]
    """The first 20, in order."""


@dataclass(frozen=True)
class HalfInfo(Result):
    """The bitext, or a general corpus. A bitext's sizes are those of its distinct target text."""

    name: str
    """`bitext`, or the code of a corpus's language."""
    documents: int
    sentences: int
    tokens: int
    skipped: dict[str, int]
    inputs: list[InputInfo]
    fields: list[FieldInfo] | None
    """None until a half of format 1 is upgraded."""


@dataclass(frozen=True)
class Info(Result):
    """A model's sizes. A count is 0 where the model lacks the half that it is of."""

    path: str
    """The model's folder as it was named, or only its last part if that was an absolute path."""
    format_version: int
    settings: dict[str, dict[str, Any]]
    inputs: dict[str, list[str]]
    """The files that the `bitext` and the `corpus`, in any language, were built from."""
    pairs: int
    """The input pairs that are in the model."""
    skipped: dict[str, int]
    """The input pairs that are not, by reason."""
    aligner: str | None
    """What linked the words: `eflomal`, `warm start` where that was absent, or `given`."""
    split: int
    duplicates: int
    phrase_pairs_extracted: int
    phrase_pairs: int
    skip_pairs_extracted: int
    skip_pairs: int
    corpus: str | None
    """The text that the next three count, English if there is any: `general`, `bitext` or None."""
    documents: int
    sentences: int
    tokens: int
    corpus_skipped: dict[str, int]
    """What `index` left out of it, by reason."""
    halves: list[HalfInfo]


class Inspection(ModelBase):
    """Sizes, settings and soundness."""

    def info(self) -> Info:
        """Return the model's sizes, inputs, fields and settings."""
        return self._info

    @cached_property
    def _info(self) -> Info:
        from xgrasp.readers.files.opening import printable

        snapshot = self._snapshot
        bitext, path = snapshot.bitext, snapshot.path
        facts = bitext.parts["tokens"].facts | bitext.parts["tables"].facts if bitext else {}
        counts = ("pairs", "split", "duplicates", "phrase_pairs", "skip_pairs")
        counts_before_pruning = ("phrase_pairs_extracted", "skip_pairs_extracted")
        text = next(iter([*snapshot.corpora, *snapshot.generals.values()]), None)
        inputs: dict[str, list[str]] = {}
        for key, half in snapshot.manifest.halves.items():
            files = [file.name for each in half.inputs if each.records != 0 for file in each.files]
            inputs.setdefault(key if key == BITEXT else "corpus", []).extend(files)
        settings = self.settings.as_dict()
        settings["text"]["annotator"] = _FOLDERS.sub("", self.settings.text.annotator)
        return Info(
            path=printable(path.name if path.is_absolute() else path),
            format_version=snapshot.manifest.format_version,
            settings=settings,
            inputs=inputs,
            skipped=facts.get("skipped", {}),
            aligner=_aligner(bitext.parts["links"].facts) if bitext else None,
            corpus=text.label if text else None,
            documents=text.tokens.document_count if text else 0,
            sentences=text.tokens.sentence_count if text else 0,
            tokens=text.tokens.token_count if text else 0,
            corpus_skipped=text.parts["tokens"].facts["skipped"] if text and text.general else {},
            halves=[self._half_info(key, corpus) for key, corpus in self._halves().items()],
            **{name: facts.get(name, 0) for name in (*counts, *counts_before_pruning)},
        )

    def skipped(self, half: str = BITEXT) -> Iterator[LeftOut]:
        """Yield the file, line and reason of each pair that was left out.

        With a language's code as `half`, yield those of the documents of its general corpus.
        """
        if half == BITEXT:
            self._snapshot.require_bitext()
        if half not in self._halves():
            return iter(())
        names = self._snapshot.manifest.halves[half].renamed
        records = LeftOutList(self._halves()[half].parts["tokens"])
        return (replace(each, file=format1.renamed(each.file, names)) for each in records)

    def verify(self) -> None:
        """Check every file against its digest, raising `ModelError` if one has changed."""
        for stage in {stage for each in self._halves().values() for stage in each.parts.values()}:
            stage.verify()

    def _halves(self) -> dict[str, Corpus]:
        bitext = self._snapshot.bitext
        return ({BITEXT: bitext.sides[1]} if bitext else {}) | self._snapshot.generals

    def _half_info(self, key: str, corpus: Corpus) -> HalfInfo:
        store, inputs = corpus.tokens, self._snapshot.manifest.halves[key].inputs
        return HalfInfo(
            key,
            store.document_count,
            store.sentence_count,
            store.token_count,
            corpus.parts["tokens"].facts["skipped"],
            [InputInfo(each.name, each.records, each.fields) for each in inputs],
            _fields(corpus) if corpus.has_origins else None,
        )


def _aligner(facts: dict[str, Any]) -> str:
    if "eflomal_sweeps" not in facts:
        return "given"
    return "eflomal" if facts["eflomal_sweeps"] else "warm start"


def _fields(corpus: Corpus) -> list[FieldInfo]:
    origins = corpus.origins
    return [
        FieldInfo(key, len(entries), list(islice(origins.values(key), _VALUES_LISTED)))
        for key, entries in origins.keys.items()
        if key != INPUT
    ]

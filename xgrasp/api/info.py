"""What a model holds."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from xgrasp.api.base import ModelBase
from xgrasp.store.left_out import LeftOut, read_left_out


@dataclass(frozen=True)
class Info:
    """A model's sizes. A count is 0 where the model lacks the half that it is of."""

    path: str
    format_version: int
    settings: dict[str, dict[str, Any]]
    inputs: dict[str, list[str]]
    """The files that the `bitext` and the `corpus` were built from."""
    pairs: int
    """The input pairs that are in the model."""
    skipped: dict[str, int]
    """The input pairs that are not, by reason."""
    split: int
    duplicates: int
    phrase_pairs_extracted: int
    phrase_pairs: int
    skip_pairs_extracted: int
    skip_pairs: int
    corpus: str | None
    """The English that the next three count: `general`, `bitext` or None."""
    documents: int
    sentences: int
    tokens: int
    corpus_skipped: dict[str, int]
    """What `index` left out, by reason."""


class Inspection(ModelBase):
    """Sizes, settings and soundness."""

    def info(self) -> Info:
        """Return the model's sizes, inputs and settings."""
        from xgrasp.readers.files.opening import printable

        snapshot = self._snapshot
        bitext, manifest = snapshot.bitext, snapshot.manifest
        facts = bitext.parts["tokens"].facts | bitext.parts["tables"].facts if bitext else {}
        counts = ("pairs", "split", "duplicates", "phrase_pairs", "skip_pairs")
        counts_before_pruning = ("phrase_pairs_extracted", "skip_pairs_extracted")
        english = next(iter(snapshot.corpora), None)
        halves = {"bitext": manifest.bitext, "corpus": manifest.corpora.get("en")}
        general = snapshot.general
        return Info(
            path=printable(snapshot.path),
            format_version=manifest.format_version,
            settings=self.settings.as_dict(),
            inputs={
                name: [file.name for file in half.inputs] for name, half in halves.items() if half
            },
            skipped=facts.get("skipped", {}),
            corpus=english.label if english else None,
            documents=english.tokens.document_count if english else 0,
            sentences=english.tokens.sentence_count if english else 0,
            tokens=english.tokens.token_count if english else 0,
            corpus_skipped=general.parts["tokens"].facts["skipped"] if general else {},
            **{name: facts.get(name, 0) for name in (*counts, *counts_before_pruning)},
        )

    def skipped(self) -> Iterator[LeftOut]:
        """Yield the file, line and reason of each input pair that was left out."""
        return read_left_out(self._snapshot.require_bitext().parts["tokens"])

    def verify(self) -> None:
        """Check every file against its digest, raising `ModelError` if one has changed."""
        for half in (self._snapshot.bitext, self._snapshot.general):
            for stage in set(half.parts.values()) if half else ():
                stage.verify()

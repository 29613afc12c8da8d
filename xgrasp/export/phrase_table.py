"""Exports phrase tables and the reordering model."""

from collections.abc import Callable, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from alignment.inner_links import inner_links
from alignment.phrases import Pairs, Phrases
from alignment.ragged import Array, offsets_of
from alignment.reordering import orientation_probabilities
from xgrasp.errors import DataError
from xgrasp.export.line_order import SEPARATOR, blocks_in_line_order
from xgrasp.export.spelling import Speller, shown_masks
from xgrasp.export.strings import TEXT, formatted, joined, link_text
from xgrasp.store.phrases import Kind, PhraseTable
from xgrasp.store.snapshot import Bitext

Columns = dict[str, pa.Array | Array]

_SCORES = (
    "p_source_given_target",
    "lex_source_given_target",
    "p_target_given_source",
    "lex_target_given_source",
)
_COUNTS = ("count", "source_count", "target_count")
_SENTENCE_COUNTS = ("pair_sentences", "source_sentences", "target_sentences")
_ORIENTATIONS = tuple(
    f"{neighbour}_{orientation}"
    for neighbour in ("previous", "next")
    for orientation in ("monotone", "swap", "discontinuous")
)


class RowFormatter:
    """Turns rows of one table into columns of text and numbers."""

    def __init__(self, bitext: Bitext, kind: Kind, moses: bool) -> None:
        self.table = PhraseTable(bitext, kind)
        self.source = Speller.of(bitext.source, bitext.settings, moses)
        # Other languages' lemmas are only keys: Chinese ones are folded to one script.
        lemmas = kind == "skip" and bitext.target.language == "en"
        self.target = Speller.of(bitext.target, bitext.settings, moses, lemmas)

    def phrase_columns(self, rows: Array) -> Columns:
        """Return the named columns of the phrase table."""
        table, pairs = self.table, self.table.occurrences(rows)
        return {
            **self._phrases(pairs),
            "kind": pa.repeat(pa.scalar(table.kind, TEXT), len(rows)),
            **dict(zip(_SCORES, table.scores[rows].T, strict=True)),
            "alignment": self._alignments(pairs),
            **dict(zip(_COUNTS, table.counts[rows].T.astype(np.int64), strict=True)),
            "significance": table.significance(rows),
            **dict(
                zip(_SENTENCE_COUNTS, table.sentence_counts[rows].T.astype(np.int64), strict=True)
            ),
        }

    def phrase_lines(self, rows: Array) -> pa.Array:
        """Return lines of Moses's phrase table."""
        pairs = self.table.occurrences(rows)
        scores, counts = _numbers(self.table.scores[rows]), self.table.counts[rows][:, ::-1]
        fields = *self._phrases(pairs).values(), scores, self._alignments(pairs), _numbers(counts)
        return joined(*fields, SEPARATOR, separator=f" {SEPARATOR} ")

    def reordering_columns(self, rows: Array) -> Columns:
        """Return the named columns of the reordering model."""
        named = zip(_ORIENTATIONS, self._orientations(rows).T, strict=True)
        return self._phrases(self.table.occurrences(rows)) | dict(named)

    def reordering_lines(self, rows: Array) -> pa.Array:
        """Return lines of Moses's reordering table."""
        phrases = self._phrases(self.table.occurrences(rows)).values()
        scores = (formatted(column, "%g") for column in self._orientations(rows).T)
        return joined(*phrases, joined(*scores), separator=f" {SEPARATOR} ")

    def _phrases(self, pairs: Pairs) -> Columns:
        return {
            "source": self.source.phrases(pairs.source),
            "target": self.target.phrases(pairs.target),
        }

    def _orientations(self, rows: Array) -> Array:
        return orientation_probabilities(self.table.orientations[rows], self.table.counts[rows, 0])

    def _alignments(self, pairs: Pairs) -> pa.Array:
        """Return the links inside pairs, in which the mark of a gap counts as a token."""
        bitext = self.table.bitext
        offsets = bitext.source.sentence_offsets, bitext.target.sentence_offsets
        linked = inner_links(
            bitext.links, *offsets, pairs, bitext.settings.phrases.max_phrase_length
        )
        rows, targets = np.nonzero(linked)
        sources = Phrases(np.zeros_like(rows), linked[rows, targets]).positions()
        rows, targets = (np.repeat(values, sources.lengths) for values in (rows, targets))
        ends = (
            np.bitwise_count(shown_masks(side.masks)[rows] & (1 << steps) - 1)
            for side, steps in ((pairs.source, sources.values), (pairs.target, targets))
        )
        return link_text(
            next(ends), next(ends), offsets_of(np.bincount(rows, minlength=len(linked)))
        )


def table_records(
    bitext: Bitext, kinds: list[Kind], columns: Callable[[RowFormatter, Array], Columns], size: int
) -> Iterator[pa.RecordBatch]:
    """Yield the tables' rows as they are stored: by source phrase, commonest first."""
    for kind in kinds:
        text = RowFormatter(bitext, kind, moses=False)
        for start in range(0, max(len(text.table), 1), size):
            yield pa.record_batch(
                columns(text, np.arange(start, min(start + size, len(text.table))))
            )
            text.table.release()


def table_lines(
    bitext: Bitext, kinds: list[Kind], lines: Callable[[RowFormatter, Array], pa.Array], size: int
) -> Iterator[pa.Array]:
    """Yield the tables' lines together in Moses's order, which is that of their bytes."""
    texts = [RowFormatter(bitext, kind, moses=True) for kind in kinds]
    if any(
        pc.index(side.tokens, SEPARATOR).as_py() >= 0 for side in (texts[0].source, texts[0].target)
    ):
        raise DataError(
            f"the text has the token {SEPARATOR}, which a Moses table cannot hold; "
            "use --format tsv, or build without --config moses to have it escaped"
        )
    for block in blocks_in_line_order([text.table for text in texts], texts[0].source, size):
        found = pa.concat_arrays([lines(*part) for part in zip(texts, block, strict=True)])
        yield found.take(pc.sort_indices(found))
        for text in texts:
            text.table.release()


def _numbers(columns: Array) -> pa.Array:
    return joined(*(formatted(column, "%g") for column in columns.T.astype(np.float32)))

"""Exports phrase tables and the reordering model."""

from collections.abc import Callable, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from alignment.arrays.ragged import Array, offsets_of
from alignment.phrases.inner_links import inner_links
from alignment.phrases.places import Pairs, Phrases
from alignment.phrases.reordering import orientation_probabilities
from xgrasp.errors import DataError
from xgrasp.export.budget import Budget
from xgrasp.export.line_order import SEPARATOR, LineOrder
from xgrasp.export.spelling import Speller, shown_masks
from xgrasp.export.strings import TEXT, formatted, joined, link_text
from xgrasp.store.paging import Pager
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

    def __init__(self, bitext: Bitext, kind: Kind, pager: Pager, moses: bool) -> None:
        self._pager = pager
        self.table = PhraseTable(bitext, kind)
        self.source = Speller.of(bitext.source, bitext.settings, pager, moses)
        # Where words do not inflect, lemmas are only keys: Chinese ones are folded to one script.
        language = bitext.target.language
        lemmas = kind == "skip" and language.morphology.inflects and language.is_analysed
        self.target = Speller.of(bitext.target, bitext.settings, pager, moses, lemmas)

    def phrase_columns(self, rows: Array) -> Columns:
        """Return the named columns of the phrase table."""
        table, pairs = self.table, self._occurrences(rows)
        return {
            **self._phrases(*pairs),
            "kind": pa.repeat(pa.scalar(table.kind, TEXT), len(rows)),
            **dict(zip(_SCORES, table.scores[rows].T, strict=True)),
            "alignment": self._alignments(*pairs),
            **dict(zip(_COUNTS, table.counts[rows].T.astype(np.int64), strict=True)),
            "significance": table.significance(rows),
            **dict(
                zip(_SENTENCE_COUNTS, table.sentence_counts[rows].T.astype(np.int64), strict=True)
            ),
        }

    def phrase_lines(self, rows: Array) -> pa.Array:
        """Return lines of Moses's phrase table."""
        pairs = self._occurrences(rows)
        scores, counts = _numbers(self.table.scores[rows]), self.table.counts[rows][:, ::-1]
        fields = *self._phrases(*pairs).values(), scores, self._alignments(*pairs), _numbers(counts)
        return joined(*fields, SEPARATOR, separator=f" {SEPARATOR} ")

    def reordering_columns(self, rows: Array) -> Columns:
        """Return the named columns of the reordering model."""
        named = zip(_ORIENTATIONS, self._orientations(rows).T, strict=True)
        return self._phrases(*self._occurrences(rows)) | dict(named)

    def reordering_lines(self, rows: Array) -> pa.Array:
        """Return lines of Moses's reordering table."""
        phrases = self._phrases(*self._occurrences(rows)).values()
        scores = (formatted(column, "%g") for column in self._orientations(rows).T)
        return joined(*phrases, joined(*scores), separator=f" {SEPARATOR} ")

    def _occurrences(self, rows: Array) -> tuple[Phrases, Phrases]:
        return self.table.phrases("source", rows), self.table.phrases("target", rows)

    def _phrases(self, source: Phrases, target: Phrases) -> Columns:
        return {"source": self.source.phrases(source), "target": self.target.phrases(target)}

    def _orientations(self, rows: Array) -> Array:
        return orientation_probabilities(self.table.orientations[rows], self.table.counts[rows, 0])

    def _alignments(self, source: Phrases, target: Phrases) -> pa.Array:
        """Return the links inside pairs, in which the mark of a gap counts as a token."""
        linked = self._inner_links(source, target)
        rows, targets = np.nonzero(linked)
        sources = Phrases(np.zeros_like(rows), linked[rows, targets]).positions()
        rows, targets = (np.repeat(values, sources.lengths) for values in (rows, targets))
        return link_text(
            _shown_before(source, rows, sources.values),
            _shown_before(target, rows, targets),
            offsets_of(np.bincount(rows, minlength=len(linked))),
        )

    def _inner_links(self, source: Phrases, target: Phrases) -> Array:
        bitext = self.table.bitext
        links, limit = bitext.links, bitext.settings.phrases.max_phrase_length
        offsets = bitext.source.sentence_offsets, bitext.target.sentence_offsets
        linked = np.empty((len(source.starts), limit), np.int32)
        read = links.values, links.offsets, *offsets
        for near in self._pager.windows(source.starts, len(bitext.source.words), *read):
            sides = [Phrases(side.starts[near], side.masks[near]) for side in (source, target)]
            sentences = bitext.source.sentence_of(sides[0].starts).astype(np.int32)
            linked[near] = inner_links(links, *offsets, Pairs(sentences, *sides), limit)
        return linked


def table_records(
    bitext: Bitext,
    kinds: list[Kind],
    columns: Callable[[RowFormatter, Array], Columns],
    budget: Budget,
) -> Iterator[pa.RecordBatch]:
    """Yield the tables' rows as they are stored: by source phrase, commonest first."""
    for kind in kinds:
        formatter = RowFormatter(bitext, kind, budget.pager, moses=False)
        count = len(formatter.table)
        for start in range(0, max(count, 1), budget.rows):
            rows = np.arange(start, min(start + budget.rows, count))
            yield pa.record_batch(columns(formatter, rows))
            formatter.table.release()


def table_lines(
    bitext: Bitext,
    kinds: list[Kind],
    lines: Callable[[RowFormatter, Array], pa.Array],
    budget: Budget,
) -> Iterator[pa.Array]:
    """Yield the tables' lines together in Moses's order, which is that of their bytes."""
    formatters = [RowFormatter(bitext, kind, budget.pager, moses=True) for kind in kinds]
    tables = [each.table for each in formatters]
    spellers = {
        "source": [each.source for each in formatters],
        "target": [each.target for each in formatters],
    }
    if any(pc.index(side[0].tokens, SEPARATOR).as_py() >= 0 for side in spellers.values()):
        raise DataError(
            "separator-in-text",
            "the text has the token |||, which a Moses table cannot hold; "
            "use --format tsv, or build without --config moses to have it escaped",
        )
    for block in LineOrder(tables, spellers, budget.rows).blocks():
        found = pa.concat_arrays([lines(*part) for part in zip(formatters, block, strict=True)])
        yield found.take(pc.sort_indices(found))
        for table in tables:
            table.release()


def _shown_before(phrases: Phrases, rows: Array, steps: Array) -> Array:
    """Count the tokens and marks of gaps that some phrases show before so many steps."""
    return np.asarray(np.bitwise_count(shown_masks(phrases.masks)[rows] & ((1 << steps) - 1)))


def _numbers(columns: Array) -> pa.Array:
    return joined(*(formatted(column, "%g") for column in columns.T.astype(np.float32)))

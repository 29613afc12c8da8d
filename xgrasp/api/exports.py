"""Writing a model's tables, links and tokens for other programs.

`output` is a file's name, a binary stream, or None for stdout. A name that ends in .gz, .xz or
.zst is compressed, and one with .tsv, .jsonl or .parquet chooses the format if `format` does not.
`memory` is a size such as "1G" that the export stays within; 4G if None, or more if that is needed.
"""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from xgrasp.api.base import ModelBase
from xgrasp.errors import ModelError, UsageError

if TYPE_CHECKING:
    import pyarrow as pa

    from xgrasp.export.budget import Budget
    from xgrasp.export.output import Output
    from xgrasp.store.phrases import Kind
    from xgrasp.store.snapshot import Bitext

FORMATS = ("moses", "tsv", "jsonl", "parquet")
DIRECTIONS = ("f2e", "e2f")


class Exports(ModelBase):
    """The methods behind `xgrasp export` and `xgrasp tokenize`."""

    def export_phrase_table(
        self,
        output: "Output" = None,
        *,
        format: str | None = None,
        skip_phrases: bool = False,
        memory: str | int | None = None,
    ) -> None:
        """Write the phrase pairs that survived pruning; by default as Moses does."""
        from xgrasp.export.phrase_table import RowFormatter, table_lines, table_records

        bitext, budget = self._bitext_within(memory)
        if skip_phrases and not bitext.settings.phrases.skip_phrases:
            raise ModelError(
                "this model was built without skip-phrases; build it with `skip_phrases = true`"
            )
        kinds: list[Kind] = ["contiguous", "skip"] if skip_phrases else ["contiguous"]
        lines = table_lines(bitext, kinds, RowFormatter.phrase_lines, budget)
        _write(
            output, format, lines, table_records(bitext, kinds, RowFormatter.phrase_columns, budget)
        )

    def export_reordering(
        self, output: "Output" = None, *, format: str | None = None, memory: str | int | None = None
    ) -> None:
        """Write the wbe-msd-bidirectional-fe reordering model of the phrase table's pairs."""
        from xgrasp.export.phrase_table import RowFormatter, table_lines, table_records

        bitext, budget = self._bitext_within(memory)
        lines = table_lines(bitext, ["contiguous"], RowFormatter.reordering_lines, budget)
        records = table_records(bitext, ["contiguous"], RowFormatter.reordering_columns, budget)
        _write(output, format, lines, records)

    def export_lexicon(
        self,
        output: "Output" = None,
        *,
        format: str | None = None,
        direction: str = "f2e",
        memory: str | int | None = None,
    ) -> None:
        """Write the word translation probabilities; for Moses, `lex.f2e` or `lex.e2f`."""
        from xgrasp.export.lexicon import lexicon_lines, lexicon_records

        if direction not in DIRECTIONS:
            raise UsageError(f"the direction {direction} is neither f2e nor e2f")
        bitext, budget = self._bitext_within(memory)
        _write(
            output,
            format,
            lexicon_lines(bitext, direction, budget),
            lexicon_records(bitext, budget),
        )

    def export_links(
        self, output: "Output" = None, *, format: str | None = None, memory: str | int | None = None
    ) -> None:
        """Write one line of `i-j` links for each input pair, blank if it was left out."""
        from xgrasp.export.pairs import link_records

        bitext, budget = self._bitext_within(memory)
        lines = (batch["links"] for batch in link_records(bitext, budget))
        _write(output, format, lines, link_records(bitext, budget), line_formats=("moses", "tsv"))

    def export_bitext(
        self, output: "Output" = None, *, format: str | None = None, memory: str | int | None = None
    ) -> None:
        """Write the tokens that the links index, source TAB target; for Moses, escaped."""
        from xgrasp.export.pairs import bitext_lines, bitext_records

        bitext, budget = self._bitext_within(memory)
        lines = bitext_lines(bitext, budget, moses=format == "moses")
        _write(output, format, lines, bitext_records(bitext, budget), line_formats=("moses", "tsv"))

    def tokenize(
        self, lines: Iterable[str], language: str, *, escape: bool = True
    ) -> Iterator[str]:
        """Yield each line cut, cased and escaped as the tokens of the Moses table are."""
        from xgrasp.export.new_text import tokenized

        if isinstance(lines, str):
            lines = [lines]
        for batch in tokenized(lines, language, self.settings.text, escape):
            yield from batch.to_pylist()

    def _bitext_within(self, memory: str | int | None) -> tuple["Bitext", "Budget"]:
        from xgrasp.budget.bound import MemoryBound
        from xgrasp.export.budget import Budget, least_memory

        bitext, bound = self._snapshot.require_bitext(), MemoryBound.of(memory)
        total = bound.total if bound.is_given else max(bound.total, 2 * least_memory(bitext))
        return bitext, Budget.within(total, bitext)


def _write(
    output: "Output",
    format: str | None,
    lines: Iterator["pa.Array"],
    records: Iterator["pa.RecordBatch"],
    line_formats: tuple[str, ...] = ("moses",),
) -> None:
    """Write whichever of two generators the format calls for; the other never starts."""
    from xgrasp.export.output import choose_format, opened
    from xgrasp.export.records import write_records
    from xgrasp.export.strings import write_lines

    format = choose_format(format, output, FORMATS)
    with opened(output) as file:
        if format in line_formats:
            for block in lines:
                write_lines(block, file)
        else:
            write_records(records, format, file)

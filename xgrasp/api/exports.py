"""Writing a model's tables, links and tokens for other programs.

`output` is a file's name, a binary stream, or None for stdout. A name that ends in .gz, .xz or
.zst is compressed, and one with .tsv, .jsonl or .parquet chooses the format. A name that promises
another format is refused, as are the model's own files and its inputs.
`memory` is a size such as "1G" that the export stays within; 4G if None, or more if that is needed.
"""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from xgrasp.api.base import ModelBase
from xgrasp.errors import ModelError
from xgrasp.results import check_choice, check_range
from xgrasp.store.origins import Where

if TYPE_CHECKING:
    import pyarrow as pa

    from xgrasp.export.budget import Budget
    from xgrasp.export.output import Destination, Output
    from xgrasp.export.pairs import Selection
    from xgrasp.store.phrases import Kind
    from xgrasp.store.snapshot import Bitext

FORMATS = ("moses", "tsv", "jsonl", "parquet")
BITEXT_FORMATS = ("tsv", "moses", "jsonl", "parquet", "tmx", "xlsx")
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
                "no-skip-phrases",
                "this model was built without skip-phrases; build it with `skip_phrases = true`",
            )
        kinds: list[Kind] = ["contiguous", "skip"] if skip_phrases else ["contiguous"]
        lines = table_lines(bitext, kinds, RowFormatter.phrase_lines, budget)
        records = table_records(bitext, kinds, RowFormatter.phrase_columns, budget)
        _write(self._destination(output, format), lines, records)

    def export_reordering(
        self, output: "Output" = None, *, format: str | None = None, memory: str | int | None = None
    ) -> None:
        """Write the wbe-msd-bidirectional-fe reordering model of the phrase table's pairs."""
        from xgrasp.export.phrase_table import RowFormatter, table_lines, table_records

        bitext, budget = self._bitext_within(memory)
        lines = table_lines(bitext, ["contiguous"], RowFormatter.reordering_lines, budget)
        records = table_records(bitext, ["contiguous"], RowFormatter.reordering_columns, budget)
        _write(self._destination(output, format), lines, records)

    def export_lexicon(
        self,
        output: "Output" = None,
        *,
        format: str | None = None,
        direction: str | None = None,
        memory: str | int | None = None,
    ) -> None:
        """Write the word translation probabilities; for Moses, `lex.f2e` or `lex.e2f`.

        The direction is by default the one in the file's name, else f2e.
        """
        from xgrasp.export.lexicon import lexicon_lines, lexicon_records

        destination = self._destination(output, format)
        direction = _choose_direction(direction, destination)
        bitext, budget = self._bitext_within(memory)
        _write(
            destination, lexicon_lines(bitext, direction, budget), lexicon_records(bitext, budget)
        )

    def export_links(
        self,
        output: "Output" = None,
        *,
        format: str | None = None,
        memory: str | int | None = None,
        where: Where | None = None,
        min_score: float = 0,
    ) -> None:
        """Write one line of `i-j` links for each input pair, blank if it was left out.

        A pair that fails `where` or scores under `min_score` has no line, here or in the bitext.
        """
        from xgrasp.export.pairs import link_records

        bitext, budget = self._bitext_within(memory)
        selection = self._selection(where, min_score)
        lines = (batch["links"] for batch in link_records(bitext, budget, selection))
        _write(
            self._destination(output, format, {"moses": "tsv"}),
            lines,
            link_records(bitext, budget, selection, scored=True),
            ("moses", "tsv"),
        )

    def export_bitext(
        self,
        output: "Output" = None,
        *,
        format: str | None = None,
        memory: str | int | None = None,
        where: Where | None = None,
        min_score: float = 0,
    ) -> None:
        """Write the tokens that the links index, source TAB target; for Moses, escaped.

        TMX, XLSX and JSON Lines have the original text instead, with origins and scores.
        """
        from xgrasp.export.originals import ORIGINAL_FORMATS, write_originals
        from xgrasp.export.output import Destination
        from xgrasp.export.pairs import bitext_lines, bitext_records

        bitext, budget = self._bitext_within(memory)
        selection = self._selection(where, min_score)
        also_valid_as = {"moses": "tsv", "tmx": "xml"}
        destination = Destination(output, self._snapshot, format, BITEXT_FORMATS, also_valid_as)
        if destination.format in ORIGINAL_FORMATS:
            with destination.opened() as file:
                write_originals(self._snapshot, budget, selection, destination.format, file)
            return
        lines = bitext_lines(bitext, budget, selection, moses=destination.format == "moses")
        records = bitext_records(bitext, budget, selection, scored=True)
        _write(destination, lines, records, ("moses", "tsv"))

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
        from xgrasp.export.budget import Budget

        bitext = self._snapshot.require_bitext()
        return bitext, Budget.within(memory, bitext)

    def _selection(self, where: Where | None, min_score: float) -> "Selection":
        from xgrasp.export.pairs import Selection

        check_range("min_score", min_score, 0, 1)
        side = self._snapshot.require_bitext().sides[0]
        return Selection(side.origins.select(where) if where else None, min_score)

    def _destination(
        self, output: "Output", format: str | None, also_valid_as: dict[str, str] | None = None
    ) -> "Destination":
        from xgrasp.export.output import Destination

        return Destination(output, self._snapshot, format, FORMATS, also_valid_as)


def _choose_direction(asked: str | None, destination: "Destination") -> str:
    from xgrasp.export.names import contradiction, endings

    check_choice("direction", asked, DIRECTIONS)
    named, _ = endings(destination.name)
    if named not in DIRECTIONS:
        return asked or DIRECTIONS[0]
    if asked not in (None, named):
        raise contradiction(destination.name, f"lex.{asked}")
    return named


def _write(
    destination: "Destination",
    lines: Iterator["pa.Array"],
    records: Iterator["pa.RecordBatch"],
    line_formats: tuple[str, ...] = ("moses",),
) -> None:
    """Write whichever of two generators the format calls for; the other never starts."""
    from xgrasp.export.records import write_records
    from xgrasp.export.strings import write_lines

    with destination.opened() as file:
        if destination.format in line_formats:
            for block in lines:
                write_lines(block, file)
        else:
            write_records(records, destination.format, file)

"""Two files with one sentence a line, each the translation of the other."""

from collections.abc import Iterator
from itertools import count, islice, repeat

from xgrasp.errors import DataError
from xgrasp.readers.bitext.orientation import target_comes_first
from xgrasp.readers.bitext.pairs import NoBitextError, Pair, ReadOptions
from xgrasp.readers.files.opening import InputFile, Notice
from xgrasp.readers.files.other_kinds import require_text
from xgrasp.readers.tables.table import take_sample


def pairs_of_twins(
    source: InputFile, target: InputFile, options: ReadOptions, notice: Notice
) -> Iterator[Pair]:
    """Yield line `i` of one file with line `i` of the other."""
    for file in (source, target):
        require_text(file)
        file.announce_encoding(notice)
    name = f"{source.name} with {target.name}"
    if not _common_length(source, target):
        raise NoBitextError(f"{name} has no sentence pairs: both are empty")
    if target_comes_first(name, _sample(source), _sample(target), options, notice):
        source, target = target, source
    return map(Pair, source.lines(), target.lines(), repeat(source.input_name), count(1))


def _sample(file: InputFile) -> list[str]:
    rows = ((0, [line]) for line in file.lines())
    return [cells[0] for _, cells in take_sample(rows)]


def _common_length(source: InputFile, target: InputFile) -> int:
    """Count the lines before any is used. Blank lines at the end of one file shift nothing."""
    counts = [sum(map(len, file.line_batches())) for file in (source, target)]
    longer = source if counts[0] > counts[1] else target
    if counts[0] != counts[1] and any(map(str.strip, islice(longer.lines(), min(counts), None))):
        raise DataError(
            f"{source.name} has {counts[0]} lines but {target.name} has {counts[1]}; "
            "parallel files need the same number of lines"
        )
    return min(counts)

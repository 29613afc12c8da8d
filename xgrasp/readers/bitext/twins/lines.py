"""Reading twins line by line."""

import re
from collections.abc import Iterator
from itertools import count, islice, repeat

from xgrasp.errors import DataError
from xgrasp.readers.bitext.language_tags import tags_in_names
from xgrasp.readers.bitext.orientation import target_comes_first
from xgrasp.readers.bitext.pairs import NoBitextError, Pair, ReadOptions, no_pairs
from xgrasp.readers.files.opening import InputFile, Notice
from xgrasp.readers.files.other_kinds import require_text
from xgrasp.readers.tables.table import take_sample

_KEY_OR_TAG = re.compile(r"""\s*+(?:<[A-Za-z][^<>]*+>|("?)[a-z][\w.-]{2,}+\1 *[=:](?!//))""")


def pairs_of_twins(
    source: InputFile, target: InputFile, input: str, options: ReadOptions, notice: Notice
) -> Iterator[Pair]:
    """Yield line `i` of one file with line `i` of the other."""
    for file in (source, target):
        require_text(file, notice)
    name = f"{source.name} with {target.name}"
    samples = _sample(source), _sample(target)
    if options.tokens == "raw":
        _refuse_keyed_lines(name, *samples)
    if not _common_length(source, target):
        raise no_pairs(name)
    if target_comes_first(name, *samples, options, notice):
        source, target = target, source
    tags = tags_in_names(source.input_name, target.input_name, options.languages)
    nothing = repeat(None)
    texts = source.lines(), target.lines()
    return map(Pair, *texts, repeat(input), count(1), nothing, nothing, repeat(tags))


def _refuse_keyed_lines(name: str, sources: list[str], targets: list[str]) -> None:
    """Refuse a program's files, whose lines start with the same keys or tags in both languages."""
    starts = [
        [found[0].strip() for found in map(_KEY_OR_TAG.match, lines) if found]
        for lines in (sources, targets)
    ]
    shared = set(starts[1])
    keys = [key for key in starts[0] if key in shared]
    if 2 * len(set(keys)) > sum(map(bool, sources)):
        raise NoBitextError(
            "keyed-lines",
            "{file}: the lines start with keys or tags, such as {key}; "
            "join the files by those, and give the two texts as a table",
            file=name,
            key=keys[0][:40],
        )


def _sample(file: InputFile) -> list[str]:
    rows = ((0, [line]) for line in file.lines())
    return [cells[0] for _, cells in take_sample(rows)]


def _common_length(source: InputFile, target: InputFile) -> int:
    """Count the lines before any is used. Blank lines at the end of one file shift nothing."""
    counts = [sum(map(len, file.line_batches())) for file in (source, target)]
    longer = source if counts[0] > counts[1] else target
    if counts[0] != counts[1] and any(map(str.strip, islice(longer.lines(), min(counts), None))):
        raise DataError(
            "unequal-twins",
            "{file} has {lines} lines but {twin} has {twin_lines}; "
            "parallel files need the same number of lines, or --documents to have their "
            "sentences aligned",
            file=source.name,
            lines=counts[0],
            twin=target.name,
            twin_lines=counts[1],
        )
    return min(counts)

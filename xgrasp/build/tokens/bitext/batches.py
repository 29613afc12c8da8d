"""Groups a bitext's pairs, with their given links, into the work of one shard each."""

from collections.abc import Iterator
from itertools import islice

from xgrasp.budget import costs
from xgrasp.build.tokens.bitext.given_links import LinkLines
from xgrasp.build.tokens.bitext.inputs import BitextInputs
from xgrasp.errors import DataError
from xgrasp.readers.bitext.pairs import Pair

# Much of a batch's work is done once for each distinct word, so batches grow with the text read.
_LEAST_CHARACTERS, _MOST_CHARACTERS = 750_000, 5_000_000
_SHARE_OF_TEXT_READ = 8
_CHARACTERS_PER_PAIR = 20
"""What a pair is counted as beside its text."""


def batches(inputs: BitextInputs, room: int) -> Iterator[tuple[list[Pair], LinkLines | None]]:
    """Yield batches that can each be cut in `room` bytes."""
    pairs = inputs.pairs()
    link_lines = inputs.link_lines()
    done = 0
    for batch in _growing(pairs, min(costs.BITEXT_CHARACTERS.fitting(room), _MOST_CHARACTERS)):
        lines = None
        if inputs.links is not None:
            lines = LinkLines(inputs.links.name, done + 1, list(islice(link_lines, len(batch))))
            if len(lines.lines) < len(batch):
                total = done + len(batch) + sum(1 for _ in pairs)
                raise _unequal(inputs.links.name, done + len(lines.lines), total)
        done += len(batch)
        yield batch, lines
    extra = [bool(line.strip()) for line in link_lines]
    if inputs.links is not None and done and any(extra):
        raise _unequal(inputs.links.name, done + len(extra), done)


def _growing(pairs: Iterator[Pair], most: int) -> Iterator[list[Pair]]:
    batch, read, full_at = [], 0, _LEAST_CHARACTERS
    for pair in pairs:
        batch.append(pair)
        read += len(pair.source) + len(pair.target) + _CHARACTERS_PER_PAIR
        if read >= full_at:
            yield batch
            batch = []
            full_at = read + max(min(read // _SHARE_OF_TEXT_READ, most), _LEAST_CHARACTERS)
    if batch:
        yield batch


def _unequal(file: str, lines: int, pairs: int) -> DataError:
    return DataError(
        "unequal-links",
        "{file} has {lines:,} lines of links, but there are {pairs:,} pairs",
        file=file,
        lines=lines,
        pairs=pairs,
    )

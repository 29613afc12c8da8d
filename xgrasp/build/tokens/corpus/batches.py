"""Groups a corpus's blocks into the work of one shard each."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from xgrasp.budget import costs
from xgrasp.readers.corpus.blocks import ANNOTATED_FORMATS, Block

_MOST_BYTES = 5 << 20
# Parsing annotated text costs mostly for each distinct line, so larger shards cost less.
_MOST_ANNOTATED_BYTES = 64 << 20
_MARGIN = 5
"""Short sentences of rare words take up to so many times the usual memory."""


@dataclass(frozen=True)
class Batch:
    """Blocks that are annotated in one way. Their data waits in a file, not in memory."""

    path: Path
    blocks: list[Block] = field(default_factory=list)
    """Without their data."""
    sizes: list[int] = field(default_factory=list)

    def append(self, block: Block) -> None:
        """Add a block."""
        with self.path.open("ab") as file:
            file.write(block.data)
        self.blocks.append(block._replace(data=b""))
        self.sizes.append(len(block.data))

    @property
    def memory(self) -> int:
        """The bytes that annotating it is likely to take."""
        return _cost(self.blocks[0]).of(sum(self.sizes))

    def __iter__(self) -> Iterator[Block]:
        with self.path.open("rb") as file:
            for block, size in zip(self.blocks, self.sizes, strict=True):
                yield block._replace(data=file.read(size))


def batches(blocks: Iterable[Block], scratch: Path, room: int) -> Iterator[Batch]:
    """Yield batches whose files are in `scratch`, each of which fits in `room` or is one block."""
    batch, size, count = Batch(scratch / "0.input"), 0, 1
    for block in blocks:
        most = _MOST_ANNOTATED_BYTES if _is_sparse(block) else _MOST_BYTES
        most = min(most, _cost(block).fitting(room // _MARGIN))
        if batch.blocks and (size + len(block.data) > most or _way(block) != _way(batch.blocks[0])):
            yield batch
            batch, size, count = Batch(scratch / f"{count}.input"), 0, count + 1
        batch.append(block)
        size += len(block.data)
    if batch.blocks:
        yield batch


def _is_sparse(block: Block) -> bool:
    """Say whether most of a block's bytes are annotation, not text."""
    return block.format in ANNOTATED_FORMATS and block.format != "tagged"


def _cost(block: Block) -> costs.Cost:
    return costs.ANNOTATED_CORPUS_BYTES if _is_sparse(block) else costs.RAW_CORPUS_BYTES


def _way(block: Block) -> object:
    """Return what blocks must share to be parsed together."""
    return block.layout or block.format in ANNOTATED_FORMATS

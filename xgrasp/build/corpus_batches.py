"""Groups a corpus's blocks into the work of one shard each."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from xgrasp.readers.documents import ANNOTATED_FORMATS, Block

_MOST_BYTES = 4 << 20
# Parsing a vertical file costs mostly for each distinct line, so larger shards cost less.
_MOST_VERTICAL_BYTES = 64 << 20
_MEMORY_A_BYTE, _MEMORY_A_VERTICAL_BYTE = 384, 32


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

    def __iter__(self) -> Iterator[Block]:
        with self.path.open("rb") as file:
            for block, size in zip(self.blocks, self.sizes, strict=True):
                yield block._replace(data=file.read(size))


def batches(blocks: Iterable[Block], scratch: Path, memory_a_job: int) -> Iterator[Batch]:
    """Yield batches whose files are in `scratch`."""
    vertical_bytes = min(_MOST_VERTICAL_BYTES, memory_a_job // _MEMORY_A_VERTICAL_BYTE)
    other_bytes = min(_MOST_BYTES, memory_a_job // _MEMORY_A_BYTE)
    batch, size, count = Batch(scratch / "0.input"), 0, 1
    for block in blocks:
        is_full = size >= (vertical_bytes if block.layout else other_bytes)
        if batch.blocks and (is_full or _way(block) != _way(batch.blocks[0])):
            yield batch
            batch, size, count = Batch(scratch / f"{count}.input"), 0, count + 1
        batch.append(block)
        size += len(block.data)
    if batch.blocks:
        yield batch


def _way(block: Block) -> object:
    return block.layout or block.format in ANNOTATED_FORMATS

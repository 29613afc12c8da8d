"""The files that a bitext is built from, and how they are read."""

from collections.abc import Iterator
from dataclasses import dataclass

from xgrasp.build.runtime.inputs import BuildInput
from xgrasp.readers.bitext.inputs import read_pairs, twin_input
from xgrasp.readers.bitext.pairs import Pair, ReadOptions
from xgrasp.readers.files.opening import Notice, single_file

Source = tuple[BuildInput] | tuple[BuildInput, BuildInput]
"""A file of pairs, or two line-parallel files."""


@dataclass(frozen=True)
class BitextInputs:
    """Pairs from one or more sources, perhaps with a line of links for each."""

    sources: list[Source]
    links: BuildInput | None
    options: ReadOptions
    notice: Notice

    @property
    def name(self) -> str:
        """What messages call the inputs."""
        return " and ".join(file.name for source in self.sources for file in source)

    @property
    def identity(self) -> object:
        """All that decides which pairs and links are read."""
        records = [[file.record for file in source] for source in self.sources]
        return records, self.links and self.links.sha256, self.options

    def pairs(self) -> Iterator[Pair]:
        """Yield every source's pairs."""
        for source in self.sources:
            first = source[0]
            if len(source) == 1:
                yield from read_pairs(first.path, first.name, self.options, self.notice)
            else:
                names = first.name, source[1].name
                twins = twin_input(first.path, source[1].path, self.options, names)
                yield from twins.pairs(self.options, self.notice)

    def link_lines(self) -> Iterator[str]:
        """Yield the lines of the links file, if there is one."""
        if self.links is not None:
            yield from single_file(self.links.path, self.links.name).lines()

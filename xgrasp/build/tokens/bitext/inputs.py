"""The files that a bitext is built from, and how they are read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from xgrasp.build.runtime.inputs import Argument, NewInput
from xgrasp.readers.bitext.inputs import BitextInput, read_inputs
from xgrasp.readers.bitext.pairs import Pair, ReadOptions
from xgrasp.readers.files.opening import Notice, single_file


@dataclass(frozen=True)
class BitextInputs:
    """The inputs to read, perhaps with a line of links for each of their pairs."""

    inputs: Sequence[NewInput]
    links: Argument | None
    options: ReadOptions
    notice: Notice
    required: bool = True
    """Whether there must be pairs. In a folder that is added again, only a note may be new."""

    def pairs(self) -> Iterator[Pair]:
        """Yield every input's pairs."""
        inputs = [BitextInput(each.record.name, each.files, each.found_in) for each in self.inputs]
        return read_inputs(inputs, self.options, self.notice, self.required)

    def link_lines(self) -> Iterator[str]:
        """Yield the lines of the links file, if there is one."""
        if self.links is not None:
            yield from single_file(self.links.path, self.links.name).lines()

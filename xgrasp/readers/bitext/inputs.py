"""The separate inputs that a path stands for: each file, or pair of twins, can be read alone."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from pathlib import Path

from xgrasp.readers.bitext.pairs import NoBitextError, Pair, ReadOptions
from xgrasp.readers.bitext.reading import pairs_of_file, pairs_of_parts
from xgrasp.readers.bitext.twins.lines import pairs_of_twins
from xgrasp.readers.bitext.twins.names import find_twins
from xgrasp.readers.files.formats import FORMAT_OF_SUFFIX
from xgrasp.readers.files.opening import InputFile, Notice, input_files, printable, single_file
from xgrasp.readers.files.other_kinds import require_text

_NOTES = ("readme", "license", "licence", "copying", "_about")


@dataclass(frozen=True)
class BitextInput:
    """A file of pairs, or two line-parallel files."""

    name: str
    """The `input` of its pairs. Twins go by the name of the first."""
    files: tuple[InputFile, ...]
    found_in: str | None = None
    """What messages call the folder or archive that it is in, beside other files."""

    @cached_property
    def sha256(self) -> str:
        """A digest of the content. For one file it is that of the file's bytes."""
        digests = [file.sha256() for file in self.files]
        if len(digests) == 1:
            return digests[0]
        return hashlib.sha256(" ".join(digests).encode()).hexdigest()

    def pairs(self, options: ReadOptions, notice: Notice) -> Iterator[Pair]:
        """Yield a pair for each record, or raise `NoBitextError` before the first."""
        # What a copy caches of its file is freed with it, as a folder may have thousands.
        first, *twin = (replace(file, languages=options.languages) for file in self.files)
        if twin:
            yield from pairs_of_twins(first, twin[0], self.name, options, notice)
            return
        if self.found_in is not None:
            _require_candidate(first, options)
        yield from pairs_of_file(replace(first, input_name=self.name), options, notice)


def find_inputs(
    path: Path, name: str | None, options: ReadOptions, notice: Notice
) -> list[BitextInput]:
    """Return the inputs in a file, folder or zip archive, which messages call `name`."""
    name = name or printable(path)
    files = list(input_files(path, name, options.encoding, notice))
    if not files:
        raise NoBitextError("no-files", "{file} is empty: it has no files", file=name)
    if len(files) == 1:
        return [BitextInput(files[0].input_name, (files[0],))]
    twins = find_twins(files, options, notice)
    targets = set(twins.values())
    return [
        BitextInput(file.input_name, (file, twins[file]) if file in twins else (file,), name)
        for file in files
        if file in twins or file not in targets
    ]


def twin_input(
    source: Path,
    target: Path,
    options: ReadOptions,
    names: tuple[str | None, str | None] = (None, None),
) -> BitextInput:
    """Return two line-parallel files, which messages call `names`, as one input."""
    first = single_file(source, names[0], options.encoding)
    return BitextInput(first.input_name, (first, single_file(target, names[1], options.encoding)))


def read_inputs(
    inputs: Iterable[BitextInput], options: ReadOptions, notice: Notice, required: bool = True
) -> Iterator[Pair]:
    """Yield the pairs of each input in turn.

    A file of a folder or archive that is no bitext is passed over with a notice. If all of them
    are, that is an error, unless none is `required`.
    """
    for folder, group in groupby(inputs, attrgetter("found_in")):
        parts = (each.pairs(options, notice) for each in group)
        if folder is None:
            for part in parts:
                yield from part
        else:
            yield from pairs_of_parts(folder, parts, options, notice, required)


def read_pairs(path: Path, name: str, options: ReadOptions, notice: Notice) -> Iterator[Pair]:
    """Yield the pairs of a file, or of all the files in a folder or zip archive."""
    return read_inputs(find_inputs(path, name, options, notice), options, notice)


def _require_candidate(file: InputFile, options: ReadOptions) -> None:
    """Refuse a file that lies beside a bitext and whose name says that it is something else."""
    if not (options.format or file.suffix in (*FORMAT_OF_SUFFIX, ".txt", ".xml")):
        raise NoBitextError(
            "no-suffix-or-twin",
            "{file} has neither a bitext's suffix nor a twin named for the other language "
            "(give it by itself, or with --src and --tgt)",
            file=file.name,
        )
    if file.plain_name.stem.lower().startswith(_NOTES) and file.suffix not in FORMAT_OF_SUFFIX:
        require_text(file)
        lines = list(filter(str.strip, file.preview.splitlines()))
        if 2 * sum("\t" in line.strip() or "|||" in line for line in lines) <= len(lines):
            raise NoBitextError("a-note", "{file} is a note on the other files", file=file.name)

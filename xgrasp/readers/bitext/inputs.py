"""The separate inputs that a path stands for: each file, or pair of twins, can be read alone."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from operator import attrgetter
from pathlib import Path, PurePath

from xgrasp.errors import DataError
from xgrasp.readers.bitext.pairs import NoBitextError, Pair, ReadOptions
from xgrasp.readers.bitext.reading import pairs_of_file, pairs_of_parts
from xgrasp.readers.bitext.running.pairing import pairs_of_bilingual, pairs_of_texts, realigned
from xgrasp.readers.bitext.shifts import ShiftError, in_step
from xgrasp.readers.bitext.twins.lines import pairs_of_twins
from xgrasp.readers.bitext.twins.names import find_twins
from xgrasp.readers.documents.bilingual import read_bilingual
from xgrasp.readers.documents.formats import BINARY, document_format
from xgrasp.readers.documents.reading import is_document
from xgrasp.readers.files.formats import FORMAT_OF_SUFFIX, format_of
from xgrasp.readers.files.opening import InputFile, Notice, input_files, printable, unheard
from xgrasp.readers.files.other_kinds import require_text
from xgrasp.readers.keyed.formats import is_keyed
from xgrasp.readers.keyed.joining import are_keyed, keyed_pairs

_NOTES = ("readme", "license", "licence", "copying", "_about")


@dataclass(frozen=True)
class BitextInput:
    """A file of pairs, a bilingual document, or twins."""

    name: str
    """The `input` of its pairs. Twins go by the name of the first."""
    files: tuple[InputFile, ...]
    found_in: str | None = None
    """What messages call the folder or archive that it is in, beside other files."""

    def pairs(self, options: ReadOptions, notice: Notice) -> Iterator[Pair]:
        """Yield a pair for each record, or raise `NoBitextError` before the first."""
        # What a copy caches of its file is freed with it, as a folder may have thousands.
        files = [replace(file, languages=options.languages) for file in self.files]
        name = " with ".join(file.name for file in files)
        if len(files) == 2:
            source, target = files
            if are_keyed(source, target):
                yield from keyed_pairs(source, target, self.name, options, notice)
            elif options.documents or is_document(source) or is_document(target):
                yield from pairs_of_texts(source, target, self.name, options, notice)
            else:
                read = partial(pairs_of_twins, source, target, self.name, options)
                yield from self._line_by_line(read, name, options, notice)
            return
        file = replace(files[0], input_name=self.name)
        if self.found_in is not None:
            _require_candidate(file, options)
        if is_running_text(file, options):
            yield from pairs_of_bilingual(file, options, notice)
        else:
            yield from self._line_by_line(
                partial(pairs_of_file, file, options), name, options, notice
            )

    def _line_by_line(
        self,
        read: Callable[[Notice], Iterator[Pair]],
        name: str,
        options: ReadOptions,
        notice: Notice,
    ) -> Iterator[Pair]:
        """Yield what `read` does. Sides out of step are refused, or with `documents` realigned."""
        # Given links fix the lines, and Moses takes them as they are.
        if options.tokens == "verbatim" or not options.may_swap:
            return read(notice)
        again = partial(read, unheard)
        checked = in_step(read(notice), again, name, options)
        if not options.documents:
            return checked
        try:
            deque(checked, maxlen=0)
        except ShiftError as error:
            notice(f"{name} is out of step from line {error.parameters['line']}; realigning it.")
            return realigned(again(), self.name, options)
        return again()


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


def twins_among(
    inputs: Sequence[BitextInput], options: ReadOptions, notice: Notice
) -> dict[BitextInput, BitextInput]:
    """Return each source's twin among the files that have none yet.

    Twins are found by their names. Of the rest, two documents that are alone together, in all or
    in a folder, are twins whatever their names, unless one is bilingual.
    """
    with_plain_text = replace(options, documents=True)
    lone = {
        each.files[0]: each
        for each in inputs
        if len(each.files) == 1 and _may_have_twin(each.files[0], with_plain_text)
    }
    twins = find_twins(list(lone), options, notice)
    taken = {*twins, *twins.values()}
    rest = [
        replace(file, languages=options.languages)
        for file in lone
        if file not in taken and (len(inputs) == 2 or not _is_note(file))
    ]
    found = {lone[source]: lone[target] for source, target in twins.items()}
    by_name = {file.name: each for file, each in lone.items()}
    for first, second in _couples([file for file in rest if is_running_text(file, options)]):
        if _has_one_language(first, options) and _has_one_language(second, options):
            found[by_name[first.name]] = by_name[second.name]
    return found


def _couples(files: list[InputFile]) -> list[list[InputFile]]:
    """Return the files if there are two, and else those of each folder that has two."""
    folders = defaultdict[PurePath, list[InputFile]](list)
    for file in files:
        folders[file.plain_name.parent].append(file)
    return [files] if len(files) == 2 else [each for each in folders.values() if len(each) == 2]


def is_running_text(file: InputFile, options: ReadOptions) -> bool:
    """Say whether a file is a document, or plain text that `--documents` takes for one."""
    if options.format is not None:
        return False
    if is_document(file):
        return True
    if not options.documents or file.suffix in FORMAT_OF_SUFFIX or is_keyed(file):
        return False
    require_text(file)
    return format_of(file) is None and not _has_columns(file)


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
    if not (
        options.format or file.suffix in (*FORMAT_OF_SUFFIX, ".txt", ".xml") or is_document(file)
    ):
        raise NoBitextError(
            "no-suffix-or-twin",
            "{file} has neither a bitext's suffix nor a twin named for the other language "
            "(give it by itself, or with --src and --tgt)",
            file=file.name,
        )
    if _is_note(file) and file.suffix not in FORMAT_OF_SUFFIX:
        if document_format(file) in BINARY:
            return
        require_text(file)
        if not _has_columns(file):
            raise NoBitextError("a-note", "{file} is a note on the other files", file=file.name)


def _is_note(file: InputFile) -> bool:
    return file.plain_name.stem.lower().startswith(_NOTES)


def _has_columns(file: InputFile) -> bool:
    lines = list(filter(str.strip, file.preview.splitlines()))
    return 2 * sum("\t" in line.strip() or "|||" in line for line in lines) > len(lines)


def _may_have_twin(file: InputFile, options: ReadOptions) -> bool:
    file = replace(file, languages=options.languages)
    try:
        return is_running_text(file, options) or (options.format is None and is_keyed(file))
    except DataError:  # It is refused, or passed over, when its turn comes to be read.
        return False


def _has_one_language(file: InputFile, options: ReadOptions) -> bool:
    try:
        read_bilingual(file, options, unheard)
    except NoBitextError:
        return True
    return False

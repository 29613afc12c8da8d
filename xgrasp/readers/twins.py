"""Two files with one sentence a line, each the translation of the other."""

import re
from collections.abc import Iterator
from itertools import count, dropwhile, islice, repeat
from pathlib import PurePath

from xgrasp.errors import DataError
from xgrasp.readers.bitext import NoBitextError, Pair, ReadOptions
from xgrasp.readers.columns import take_sample
from xgrasp.readers.formats import FORMAT_OF_SUFFIX
from xgrasp.readers.language_codes import is_known_language, language_code
from xgrasp.readers.opening import InputFile, Notice
from xgrasp.readers.orientation import target_comes_first
from xgrasp.readers.other_kinds import require_text

_NAME_PARTS = re.compile(r"([./\\])")
_SUBTAG = re.compile("[a-z]{2}|han[st]|latn|cyrl|ch[st]|simplified|traditional", re.IGNORECASE)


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
    return map(Pair, source.lines(), target.lines(), repeat(source.name), count(1))


def find_twins(files: list[InputFile], options: ReadOptions) -> dict[InputFile, InputFile]:
    """Return the target file of each source file whose name differs from it only in language."""
    sources, targets = (
        {key: file for file in files for key in _names_without(file, language)}
        for language in options.languages
    )
    return {
        source: targets[key]
        for key, source in sources.items()
        if key in targets and targets[key] is not source
    }


def _names_without(file: InputFile, language: str) -> Iterator[PurePath]:
    """Yield the name with a language taken out: `a.zh`, `a.zh_CN.txt`, `a_zh.txt`, `zh/a.txt`."""
    if file.suffix in FORMAT_OF_SUFFIX:
        return
    parts = _NAME_PARTS.split(str(file.plain_name))
    for place, part in enumerate(parts):
        words = re.split("[-_]", part)
        languages = {language_code(word) for word in words if is_known_language(word)}
        # "en-zh" names the pair of languages, not this file's.
        if languages - {language}:
            continue
        for start, word in enumerate(words):
            if language_code(word) == language:
                rest = dropwhile(_SUBTAG.fullmatch, words[start + 1 :])
                stem = "_".join([*words[:start], "*", *rest])
                yield PurePath("".join([*parts[:place], stem, *parts[place + 1 :]]))
                break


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

"""gettext catalogues."""

import re
from collections.abc import Iterator
from itertools import chain

import polib

from xgrasp.errors import DataError
from xgrasp.readers.bitext.localization import translated_pairs
from xgrasp.readers.bitext.pairs import Pair, ReadOptions, Row
from xgrasp.readers.files.opening import InputFile

MAX_ENTRY_CHARACTERS = 1 << 24

_CHARACTERS_AT_ONCE = 1 << 15
_LANGUAGE = re.compile(r'^"Language: *([\w@-]+)', re.MULTILINE)
_OTHER_LINE_ENDS = re.compile("[\r\v\f\x1c-\x1e\x85\u2028\u2029]")


def po_pairs(file: InputFile, options: ReadOptions) -> Iterator[Pair]:
    """Yield the entries that are not obsolete. A fuzzy one is untranslated."""
    language = _LANGUAGE.search(file.preview)
    entries = chain.from_iterable(_entries(file.name, *run) for run in _runs(file))
    return translated_pairs(file, entries, language[1] if language else "", options)


def _runs(file: InputFile) -> Iterator[tuple[int, list[str]]]:
    """Yield runs of whole entries, and how many lines came before, as the parser cannot stream."""
    before, size = 0, 0
    run: list[str] = []
    for line in file.lines():
        if size >= _CHARACTERS_AT_ONCE and _parts_entries(run[-1], line):
            yield before, run
            before, size, run = before + len(run), 0, []
        run.append(line)
        size += len(line) + 1
        if size > MAX_ENTRY_CHARACTERS:
            raise DataError(
                f"{file.name}, line {before + len(run)}: an entry is longer than the limit of "
                f"{MAX_ENTRY_CHARACTERS:,} characters"
            )
    yield before, run


def _parts_entries(previous: str, line: str) -> bool:
    """Say whether an entry ends between two lines; some programs write no blank line there."""
    if previous.startswith("msgstr") and line.startswith(("#", "msgctxt", "msgid")):
        return True
    return not previous.strip()


def _entries(name: str, before: int, lines: list[str]) -> Iterator[Row]:
    # The parser ends a line at these too.
    text = _OTHER_LINE_ENDS.sub(" ", "\n".join([*lines, ""]))
    try:
        catalogue = polib.pofile(text, encoding="utf-8")
    except OSError as error:
        line = re.search(r"line (\d+)", str(error))
        place = f", at line {before + int(line[1])}" if line else ""
        raise DataError(f"{name} is not a valid PO file{place}") from error
    for entry in catalogue:
        if entry.msgid and not entry.obsolete:
            sources = filter(None, (entry.msgid, entry.msgid_plural))
            targets = [""] if entry.fuzzy else list(entry.msgstr_plural.values()) or [entry.msgstr]
            for forms in zip(sources, targets, strict=False):
                yield before + max(entry.linenum, 1), list(forms)

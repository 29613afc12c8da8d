"""gettext catalogues."""

import re
from collections.abc import Iterator
from itertools import chain

import polib

from xgrasp.errors import DataError
from xgrasp.readers.bitext import Pair, ReadOptions, Row
from xgrasp.readers.localization import translated_pairs
from xgrasp.readers.opening import InputFile

_LINES_AT_ONCE = 5000
_LANGUAGE = re.compile(r'^"Language: *([\w@-]+)', re.MULTILINE)
_OTHER_LINE_ENDS = re.compile("[\r\v\f\x1c-\x1e\x85\u2028\u2029]")


def po_pairs(file: InputFile, options: ReadOptions) -> Iterator[Pair]:
    """Yield the entries that are not obsolete. A fuzzy one is untranslated."""
    language = _LANGUAGE.search(file.preview)
    entries = chain.from_iterable(_entries(file.name, *run) for run in _runs(file))
    return translated_pairs(file.name, entries, language[1] if language else "", options)


def _runs(file: InputFile) -> Iterator[tuple[int, list[str]]]:
    """Yield runs of whole entries, and how many lines came before, as the parser cannot stream."""
    before, run = 0, []
    for line in file.lines():
        # The parser ends a line at these too.
        run.append(_OTHER_LINE_ENDS.sub(" ", line))
        if len(run) >= _LINES_AT_ONCE and not line.strip():
            yield before, run
            before, run = before + len(run), []
    yield before, run


def _entries(name: str, before: int, lines: list[str]) -> Iterator[Row]:
    try:
        catalogue = polib.pofile("\n".join([*lines, ""]), encoding="utf-8")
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

"""gettext catalogues."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from translate.storage import pypo

from xgrasp.errors import DataError
from xgrasp.readers.bitext import Pair, ReadOptions, Row
from xgrasp.readers.localization import translated_pairs
from xgrasp.readers.opening import InputFile, Notice

_LINES_AT_ONCE = 5000
_LANGUAGE = re.compile(r'^"Language: *([\w@-]+)', re.MULTILINE)
_CHARSET = re.compile(r'^("Content-Type:.*charset=)[\w-]+')


def po_pairs(file: InputFile, options: ReadOptions, notice: Notice) -> Iterator[Pair]:
    """Yield the entries that are translated, and neither fuzzy nor obsolete."""
    language = _LANGUAGE.search(file.preview)
    entries = chain.from_iterable(_entries(file.name, *run) for run in _runs(file))
    return translated_pairs(file.name, entries, language[1] if language else "", options, notice)


def _runs(file: InputFile) -> Iterator[tuple[int, list[str]]]:
    """Yield runs of whole entries, and how many lines came before, as the parser cannot stream."""
    before, run = 0, []
    for line in file.lines():
        # The text is decoded already, and the parser is given UTF-8.
        run.append(_CHARSET.sub(r"\1UTF-8", line))
        if len(run) >= _LINES_AT_ONCE and not line.strip():
            yield before, run
            before, run = before + len(run), []
    yield before, run


def _entries(name: str, before: int, lines: list[str]) -> Iterator[Row]:
    try:
        catalogue = pypo.pofile.parsestring("\n".join([*lines, ""]).encode(errors="replace"))
    except (ValueError, LookupError) as error:
        cause = re.sub(
            r"(?<=line )\d+", lambda line: str(before + int(line[0])), str(error), count=1
        )
        raise DataError(
            f"{name} is not a valid PO file: {' '.join(cause.split())[:200]}"
        ) from error
    for unit in catalogue.units:
        if unit.istranslatable():
            translations = [""] if unit.isfuzzy() else _forms(unit.target)
            for forms in zip(_forms(unit.source), translations, strict=False):
                yield before + (unit.line_number or 1), list(forms)


def _forms(text: Any) -> list[str]:
    """Return the singular, and the plurals if there are any."""
    return [str(form) for form in getattr(text, "strings", [text or ""])]

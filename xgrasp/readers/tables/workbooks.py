"""Excel and OpenDocument workbooks."""

from collections.abc import Iterator
from itertools import chain, groupby
from operator import itemgetter

import msgspec

from xgrasp.errors import DataError
from xgrasp.readers.files.confined import PastLimitsError, RejectedError, parsed
from xgrasp.readers.files.formats import SUFFIXES
from xgrasp.readers.files.opening import InputFile, Notice, unheard
from xgrasp.readers.files.other_kinds import OtherKindError, UnreadableError
from xgrasp.readers.tables.table import Table

MAX_SHEET_CELLS = 25_000_000


def sheets(file: InputFile, notice: Notice = unheard) -> Iterator[Table]:
    """Yield each visible sheet that has anything in it. Its rows last until the next sheet."""
    if not file.may_be_workbook:
        raise OtherKindError(
            "not-a-workbook", "{file} is not a workbook; leave out --format", file=file.name
        )
    try:
        with parsed(file, "xgrasp.readers.tables.sheet_dumping", MAX_SHEET_CELLS) as dump:
            for title, rows in groupby(map(msgspec.json.decode, dump), itemgetter(0)):
                name = f"{file.name} (sheet {title})" if title else file.name
                cells = map(itemgetter(1), rows)
                if (first := next(cells)) is not None:
                    yield Table(name, enumerate(chain([first], cells), 1), sheet=title)
                else:
                    notice(f"Passed over: {name} is hidden.")
    except PastLimitsError as error:
        raise DataError(
            "large-sheet",
            "{file} has a sheet past the limit of {cells:,} cells or {mebibytes:,} MiB of memory; "
            "delete any stray cell far from the others, or save it as CSV",
            file=file.name,
            cells=MAX_SHEET_CELLS,
            mebibytes=error.parameters["mebibytes"],
        ) from error
    except RejectedError as error:
        raise _refusal(file, str(error.parameters["cause"])) from error


def _refusal(file: InputFile, cause: str) -> DataError:
    if file.suffix in SUFFIXES["xlsx"]:
        return UnreadableError(
            "bad-workbook",
            "{file} is not a readable workbook ({cause}); save it again, with no password",
            file=file.name,
            cause=cause,
        )
    return OtherKindError(
        "neither-text-nor-workbook",
        "{file} is neither text nor a workbook; save a document as DOCX with no password, "
        "and unpack an archive that is within another",
        file=file.name,
    )

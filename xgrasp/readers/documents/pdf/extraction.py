"""The words on each page of a PDF, and where they are. It runs in a process of its own."""

import ctypes
import math
import re
from collections.abc import Iterator
from typing import IO, Any

import pypdfium2
import pypdfium2.raw as pdfium

_LINE = re.compile(r"[^\r\n\x02]+\x02?")
"""PDFium writes U+0002 for a hyphen and the line end after it."""
_LETTER = re.compile(r"\D")
_WORD = re.compile(r"\S+")
_NOTE_MARK = re.compile(r"(?<!\d)\d{1,3}(?!\d)")
_RAISED = 0.2
"""How far above its line a footnote's mark stands at least, as a share of the font's size."""

Word = tuple[str, float, float, float, float]
"""Its text, its left and right edges, its baseline counted downwards, and its font's size."""


def records(content: IO[bytes]) -> Iterator[tuple[list[list[Word]], bool]]:
    """Yield each page's lines in the order in which they are drawn, and whether it has pictures."""
    for page in pypdfium2.PdfDocument(content):
        text = page.get_textpage()
        lines = list(filter(None, _lines(text.raw, text.count_chars())))
        yield lines, any(True for _ in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE], max_depth=3))
        page.close()


def _lines(page: Any, count: int) -> Iterator[list[Word]]:
    # The text is taken a character at a time, so that its offsets are PDFium's own.
    codes = (pdfium.FPDFText_GetUnicode(page, index) for index in range(count))
    text = "".join(chr(code) if code < 0x110000 else "\ufffd" for code in codes)
    for line in _LINE.finditer(text):
        words = (_word(page, found) for found in _WORD.finditer(text, *line.span()))
        yield list(filter(None, words))


def _word(page: Any, found: re.Match[str]) -> Word | None:
    """Return a word as it lies when its line is level; None if it is askew, as a watermark is."""
    start, matrix, box = found.start(), pdfium.FS_MATRIX(), pdfium.FS_RECTF()
    # A note may start with its raised number, which has neither its size nor its baseline.
    letter = start + (first.start() if (first := _LETTER.search(found[0])) else 0)
    pdfium.FPDFText_GetMatrix(page, letter, matrix)
    quarters = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
    if not abs(quarters - round(quarters)) < 0.1:
        return None
    turn = 1j ** -round(quarters)
    size = abs(pdfium.FPDFText_GetFontSize(page, letter)) * math.hypot(matrix.c, matrix.d)
    origin = _origin(page, letter) * turn
    left = (origin if letter == start else _origin(page, start) * turn).real
    pdfium.FPDFText_GetLooseCharBox(page, found.end() - 1, box)
    corners = complex(box.left, box.top) * turn, complex(box.right, box.bottom) * turn

    def unless_raised(digits: re.Match[str]) -> str:
        rise = (_origin(page, start + digits.start()) * turn - origin).imag
        return "" if rise > _RAISED * size else digits[0]

    text = _NOTE_MARK.sub(unless_raised, found[0]).replace("\x02", "-")
    # A character beyond U+FFFF may come as two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    numbers = left, max(corner.real for corner in corners), -origin.imag, size
    left, right, baseline, size = (round(each, 1) if math.isfinite(each) else 0 for each in numbers)
    return text, left, right, baseline, size


def _origin(page: Any, index: int) -> complex:
    x, y = ctypes.c_double(), ctypes.c_double()
    pdfium.FPDFText_GetCharOrigin(page, index, x, y)
    return complex(x.value, y.value)

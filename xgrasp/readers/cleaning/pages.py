"""Text that came out of a PDF, with a form feed after each page."""

import re
from collections import Counter

_NUMBER = re.compile(r"\d+")
_PAGE_NUMBER = re.compile(r"[-–—\[( ]*+\d{1,4}[-–—\]) ]*+")
_MARGIN_LINES = 3
"""How many lines at the top of a page, and at its foot, may be a header or a footer."""
_LEAST_PAGES = 3


def without_page_breaks(text: str) -> str:
    """Drop page numbers and running heads, and join a sentence that runs on to the next page.

    >>> without_page_breaks("It went\\n\\n1\\n\\fon.\\n2\\n\\fNext.")
    'It went\\non.\\n\\nNext.'
    """
    pages = [page.strip().split("\n") for page in text.split("\f")]
    parts: list[str] = []
    for page, inner in zip(pages, page_bodies(pages), strict=True):
        if body := "\n".join(page[inner]):
            parts += ["\n" if body.lstrip()[:1].islower() else "\n\n", body]
    return "".join(parts[1:])


def page_bodies(pages: list[list[str]]) -> list[slice]:
    """Return which of each page's lines stand between its head and its foot."""
    margins = Counter(line for page in pages for line in _margin_lines(page))
    # Left and right pages may have different heads.
    least = max(_LEAST_PAGES, len(pages) / 3)
    running = {line for line, count in margins.items() if count >= least}
    for edge in (0, -1):
        running |= _numbered_heads([page[edge] if page else "" for page in pages])
    bodies = []
    for page in pages:
        rest = _trimmed(page, running)
        start = len(page) - len(rest)
        bodies.append(slice(start, start + len(_trimmed(rest[::-1], running))))
    return bodies


def _margin_lines(page: list[str]) -> set[str]:
    """Return the lines that could be furniture. A page that has nothing else has none."""
    lines = [line for line in page if line.strip()]
    if len(lines) <= 2 * _MARGIN_LINES:
        return set()
    return set(map(_shape, lines[:_MARGIN_LINES] + lines[-_MARGIN_LINES:]))


def _numbered_heads(lines: list[str]) -> set[str]:
    """Find a chapter's own head, given a line of each page: it recurs with the page's number."""
    heads = Counter[tuple[str, int]]()
    for page, line in enumerate(lines):
        words = line.split()
        numbers = {word for word in words[:1] + words[-1:] if _NUMBER.fullmatch(word)}
        heads.update((_shape(line), int(number[:9]) - page) for number in numbers)
    return {shape for (shape, _), count in heads.items() if count > 1}


def _shape(line: str) -> str:
    return _NUMBER.sub("0", " ".join(line.split()))


def _trimmed(lines: list[str], running: set[str]) -> list[str]:
    """Return lines from the first that is text. A page has one number at most at either end."""
    furniture = numbers = 0
    for place, line in enumerate(lines):
        if line.strip():
            is_number = not numbers and _PAGE_NUMBER.fullmatch(line.strip()) is not None
            if furniture == _MARGIN_LINES or not (is_number or _shape(line) in running):
                return lines[place:]
            furniture, numbers = furniture + 1, numbers + is_number
    return []

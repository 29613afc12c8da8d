"""Plain text as paragraphs: each line is one, unless the lines were wrapped at some width."""

from collections.abc import Iterator
from itertools import pairwise

from xgrasp.languages import Language
from xgrasp.readers.cleaning.lines import clean
from xgrasp.readers.documents.paragraphs import Paragraph, ends_with_mark
from xgrasp.readers.files.opening import InputFile, Notice
from xgrasp.readers.files.other_kinds import require_text

_NARROWEST, _WIDEST = 40, 250
_FULL_LINE = 0.75
"""The share of the width from which a line may have ended only because the next word was long."""


def plain_paragraphs(file: InputFile, language: Language, notice: Notice) -> Iterator[Paragraph]:
    """Yield the paragraphs of a text file."""
    require_text(file, notice)
    width = _wrapping_width(file.preview.splitlines(), language)
    lines: list[str] = []
    start = indent = 0

    def finished() -> Iterator[Paragraph]:
        if text := clean((" " if language.is_spaced else "").join(lines)):
            yield Paragraph(text, line=start)
        lines.clear()

    for number, line in enumerate(file.lines(), 1):
        previous_indent, indent = indent, len(line) - len(line.lstrip())
        if indent > previous_indent and lines and ends_with_mark(lines[-1]):
            yield from finished()
        start = start if lines else number
        lines.append(line.strip())
        if not width or language.size_of(line.rstrip()) < _FULL_LINE * width:
            yield from finished()
    yield from finished()


def _wrapping_width(lines: list[str], language: Language) -> int:
    """Return the width at which most lines break off in mid-sentence, or 0 if there is none."""
    followed = [line.rstrip() for line, after in pairwise(lines) if line.strip() and after.strip()]
    sizes = sorted(map(language.size_of, followed))
    width = sizes[len(sizes) * 9 // 10] if sizes else 0
    broken = sum(
        language.size_of(line) >= _FULL_LINE * width and not ends_with_mark(line)
        for line in followed
    )
    return width if _NARROWEST <= width <= _WIDEST and 2 * broken > len(followed) else 0

"""Documents as their formats' usual writers save them, and reading them back."""

import html
import io
import random
import textwrap

from bitext_files import zipped

from xgrasp.languages import get_language
from xgrasp.readers.documents.reading import read_paragraphs
from xgrasp.readers.files.opening import single_file

WORDS = [
    "river",
    "mill",
    "tea",
    "garden",
    "window",
    "letter",
    "harbour",
    "morning",
    "quiet",
    "crossed",
    "the",
    "of",
    "and",
]


def random_texts(seed, pieces=(), count=12):
    """Return sentences of several lengths, with some of `pieces` between their words."""
    chance = random.Random(seed)
    choices = [*WORDS, *pieces]
    sizes = (chance.choice([2, 8, 60]) for _ in range(count))
    return [f"The {' '.join(chance.choices(choices, k=size))} ends." for size in sizes]


def paragraphs(path, code="en", notice=print):
    return list(read_paragraphs(single_file(path), get_language(code), notice))


def texts(path, code="en"):
    return [each.text for each in paragraphs(path, code)]


def docx(*blocks):
    """Return a Word document, with a paragraph for each text and a table for each list of rows."""
    from docx import Document

    document, content = Document(), io.BytesIO()
    for block in blocks:
        if isinstance(block, str):
            document.add_paragraph(block.lstrip("#"), "Heading 1" if block[0] == "#" else None)
            continue
        table = document.add_table(len(block), len(block[0]))
        for row, cells in zip(table.rows, block, strict=True):
            for cell, text in zip(row.cells, cells, strict=True):
                cell.text = text
    document.save(content)
    return content.getvalue()


def page(*paragraphs):
    body = "".join(f"<p>{html.escape(text)}</p>\n" for text in paragraphs)
    return f"<html><head><title/></head><body>{body}</body></html>"


def epub(*chapters, **more):
    """Return a book whose chapters are stored in the reverse of their order."""
    numbers = range(len(chapters))
    items = (
        f'<item id="{at}" href="a%20{9 - at}" media-type="application/xhtml+xml"/>'
        for at in numbers
    )
    spine = (f'<itemref idref="{at}"/>' for at in numbers)
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container><rootfile full-path="b/c.opf"/></container>',
            "b/c.opf": f"<package>{''.join(items)}{''.join(spine)}</package>",
            **{f"b/a {9 - at}": chapters[at] for at in reversed(numbers)},
            **{f"META-INF/{name}.xml": text for name, text in more.items()},
        }
    )


def pdf(pages):
    """Return a PDF whose pages are lists of (x, y from the top, text) and maybe a font size."""
    from reportlab.pdfbase import cidfonts, pdfmetrics
    from reportlab.pdfgen.canvas import Canvas

    pdfmetrics.registerFont(cidfonts.UnicodeCIDFont("STSong-Light"))
    canvas = Canvas(content := io.BytesIO())
    for lines in pages:
        for x, y, text, *size in lines:
            canvas.setFont("Courier" if text.isascii() else "STSong-Light", *size or [10])
            canvas.drawString(x, 840 - y, text)
        canvas.showPage()
    canvas.save()
    return content.getvalue()


def typeset(paragraphs, columns=1, across=False, height=12):
    """Return a PDF with running heads and page numbers. Columns may be drawn row by row."""
    width = 76 // columns
    lines = [line for text in paragraphs for line in [*textwrap.wrap(text, width), ""]]
    pages = []
    for start in range(0, len(lines), height * columns):
        own = lines[start : start + height * columns]
        placed = [
            (40 + at // height * (width + 4) * 6, 100 + at % height * 12, line)
            for at, line in enumerate(own)
            if line
        ]
        placed.sort(key=lambda each: each[1] * across)
        pages.append([(40, 40, "Annual Report"), *placed, (300, 800, str(len(pages) + 1))])
    return pdf(pages)


def subtitles(format, *cues):
    """Return subtitles of cues, each (start, end, text) in seconds."""
    import pysubs2

    file = pysubs2.SSAFile()
    for start, end, text in cues:
        file.append(pysubs2.SSAEvent(int(start * 1000), int(end * 1000), text.replace("\n", "\\N")))
    return file.to_string(format)

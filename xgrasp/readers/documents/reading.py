"""A file in any document format as a stream of paragraphs."""

from collections.abc import Iterator

from xgrasp.languages import Language
from xgrasp.readers.documents.formats import BINARY, document_format
from xgrasp.readers.documents.paragraphs import Paragraph, check_count
from xgrasp.readers.documents.plain_text import plain_paragraphs
from xgrasp.readers.files.opening import InputFile, Notice
from xgrasp.readers.files.other_kinds import require_text


def is_document(file: InputFile) -> bool:
    """Say whether a file's format is one of running text, so that it implies `--documents`."""
    return document_format(file) is not None


def read_paragraphs(
    file: InputFile, language: Language, notice: Notice, format: str | None = None
) -> Iterator[Paragraph]:
    """Yield a document's paragraphs in reading order. Of subtitles, only those in `language`."""
    format = format or document_format(file)
    if format is None:
        return plain_paragraphs(file, language, notice)
    if format not in BINARY:
        require_text(file, notice)
    return _within_limit(file, _paragraphs(file, format, language, notice))


def _paragraphs(
    file: InputFile, format: str, language: Language, notice: Notice
) -> Iterator[Paragraph]:
    match format:
        case "docx":
            from xgrasp.readers.documents.word import word_paragraphs

            return word_paragraphs(file)
        case "pdf":
            from xgrasp.readers.documents.pdf.paragraphs import pdf_paragraphs

            return pdf_paragraphs(file, language, notice)
        case "epub":
            from xgrasp.readers.documents.epub import epub_paragraphs

            return epub_paragraphs(file)
        case "html":
            from xgrasp.readers.documents.web_pages import html_paragraphs

            return html_paragraphs(file.name, file.text_blocks(), is_page=True)
        case "markdown":
            from xgrasp.readers.documents.markdown import markdown_paragraphs

            return markdown_paragraphs(file)
        case _:
            from xgrasp.readers.documents.subtitles import subtitle_paragraphs

            return subtitle_paragraphs(file, language, notice)


def _within_limit(file: InputFile, paragraphs: Iterator[Paragraph]) -> Iterator[Paragraph]:
    characters = 0
    for count, paragraph in enumerate(paragraphs, 1):
        characters += len(paragraph.text)
        check_count(file.name, count, characters)
        yield paragraph

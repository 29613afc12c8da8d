"""A file in any document format as a stream of paragraphs."""

from collections.abc import Iterator

from xgrasp.languages import Language
from xgrasp.readers.documents.paragraphs import Paragraph
from xgrasp.readers.documents.plain_text import plain_paragraphs
from xgrasp.readers.files.opening import InputFile, Notice


def is_document(file: InputFile) -> bool:
    """Say whether a file's format is one of running text, so that it implies `--documents`."""
    return False


def read_paragraphs(file: InputFile, language: Language, notice: Notice) -> Iterator[Paragraph]:
    """Yield a document's paragraphs in reading order."""
    return plain_paragraphs(file, language, notice)

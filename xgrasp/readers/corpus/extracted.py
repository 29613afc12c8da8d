"""Corpora in formats that are more than text: documents, keyed resources and WMT's XML."""

from collections.abc import Iterable, Iterator

from xgrasp.languages import Language
from xgrasp.readers.bitext.interface_text import without_own_codes
from xgrasp.readers.corpus.documents import Record, Start
from xgrasp.readers.documents.paragraphs import Paragraph
from xgrasp.readers.documents.reading import read_paragraphs
from xgrasp.readers.documents.sides import is_foreign
from xgrasp.readers.files.opening import InputFile, Notice

_PASSAGE_SIZE = 5000
_PASSAGE_CUES = 20
_OTHER_LANGUAGE = "other_language"


def passage_records(
    file: InputFile, format: str, language: Language, notice: Notice
) -> Iterator[Record]:
    """Yield a document in passages, which end with a page, a section or at a size."""
    # All is read first, so that a damaged file in a folder is passed over whole.
    paragraphs = list(read_paragraphs(file, language, notice, format))
    held: list[Paragraph] = []
    start, size, heading = Start(), 0, {}
    for number, each in enumerate(paragraphs, 1):
        if is_foreign(each.text, language):
            yield Start(line=each.line, record=number, fault=_OTHER_LANGUAGE), ""
            continue
        if held and (size > _PASSAGE_SIZE or _starts_passage(each, held)):
            yield start, "\n\n".join(paragraph.text for paragraph in held)
            held, size = [], 0
        if each.is_heading:
            heading = {"heading": each.text[:200]}
        if not held:
            fields = {**each.place, "paragraph": str(number), **heading}
            start = Start("", each.line, 0 if each.line else number, fields)
        held.append(each)
        size += language.size_of(each.text)
    if held:
        yield start, "\n\n".join(paragraph.text for paragraph in held)


def _starts_passage(paragraph: Paragraph, held: list[Paragraph]) -> bool:
    if "time" in paragraph.place:
        return len(held) >= _PASSAGE_CUES
    is_new_section = paragraph.is_heading and not held[-1].is_heading
    return is_new_section or paragraph.place != held[-1].place


def message_records(file: InputFile, language: Language) -> Iterator[Record]:
    """Yield each message of a keyed resource as a document."""
    from xgrasp.readers.keyed.reading import read_messages

    for number, (key, text, line, _) in enumerate(read_messages(file), 1):
        yield _in_language(Start(key, line, 0 if line else number, {"key": key}), [text], language)


def qt_records(file: InputFile, language: Language) -> Iterator[Record]:
    """Yield each message's translation, if the file's is the language, or else its original."""
    from xgrasp.readers.bitext.tools.qt import qt_entries, qt_language

    is_translated = qt_language(file) == language.code
    for line, original, translation, fields in qt_entries(file):
        texts = [translation, original] if is_translated else [original]
        yield _in_language(Start(line=line, fields=fields or {}), filter(None, texts), language)


def _in_language(start: Start, texts: Iterable[str], language: Language) -> Record:
    text = without_own_codes(next(iter(texts), ""))
    return (
        (start._replace(fault=_OTHER_LANGUAGE), "") if is_foreign(text, language) else (start, text)
    )


def wmt_records(file: InputFile, language: Language) -> Iterator[Record]:
    """Yield each source or reference that is in the language."""
    from xgrasp.readers.bitext.tools.wmt import wmt_documents

    for versions in wmt_documents(file):
        for code, line, fields, segments in versions:
            if code == language.code:
                text = "\n\n".join(text for _, text in segments.values())
                yield Start(fields.get("id", ""), line, fields=fields), text
            else:
                yield Start(line=line, fault=_OTHER_LANGUAGE), ""

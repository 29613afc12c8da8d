"""Files that users bring and that are not text, with what to do about each."""

import mimetypes
import re

from xgrasp.errors import DataError
from xgrasp.readers.files.archives import TAR_SIGNATURE
from xgrasp.readers.files.opening import InputFile, Notice, unheard

_SIGNATURES = {
    rb"%PDF-": "a PDF document, where plain text is needed",
    rb"\{\\rtf": "an RTF document; save it as DOCX",
    rb"PAR1[\x00-\x1f]": "a Parquet file, where plain text is needed",
    rb"SQLite format 3\x00": "a database; export a translation memory as TMX, a table as CSV",
    rb"\xde\x12\x04\x95|\x95\x04\x12\xde": "a compiled catalogue; give its .po file",
    rb"7z\xbc\xaf|Rar!\x1a": "a 7z or RAR archive; unpack it first",
    TAR_SIGNATURE.pattern: "a tar archive within another archive; unpack it first",
}
_MEDIA = ("image/", "audio/", "video/", "font/")
_MEMOQ_SKELETON = "skeleton.xml"


class UnsuitableError(DataError):
    """A file or sheet holds nothing that the command reads. One beside others is passed over."""


class UnreadableError(UnsuitableError):
    """A file may be damaged text or a damaged workbook. It stops a bitext, even in a folder."""


class OtherKindError(UnsuitableError):
    """A file is neither text nor a workbook."""


def require_text(file: InputFile, notice: Notice = unheard) -> None:
    """Refuse a file that is not text, and announce an encoding that had to be guessed."""
    for signature, kind in _SIGNATURES.items():
        if re.match(signature, file.head):
            raise OtherKindError("other-kind", "{file} is {kind}", file=file.name, kind=kind)
    try:
        _ = file.encoding
    except DataError as error:
        if file.may_be_workbook:
            raise OtherKindError(
                "office-file",
                "{file} is an office file that cannot be read here; save a document as DOCX, "
                "with no password",
                file=file.name,
            ) from error
        refusal = OtherKindError if _is_meant_to_be_binary(file) else UnreadableError
        raise refusal.like(error) from error
    file.announce_encoding(notice)


def _is_meant_to_be_binary(file: InputFile) -> bool:
    # The system's own table differs between machines, and claims suffixes such as `.pt`.
    kind = mimetypes.MimeTypes().guess_type(f"file{file.suffix}")[0] or ""
    return kind.startswith(_MEDIA) or file.plain_name.name == _MEMOQ_SKELETON

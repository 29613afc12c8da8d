"""Telling which format a document is in."""

import re

from xgrasp.readers.files.archives import ZIP_SIGNATURES
from xgrasp.readers.files.opening import InputFile

SUFFIXES = {
    "docx": (".docx", ".docm", ".dotx"),
    "pdf": (".pdf",),
    "epub": (".epub",),
    "html": (".html", ".htm", ".xhtml"),
    "markdown": (".md", ".markdown", ".mdx"),
    "subtitles": (".srt", ".ass", ".ssa", ".vtt"),
}
FORMAT_OF_SUFFIX = {suffix: name for name, suffixes in SUFFIXES.items() for suffix in suffixes}
BINARY = ("docx", "pdf", "epub")

_PACKED_NAMES = {"docx": b"word/document.xml", "epub": b"META-INF/container.xml"}
_HTML = re.compile(
    r"\s*+(?:<\?xml[^>]*+>\s*+)?(?:<!--.*?-->\s*+)*+<(?:!doctype html|html[\s>])", re.I | re.S
)
_SUBTITLES = re.compile(
    r"\s*+(?:WEBVTT\b|\[Script Info\]|(?:\d+\s+)?[\d:]{4,}[,.]\d+ *--> *[\d:]{4,}[^\t\n]*\n)"
)
_SNIFFED_BYTES = 4096


def document_format(file: InputFile) -> str | None:
    """Return a document's format, by its content or else its suffix. None is any other file."""
    hinted, head = FORMAT_OF_SUFFIX.get(file.suffix), file.head
    if head.lstrip().startswith(b"%PDF-") or (hinted == "pdf" and b"%PDF-" in head):
        return "pdf"
    if head.startswith(ZIP_SIGNATURES):
        found = (name for name, member in _PACKED_NAMES.items() if member in head)
        return hinted if hinted in _PACKED_NAMES else next(found, None)
    # The signs are ASCII, so this finds them in any encoding without the cost of detecting it.
    start = head[:_SNIFFED_BYTES].replace(b"\0", b"").decode("ascii", "ignore").replace("\r", "\n")
    if _SUBTITLES.match(start):
        return "subtitles"
    return "html" if _HTML.match(start) else None if hinted in BINARY else hinted

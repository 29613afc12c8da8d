"""Telling which format a keyed resource is in."""

import re

from xgrasp.readers.files.opening import InputFile

FORMAT_OF_SUFFIX = {
    ".json": "json",
    ".arb": "json",
    ".yml": "yaml",
    ".yaml": "yaml",
    ".properties": "properties",
    ".strings": "strings",
    ".sgm": "sgml",
}
KEYED_SUFFIXES = (*FORMAT_OF_SUFFIX, ".xml")

_ROOTS = {"android": rb"<resources[\s>]", "sgml": rb"<(?:src|ref)set[\s>]"}


def keyed_format(file: InputFile) -> str | None:
    """Return a file's format, if it is one that may hold messages under keys."""
    start = file.head[: 1 << 14].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")
    if start.startswith(b"<"):
        return next((name for name, root in _ROOTS.items() if re.search(root, start)), None)
    hinted = FORMAT_OF_SUFFIX.get(file.suffix)
    # `arb` is also the code of Arabic.
    return None if hinted == "json" and not start.startswith((b"{", b"[")) else hinted


def is_keyed(file: InputFile) -> bool:
    """Say whether a file is joined with its twin by key, and not by line."""
    return keyed_format(file) is not None

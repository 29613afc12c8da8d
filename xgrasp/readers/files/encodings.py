"""Finding a file's encoding."""

import re
from collections.abc import Sequence

from xgrasp.errors import UsageError

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_USUAL = ("gb18030", "big5hkscs", "cp1252")
_DECLARED = re.compile(rb'(?:<\?xml[^<>]*encoding=.|"Content-Type: text/plain; charset=)([\w-]+)')


def detect_encoding(head: bytes, languages: Sequence[str]) -> str | None:
    """Return the encoding of text that should be in these languages; None if it is not text."""
    import chardet
    from chardet.registry import REGISTRY

    encoding = chardet.detect(
        head,
        max_bytes=max(1, len(head)),
        include_encodings=[*_UNICODE, *_legacy_encodings(head, languages)],
        no_match_encoding="utf-8",
        compat_names=False,
    )["encoding"]
    # Nearly any bytes are valid in a one-byte encoding, so UTF-8 with a bad byte would pass for it.
    if encoding and not REGISTRY[encoding].is_multibyte_cjk and not encoding.startswith("utf"):
        text = head.decode(errors="replace")
        if 2 * text.count("\ufffd") < len(text) - len(text.encode("ascii", "ignore")):
            return "utf-8"
    return "utf-8" if encoding == "ascii" else encoding


def known_encoding(encoding: str) -> str:
    """Return an encoding that the user named, if Python has it."""
    try:
        "a".encode(encoding)
    except (LookupError, ValueError) as error:
        raise UsageError(
            "unknown-encoding",
            "--encoding {encoding} is unknown; try gb18030 or big5",
            encoding=encoding,
        ) from error
    return encoding


def _legacy_encodings(head: bytes, languages: Sequence[str]) -> list[str]:
    """Return the encodings besides Unicode that chardet may choose from."""
    from chardet import EncodingEra
    from chardet.registry import REGISTRY, lookup_encoding

    declaration = _DECLARED.search(head, 0, 4096)
    declared = lookup_encoding(declaration[1].decode()) if declaration else None
    if declared and declared not in _UNICODE:
        return [declared]
    # The usual ones do for their own languages, and a wider choice would only add mistakes.
    others = set(languages).difference(*(REGISTRY[name].languages for name in _USUAL))
    if not others:
        return list(_USUAL)
    eras = EncodingEra.MODERN_WEB | EncodingEra.LEGACY_ISO
    found = [
        name for name, each in REGISTRY.items() if each.era & eras and others & set(each.languages)
    ]
    return found or list(_USUAL)

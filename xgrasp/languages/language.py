"""The one object through which the rest of xgrasp knows a language."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Language:
    """A language, named by its ISO 639 code."""

    code: str

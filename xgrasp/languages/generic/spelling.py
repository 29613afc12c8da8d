"""What is known of how a language is written, for mending text and for laying tokens out."""

import re
from collections.abc import Collection
from typing import TYPE_CHECKING

from xgrasp.languages.generic.normalizing import normalize

if TYPE_CHECKING:
    from xgrasp.languages.language import Language

_CLOSING = re.compile(r"[.,;:!?%)\]}”’…。，、；：！？）」』》】]+|''")
_OPENING = re.compile(r"[(\[{“‘$£¿¡（「『《【]|``")


class Spelling:
    """Knows punctuation, but no words."""

    full_stops = (".", "!", "?", "。", "！", "？")
    """The tokens that end a sentence."""
    coordinators: tuple[str, ...] = ()
    """The words before which a hyphen is left hanging, as in "pre- and post-war"."""

    def __init__(self, language: "Language") -> None:
        self.language = language

    def normalize(self, token: str) -> str:
        """Return a token in the spelling that cutting raw text would give it."""
        return normalize(token)

    def known(self, words: Collection[str]) -> set[str]:
        """Return those of some words that the language's dictionary has, in any case and form."""
        return set()

    def join_contractions(self, text: str) -> str:
        """Return a text without the spaces that a tokenizer put within contractions."""
        return text

    def joins_previous(self, form: str, tag: str) -> bool:
        """Say whether a token is written with no space before it."""
        return _CLOSING.fullmatch(form) is not None

    def joins_next(self, form: str, tag: str) -> bool:
        """Say whether a token is written with no space after it."""
        return _OPENING.fullmatch(form) is not None

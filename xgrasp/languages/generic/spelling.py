"""What is known of how a language is written: its scripts, its spaces and its punctuation."""

import re
from collections.abc import Collection

from xgrasp.languages.generic.normalizing import normalize
from xgrasp.languages.parts import Part

_CLOSING = re.compile(r"[.,;:!?%)\]}”’…。，、；：！？）」』》】]+|''")
_OPENING = re.compile(r"[(\[{“‘$£¿¡（「『《【]|``")


class Spelling(Part):
    """Knows punctuation, but no words, and has one script."""

    full_stops = (".", "!", "?", "。", "！", "？")
    """The tokens that end a sentence."""
    coordinators: tuple[str, ...] = ()
    """The words before which a hyphen is left hanging, as in "pre- and post-war"."""
    scripts: tuple[str, ...] = ()
    """The ISO 15924 codes of its scripts, if it has several. Its lemmas are then only keys."""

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

    def script_of(self, text: str) -> str | None:
        """Return the script that a text is in, or None if it reads the same in all."""
        return None

    def script_named(self, tag: str) -> str | None:
        """Return the script that a language tag such as zh-TW asks for, if it asks for one."""
        return None

    def convert(self, text: str, script: str | None) -> str:
        """Return a text in a script, or unchanged for None."""
        return text

    def respaced(self, query: str) -> str:
        """Return a query with spaces only where they mean something."""
        return query

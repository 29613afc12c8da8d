"""Finds where English sentences end."""

import re

from xgrasp.languages.english.abbreviations import ABBREVIATIONS
from xgrasp.languages.generic import sentences

_SPEAKER = re.compile(r"\s+(?:\S+ ){1,2}?(?:asked|said|cried|replied|shouted|exclaimed)[.,]")
_NEVER_LAST = "the a an of and or from by Mr. Mrs. Dr."
_OPENERS = (
    "A After All Also Although An And As At Because Before But By Despite During Even For From He "
    "Her Here His How However I If In It Its Many Meanwhile Most My Now On Once One Our She Since "
    "So Some Such That The Their Then There These They This Those Though Thus To Today We What "
    "When Where While Who Why With Yet You Your"
)


class Sentences(sentences.Sentences):
    """Splits English.

    >>> from xgrasp.languages import get_language
    >>> get_language("en").sentences.split('Title\\nMr. Lee said, "Wait. It is late." We left.')
    ['Title', 'Mr. Lee said, "Wait.', 'It is late."', 'We left.']
    """

    _abbreviations = ABBREVIATIONS
    _openers = frozenset(_OPENERS.split())
    _never_last = tuple(f" {word}" for word in _NEVER_LAST.split())

    def _is_said(self, paragraph: str, offset: int) -> bool:
        return _SPEAKER.match(paragraph, offset, offset + 60) is not None

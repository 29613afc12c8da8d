"""Pinyin, character by character."""

import re

from xgrasp.languages.generic import pronunciation
from xgrasp.languages.scripts import HAN

_CHARACTERS = re.compile(f"([{HAN}]+)")


class Pronunciation(pronunciation.Pronunciation):
    """A character that has several readings gets that of the word around it, else its commonest."""

    has_readings = True

    def readings(self, text: str) -> list[tuple[str, str | None]]:
        """Return each character with its pinyin, and the text between them with None."""
        from pypinyin import Style, lazy_pinyin

        pieces: list[tuple[str, str | None]] = []
        for number, run in enumerate(_CHARACTERS.split(text)):
            if number % 2 == 0:
                pieces += [(run, None)] * bool(run)
                continue
            # pypinyin knows its words in simplified characters.
            folded = self.language.fold(run)
            sounds = lazy_pinyin(folded, Style.TONE, errors=lambda unknown: " " * len(unknown))
            # Unknown characters come back as one item, with a space for each.
            spread = (each for sound in sounds for each in sound.split() or [""] * len(sound))
            pieces += [(each, sound or None) for each, sound in zip(run, spread, strict=True)]
        return pieces

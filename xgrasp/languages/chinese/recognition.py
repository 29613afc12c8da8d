"""Tells Chinese from Japanese, which shares its characters."""

import re
from collections.abc import Sequence

from xgrasp.languages.generic import recognition
from xgrasp.languages.language import Language
from xgrasp.languages.scripts import KANA

_KANA = re.compile(f"[{KANA}]")


class Recognition(recognition.Recognition):
    """Knows Chinese by its characters, and by having few kana."""

    def fits(self, text: str, other: Language) -> bool:
        """Say whether a text has Chinese characters, and is not Japanese."""
        return self.letter.search(text) is not None and not _is_japanese(text)

    def share_written(self, texts: Sequence[str], other: Language) -> float:
        """Return the share of texts with Chinese characters, or 0 if most of those are Japanese."""
        fitting = list(filter(self.letter.search, texts))
        is_other = sum(map(_is_japanese, fitting)) * 2 > len(fitting)
        return 0.0 if is_other else super().share_written(texts, other)

    def regional_tag(self, texts: Sequence[str]) -> str:
        """Return zh-TW if more characters are Traditional than Simplified, and else zh-CN."""
        from xgrasp.languages.chinese.folding import converter

        text = "".join(texts)
        traditional, simplified = (
            sum(map(str.__ne__, text, converter(profile).convert(text)))
            for profile in ("t2s", "s2t")
        )
        return f"{self.language.code}-{'TW' if traditional > simplified else 'CN'}"


def _is_japanese(text: str) -> bool:
    """Say whether a text has more kana than Chinese would quote."""
    return _KANA.search(text) is not None and len(_KANA.findall(text)) > max(1, len(text) / 4)

"""Chinese, in either script."""

from xgrasp.languages.chinese.tagset import TAGSET
from xgrasp.languages.language import Language


class Chinese(Language):
    """Mandarin and Cantonese."""

    codes = ("zh", "yue")
    is_spaced = False
    is_found_by_characters = True
    tagset = TAGSET
    negations = ("不", "没", "没有", "未", "无", "非")

    def fold(self, text: str) -> str:
        """Return a text in one script, width and case, with its length unchanged."""
        from xgrasp.languages.chinese.folding import fold

        return fold(text)

"""What the shape and the company of a Chinese word tell of its meaning."""

from xgrasp.languages.generic import semantics

_AFFIRMING = {"不": "", "无": "有", "没": "有", "未": "已", "非": "合"}
"""Each negating prefix, and the one that it may have replaced."""


class Semantics(semantics.Semantics):
    """Knows the negating prefixes, and the words that set two others against each other."""

    joiners = ("与", "和", "、")
    contrasters = ("或", "还是", "或者", "比")
    untranslated = "[A-Za-z]+"

    def affirmatives(self, text: str) -> list[str]:
        """Return 合法 for 不合法 and 非法, and 有效 for 无效, but never 重要 for 不要."""
        if len(text) < 2 or text[0] not in _AFFIRMING:
            return []
        return [text[1:], *(prefix + text[1:] for prefix in _AFFIRMING[text[0]])]

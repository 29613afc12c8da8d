"""Simplified and Traditional characters, and spaces, which mean nothing between characters."""

import re
from functools import cache

from xgrasp.languages.chinese.folding import converter, fold, list_converter
from xgrasp.languages.generic import spelling
from xgrasp.languages.scripts import HAN

SIMPLIFIED, TRADITIONAL = "Hans", "Hant"

_SUBTAGS = {
    **dict.fromkeys(("hans", "cn", "sg", "chs", "zhs", "zhcn"), SIMPLIFIED),
    **dict.fromkeys(("hant", "tw", "hk", "mo", "cht", "zht", "zhtw"), TRADITIONAL),
}
_CHARACTER = re.compile(f"[{HAN}]")
# Only whole items are closed up, so that a search's "提出/提起 问题" keeps its two.
_SPACED_WORDS = re.compile(rf"(?<!\S)[{HAN}]+(?:\s+[{HAN}]+(?!\S))+")
_SIGN = r"…+|\.{3}|_|(?:adj|adv|prep|det|pron|conj|num|[nvm])\."
_SIGN_BESIDE_WORD = re.compile(rf"(?<=[{HAN}])(?:{_SIGN})|(?<![^\s{HAN}])(?:{_SIGN})(?=[{HAN}])")
_FIRST_RARE_BIG5 = b"\xc6\x80"


class Spelling(spelling.Spelling):
    """Traditional characters are written as in Taiwan. No word is exchanged for a regional one."""

    scripts = (SIMPLIFIED, TRADITIONAL)

    def script_of(self, text: str) -> str | None:
        """Return the script that more of a text's characters belong to alone."""
        found = list(map(_script_of, _CHARACTER.findall(text)))
        lead = found.count(TRADITIONAL) - found.count(SIMPLIFIED)
        return None if not lead else TRADITIONAL if lead > 0 else SIMPLIFIED

    def script_named(self, tag: str) -> str | None:
        """Return Hant for zh-Hant and zh-TW, Hans for zh-Hans and zh-CN, and None for zh."""
        return next(filter(None, map(_SUBTAGS.get, re.split("[-_]", tag.lower()))), None)

    def convert(self, text: str, script: str | None) -> str:
        """Convert a text by its words, since 发 is 發 in 发展 and 髮 in 头发."""
        found = set(map(_script_of, _CHARACTER.findall(text)))
        if script is None or not found or found - {None} == {script}:
            return text
        return str(converter("s2tw" if script == TRADITIONAL else "tw2s").convert(text))

    def respaced(self, query: str) -> str:
        """Close up words, and set off a gap or a word class that was typed against one.

        >>> from xgrasp.languages import get_language
        >>> get_language("zh").spelling.respaced("提 出adj.的 问题")
        '提出 adj. 的问题'
        """
        spaced = _SIGN_BESIDE_WORD.sub(r" \g<0> ", query)
        return " ".join(_SPACED_WORDS.sub(lambda words: "".join(words[0].split()), spaced).split())


@cache
def _script_of(character: str) -> str | None:
    """Go by the everyday character set of each script, as 后 and 著 are used in both."""
    if fold(character) != character:
        return None if character.encode("gb2312", "ignore") else TRADITIONAL
    if b"" < character.encode("big5", "ignore") < _FIRST_RARE_BIG5:
        return None
    is_changed = list_converter(("STCharacters",)).convert(character) != character
    return SIMPLIFIED if is_changed else None

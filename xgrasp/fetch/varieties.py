"""The codes under which OPUS files a language or one of its varieties.

Each corpus kept the codes of its source, so Simplified Chinese alone has five.
"""

import re

from xgrasp.errors import UsageError
from xgrasp.languages.codes import language_code

_TAG = re.compile(r"[A-Za-z]{2,12}(?:[-_][A-Za-z0-9]{2,8}){0,2}")

_SIMPLIFIED = ("zh_CN", "zh_cn", "zh_Hans", "zhs")
_TRADITIONAL = ("zh_Hant", "zht")
_TAIWAN = ("zh_TW", "zh_tw")
_HONG_KONG = ("zh_HK", "zh_hk")
_UNMARKED = ("zh", "cmn")
_OWN_CODES = {
    "zh": _UNMARKED + _SIMPLIFIED + _TRADITIONAL + _TAIWAN + _HONG_KONG,
    "zh_CN": _SIMPLIFIED,
    "zh_Hans": _SIMPLIFIED,
    "zh_Hant": _TRADITIONAL + _TAIWAN + _HONG_KONG,
}
# The large corpora under the bare code are in Simplified characters, so it never stands in for a
# Traditional variety.
_WIDER_CODES = {
    "zh_CN": _UNMARKED,
    "zh_Hans": _UNMARKED,
    "zh_SG": _SIMPLIFIED + _UNMARKED,
    "zh_Hant": (),
    "zh_TW": _TRADITIONAL,
    "zh_HK": (),
    "zh_MO": (),
}
_OTHER_SPELLINGS = {
    **dict.fromkeys(("zhs", "chs", "zh_chs"), "zh_Hans"),
    **dict.fromkeys(("zht", "cht", "zh_cht"), "zh_Hant"),
    **dict.fromkeys(("zhcn", "zh_hans_cn"), "zh_CN"),
    **dict.fromkeys(("zhtw", "zh_hant_tw"), "zh_TW"),
    "zh_hant_hk": "zh_HK",
}


def standard_tag(typed: str) -> str:
    """Return the one way in which downloads name a language or a variety.

    >>> [standard_tag(typed) for typed in ("German", "de-de", "zhs", "zh-Hant-TW", "zh-Hans-HK")]
    ['de', 'de_DE', 'zh_Hans', 'zh_TW', 'zh_Hans']
    """
    if not _TAG.fullmatch(typed):
        raise UsageError(
            "bad-fetch-language",
            "{tag!r} is not a language code, such as zh, zh_TW or de",
            tag=typed,
        )
    lower = typed.lower().replace("-", "_")
    if lower in _OTHER_SPELLINGS:
        return _OTHER_SPELLINGS[lower]
    # Of a script and a region, the script comes first and matters more.
    variety = [part.title() if len(part) == 4 else part.upper() for part in lower.split("_")[1:2]]
    return "_".join([language_code(lower), *variety])


def bare(tag: str) -> str:
    """Return a standard tag without its variety."""
    return tag.partition("_")[0]


def own_codes(tag: str) -> tuple[str, ...]:
    """Return the codes whose text is of the language or variety that a standard tag names."""
    return _OWN_CODES.get(tag) or tuple(dict.fromkeys((tag, tag.lower())))


def wider_codes(tag: str) -> tuple[str, ...]:
    """Return the codes that say less than a standard tag, and may stand in for it."""
    return _WIDER_CODES.get(tag, () if tag == bare(tag) else (bare(tag),))

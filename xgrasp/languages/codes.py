"""The many ways in which files and people name a language."""

import re

_NAMES = {
    "ar": "ara arabic",
    "bg": "bul bulgarian",
    "ca": "cat catalan",
    "cs": "ces cze czech",
    "da": "dan danish",
    "de": "deu ger german deutsch 德语 德語 德文",
    "el": "ell gre greek",
    "en": "eng english 英文 英语 英語",
    "es": "spa spanish español 西班牙语 西班牙語",
    "et": "est estonian",
    "fa": "pes fas persian",
    "fi": "fin finnish",
    "fr": "fra fre french français 法语 法語 法文",
    "ga": "gle irish",
    "he": "heb hebrew",
    "hi": "hin hindi",
    "hu": "hun hungarian",
    "id": "ind indonesian",
    "is": "isl icelandic",
    "it": "ita italian italiano",
    "ja": "jpn japanese 日本語 日语 日語 日文",
    "ko": "kor korean 한국어 韩语 韓語 韓文",
    "lt": "lit lithuanian",
    "lv": "lvs lav latvian",
    "nl": "nld dut dutch",
    "pl": "pol polish",
    "pt": "por portuguese português",
    "ro": "ron rum romanian",
    "ru": "rus russian русский 俄语 俄語 俄文",
    "sk": "slk slovak",
    "sl": "slv slovenian slovene",
    "sv": "swe swedish",
    "ta": "tam tamil",
    "th": "tha thai",
    "tr": "tur turkish",
    "uk": "ukr ukrainian",
    "vi": "vie vietnamese",
    "zh": "cmn zho chi chs cht zhs zht cn chinese mandarin zhcn zhtw "
    "中文 汉语 漢語 华语 華語 简体中文 繁體中文 繁体中文 正體中文",
}
_CODES = {name: code for code, names in _NAMES.items() for name in (code, *names.split())}
_SUBTAGS = re.compile(r"[-_@.\s(（]")


def language_code(tag: str) -> str:
    """Return a tag's bare language: "zh" for zh-CN, zh_TW, zh-Hant, cmn and Chinese.

    A language that is not listed here keeps its own code, in lower case.
    """
    language = _SUBTAGS.split(tag.strip().lower(), maxsplit=1)[0]
    return _CODES.get(language, language)


def is_known_language(tag: str) -> bool:
    """Say whether a tag names a language that is listed here."""
    return language_code(tag) in _NAMES


def language_name(tag: str) -> str:
    """Return a language's English name, or its code if it is not listed here.

    >>> language_name("zh-TW"), language_name("de"), language_name("cy")
    ('Chinese', 'German', 'cy')
    """
    code = language_code(tag)
    return next((name.title() for name in _NAMES.get(code, "").split() if len(name) > 3), code)


def three_letter_code(tag: str) -> str:
    """Return the ISO 639-3 code that Tatoeba files a language under: "cmn" for zh."""
    code = language_code(tag)
    return _NAMES.get(code, code).split()[0]

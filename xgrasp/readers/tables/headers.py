"""Recognising the names that people and programs give to columns."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from xgrasp.languages.codes import is_known_language, language_code
from xgrasp.readers.tables.table import Row

SOURCE, TARGET, OTHER = "source", "target", "other"
MAX_COLUMNS = 64
"""Columns further right are read only when given by number."""

_ROWS_TO_SEARCH = 20
_MAX_LABEL_CHARACTERS = 60
_WORDS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+|\d+")
_NOUNS = re.compile(
    r"(?i:string|text|sentence)s?\b|句子|文本|内容|內容|例句|术语|術語|词语|詞語|标题|標題"
)
_WITH_REMARK = re.compile(r"(\w+) ?\(([^()]+)\)")
_PRONUNCIATION = re.compile("pinyin|zhuyin|jyutping|romaji|拼音|注音", re.IGNORECASE)
_EXPLANATION = re.compile("meaning|definition", re.IGNORECASE)
_SENTENCE_MARKS = re.compile(r"[?!。,'\"]|\.$")
_ROLES = {
    SOURCE: "source src original input msgid 原文 源文 源语言 源語言 来源语 來源語",
    TARGET: "target tgt trg translation translated output reference msgstr "
    "译文 譯文 翻译 翻譯 目标语言 目標語言 目标语 目標語",
    OTHER: "text texts sentence sentences sent segment string content term word phrase column col "
    "field lang language unnamed front back meaning definition hanzi pinyin "
    "simplified traditional hans hant us gb tw hk sg br prc china taiwan united states kingdom "
    "简体 簡體 繁体 繁體 中国 中國 台湾 台灣 香港 美国 美國 英国 英國 a b 1 2",
}
_MEANINGS = {word: role for role, words in _ROLES.items() for word in words.split()}


@lru_cache(maxsize=4096)
def meaning_of(label: str, languages: tuple[str, ...]) -> str | None:
    """Return the language that a label names, else SOURCE, TARGET or OTHER; None if no label."""
    if not 1 < len(label) <= _MAX_LABEL_CHARACTERS or _SENTENCE_MARKS.search(label):
        return None
    is_pronunciation = _PRONUNCIATION.search(label)
    label = _NOUNS.sub(" text ", _split_remark(label)[0])
    label = re.sub("原文|译文|譯文|翻译|翻譯", r" \g<0> ", label)
    words = [word.lower() for word in _WORDS.findall(label)]
    # "id" is Indonesian only where Indonesian is asked for.
    named = [
        word for word in words if word in languages or (is_known_language(word) and word != "id")
    ]
    meanings = [_MEANINGS.get(word) for word in words if word not in named]
    codes = set(map(language_code, named))
    if None in meanings or len(codes) > 1 or all(len(word) < 2 for word in words):
        return None
    if codes and not is_pronunciation:
        return codes.pop()
    if is_pronunciation or {"lang", "language"} & set(words):
        return OTHER
    return next((meaning for meaning in meanings if meaning != OTHER), OTHER)


def indirectness(label: str) -> int:
    """Return 0 for a bare label, 1 for one with a region, and 2 for one that may mean a note."""
    remark = _split_remark(label)[1]
    is_region = all(word.lower() in _MEANINGS for word in _WORDS.findall(remark))
    return 2 if _EXPLANATION.search(label) or not is_region else int(bool(remark))


def _split_remark(label: str) -> tuple[str, str]:
    """Part a language's name from the parenthesis after it."""
    label = unicodedata.normalize("NFKC", label).strip()
    found = _WITH_REMARK.fullmatch(label)
    return (found[1], found[2]) if found and is_known_language(found[1]) else (label, "")


def find_header(
    rows: Sequence[Row], languages: tuple[str, ...], names: Sequence[str]
) -> int | None:
    """Return the place of the header among a table's first rows, if it has one.

    `names` are the labels that the user expects. Only a title may stand above a header.
    """
    # Files that were joined have their header again, perhaps after a byte order mark.
    top = [
        [cell.removeprefix("\ufeff") for cell in cells[:MAX_COLUMNS]]
        for _, cells in rows[:_ROWS_TO_SEARCH]
    ]
    full_rows = 0
    for place, cells in enumerate(top):
        filled = [cell.strip() for cell in cells if cell.strip()]
        if len(filled) < 2:
            continue
        if names and {name.lower() for name in names} <= {cell.lower() for cell in filled}:
            return place
        if not full_rows and filled == [str(number) for number in range(len(filled))]:
            return place
        # What recurs further down its column is data, such as each row's language codes.
        below = [row for row in top[place + 1 : place + 4] if row != cells]
        unique = [
            cell.strip()
            for column, cell in enumerate(cells)
            if cell.strip() and not any(row[column : column + 1] == [cell] for row in below)
        ]
        if len(unique) > 1 and _is_header(unique, languages, first=full_rows == 0):
            return place
        # Lines such as "Exported:<TAB>1 May" belong to the title.
        full_rows += not filled[0].endswith((":", "："))
        if full_rows > 2:
            break
    return None


def _is_header(cells: list[str], languages: tuple[str, ...], first: bool) -> bool:
    meanings = [meaning_of(cell[: _MAX_LABEL_CHARACTERS + 1], languages) for cell in cells]
    # 中文<TAB>Chinese and 翻译<TAB>translation name one thing twice, so they are pairs.
    definite = set(meanings) - {None, OTHER}
    if len(definite) > 1:
        return first or definite >= set(languages) or definite >= {SOURCE, TARGET}
    labels = [cell for cell, meaning in zip(cells, meanings, strict=True) if meaning]
    worded = {label for label in labels if label.isascii()}
    return first and len(worded) > 1

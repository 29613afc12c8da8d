"""JMdict, read from the SQLite file that the extra `ja` installs."""

import atexit
import re
import sqlite3
import threading
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from xgrasp.languages.generic import dictionary
from xgrasp.languages.generic.dictionary import Entry, Sense, gloss_key

if TYPE_CHECKING:
    from xgrasp.languages.glosses import Glosses

_PACKAGE = find_spec("jamdict_data")
_ONE_AT_A_TIME = threading.Lock()
_REMARK = re.compile(r" ?\((?:[^()]|\([^()]*\))*\)")
_ELLIPSIS = re.compile(r" ?\.{3} ?")
_OWNER = re.compile(r"(?<= )(?:his|your)(?= )")
_IN_KANA = "word usually written using kana alone"
_MARKS = ("archaism", "obscure term", "obsolete term", "slang", "derogatory", "vulgar")
_UNSAID = ("a", "an", "the", "be", "one's", "someone", "something")
_OPENINGS = ("", "to ", "to be ", "the ", "a ")
_UNCOMMON_RANK = 3
"""A word that JMdict does not mark as common ranks as if so many senses came first."""


class _Meaning(NamedTuple):
    number: int
    glosses: list[str]
    is_verb: bool
    remarks: str


class _Record(NamedTuple):
    kanji: list[str]
    kana: list[str]
    is_common: bool
    meanings: list[_Meaning]


class Dictionary(dictionary.Dictionary):
    """Without the extra, it has no entries and glosses no language."""

    name = "JMdict"
    gloss_language = "en" if _PACKAGE else None

    def entries(self, folded: str) -> list[Entry]:
        """Return the entries of a headword, common ones first."""
        return [
            Entry(
                (*record.kanji, *record.kana),
                record.kana[0],
                tuple("; ".join(each.glosses) for each in record.meanings),
            )
            for record in _records_of(folded)
        ]

    def senses(self, folded: str) -> list[Sense]:
        """Return the translations of a headword, without the dictionary's remarks."""
        records = _records_of(folded)
        found = [
            (text, _is_marked(meaning))
            for record in records
            if record.is_common or not records[0].is_common
            for meaning in record.meanings
            for text in _wordings(meaning)
        ]
        return [Sense((text,), rank, is_marked) for rank, (text, is_marked) in enumerate(found)]

    def headwords(self, gloss: str) -> list[Sense]:
        """Return the headwords that have a translation; only common ones, if any of them is."""
        if not (key := gloss_key(gloss, _UNSAID)):
            return []
        found: list[tuple[bool, Sense]] = []
        for number in _entries_glossed(key):
            record = _record(number)
            wordings = ((each, text) for each in record.meanings for text in _wordings(each))
            for rank, (meaning, text) in enumerate(wordings):
                if gloss_key(text, _UNSAID) == key and not _is_marked(meaning):
                    spellings = record.kana if _IN_KANA in meaning.remarks else record.kanji
                    rank += _UNCOMMON_RANK * (not record.is_common)
                    found.append((record.is_common, Sense(((spellings or record.kana)[0],), rank)))
                    break
        senses = [sense for is_common, sense in found if is_common] or [each for _, each in found]
        return sorted(senses, key=lambda sense: sense.rank)

    def glosses(self) -> "Glosses":
        """Return all of it as pairs of words, to guide the aligner."""
        from xgrasp.languages.japanese.glosses import read_jmdict

        return read_jmdict()


def select(statement: str, *values: object) -> list[Any]:
    """Return the rows of a query."""
    with _ONE_AT_A_TIME:
        connection = _connection()
        return connection.execute(statement, values).fetchall() if connection else []


@cache
def _connection() -> sqlite3.Connection | None:
    """Open the file once, as reading its schema takes far longer than a query."""
    if not (_PACKAGE and _PACKAGE.origin):
        return None
    address = f"{Path(_PACKAGE.origin).with_name('jamdict.db').as_uri()}?immutable=1"
    connection = sqlite3.connect(address, uri=True, check_same_thread=False)
    atexit.register(connection.close)
    return connection


def _records_of(folded: str) -> list[_Record]:
    statement = """SELECT idseq FROM Kanji WHERE text IN (?1, ?2)
        UNION SELECT idseq FROM Kana WHERE text = ?1"""
    headword = "".join(folded.encode(errors="replace").decode().split())
    records = [_record(number) for (number,) in select(statement, headword, headword.upper())]
    return sorted(records, key=lambda record: not record.is_common)


@lru_cache(4096)
def _record(number: int) -> _Record:
    kanji, kana = (
        select(
            f"""SELECT text, EXISTS (SELECT 1 FROM {marks} WHERE kid = ID) FROM {table}
            WHERE idseq = ? ORDER BY ID""",
            number,
        )
        for table, marks in (("Kanji", "KJP"), ("Kana", "KNP"))
    )
    rows = select(
        """SELECT ID, (SELECT group_concat(text, char(9)) FROM SenseGloss WHERE sid = ID),
            (SELECT group_concat(text) FROM pos WHERE sid = ID),
            (SELECT group_concat(text) FROM misc WHERE sid = ID)
        FROM Sense WHERE idseq = ? ORDER BY ID""",
        number,
    )
    meanings = [
        _Meaning(own, glosses.split("\t"), "verb" in (classes or "verb"), remarks or "")
        for own, glosses, classes, remarks in rows
        if glosses
    ]
    is_common = any(is_marked for _, is_marked in (*kanji, *kana))
    return _Record([text for text, _ in kanji], [text for text, _ in kana], is_common, meanings)


def _entries_glossed(key: str) -> list[int]:
    """Read the glosses that begin with a key's first word, which the file has an index for."""
    statement = """SELECT text, idseq FROM SenseGloss JOIN Sense ON sid = ID
        WHERE text >= ?1 AND text < ?1 || '!' AND text LIKE ?2"""
    first, last = key.split()[0], key.split()[-1]
    starts = [first.title(), *(opening + first for opening in _OPENINGS)]
    rows = (row for start in starts for row in select(statement, start, f"%{last}%"))
    plain = ((_REMARK.sub("", text).removeprefix("to "), number) for text, number in rows)
    return list(dict.fromkeys(number for text, number in plain if gloss_key(text, _UNSAID) == key))


def _wordings(meaning: _Meaning) -> Iterator[str]:
    for gloss in meaning.glosses:
        text = _ELLIPSIS.sub(" … ", _REMARK.sub("", gloss)).strip(" …!?")
        text = _OWNER.sub("one's", text) if text.startswith("to ") else text
        if text := text.removeprefix("to ") if meaning.is_verb else text:
            yield text


def _is_marked(meaning: _Meaning) -> bool:
    return any(mark in meaning.remarks for mark in _MARKS)

"""gettext catalogues."""

import gettext
import re
from collections.abc import Iterator

import polib

from xgrasp.errors import DataError
from xgrasp.readers.bitext.pairs import Pair, ReadOptions
from xgrasp.readers.bitext.tools.localization import Entry, translated_pairs
from xgrasp.readers.files.opening import InputFile

MAX_ENTRY_CHARACTERS = 1 << 24

_CHARACTERS_AT_ONCE = 1 << 15
_LANGUAGE = re.compile(r'(?:"|\\n)Language: *([\w@-]+)')
_PLURAL_RULE = re.compile(r"\bplural *=([^;\\]{1,500})")
_OTHER_LINE_ENDS = re.compile("[\r\v\f\x1c-\x1e\x85\u2028\u2029]")
_KEYWORD = re.compile(r'(msg\w+(?:\[\d+\])?)\s*(?=")')
_BYTE = r"\\([0-7]{1,3})|\\x([\da-fA-F]{1,2})"
_ESCAPES = re.compile(rf"(?:{_BYTE}|\\a)+|\\.")
_CREDITS = ("translator-credits", "translator_credits", "Your names", "Your emails")
"""GNOME and KDE have translators put their own names as the translation of these."""


def po_pairs(file: InputFile, options: ReadOptions) -> Iterator[Pair]:
    """Yield a pair for each entry or plural form. A fuzzy or obsolete entry is untranslated."""
    language = _LANGUAGE.search(file.preview)
    return translated_pairs(file, _entries(file), ("", language[1] if language else ""), options)


def _entries(file: InputFile) -> Iterator[Entry]:
    singular = _form_for_one(file.preview)
    for before, lines in _runs(file):
        for entry in _parse(file.name, before, lines):
            line = before + max(entry.linenum, 1)
            if entry.fuzzy or entry.obsolete or entry.msgid in _CREDITS:
                yield from [Entry(line)] if entry.msgid else []
                continue
            notes = {
                "context": entry.msgctxt,
                "comment": entry.comment,
                "reference": "|".join(dict.fromkeys(path for path, _ in entry.occurrences)),
            }
            fields = {key: value for key, value in notes.items() if value}
            forms = entry.msgstr_plural
            for number, form in forms.items():
                # A language with a single form uses it for any number, as the plural is used.
                is_singular = number == singular and len(forms) > 1
                yield Entry(line, entry.msgid if is_singular else entry.msgid_plural, form, fields)
            if entry.msgid and not forms:
                yield Entry(line, entry.msgid, entry.msgstr, fields)


def _form_for_one(header: str) -> int:
    """Return the number of the plural form that goes with one thing."""
    rule = _PLURAL_RULE.search(re.sub(r'"\s*\n\s*"', "", header[:10_000]))
    try:
        return int(gettext.c2py(rule[1])(1)) if rule else 0
    except (ValueError, ZeroDivisionError):
        return 0


def _runs(file: InputFile) -> Iterator[tuple[int, list[str]]]:
    """Yield runs of whole entries, and how many lines came before, as the parser cannot stream."""
    before, size, is_complete = 0, 0, False
    run: list[str] = []
    for written in file.lines():
        line = _for_polib(written.strip(), file.encoding)
        bare = line.removeprefix("#~ ")
        if bare and not bare.startswith('"'):
            was_complete, is_complete = is_complete, bare.startswith("msgstr")
            if size >= _CHARACTERS_AT_ONCE and was_complete and not is_complete:
                yield before, run
                before, size, run = before + len(run), 0, []
        run.append(line)
        size += len(line) + 1
        if size > MAX_ENTRY_CHARACTERS:
            raise DataError(
                "long-entry",
                "{file}, line {line}: an entry is longer than the limit of {limit:,} characters",
                file=file.name,
                line=before + len(run),
                limit=MAX_ENTRY_CHARACTERS,
            )
    yield before, run


def _for_polib(line: str, encoding: str) -> str:
    """Respell what msgfmt accepts and polib rejects or misreads."""
    if line.startswith("#"):
        mark, text = line[:2], line[2:].strip()
        if mark == "#~":
            return f"#~ {_for_polib(text, encoding)}" if text.startswith(("msg", '"')) else "#"
        return f"{mark} {text}" if text and mark in ("#,", "#.", "#:") else "#"
    if line.startswith("domain "):
        return ""
    if keyword := _KEYWORD.match(line):
        line = f"{keyword[1]} {line[keyword.end() :]}"
    return _ESCAPES.sub(lambda found: _unescape(found[0], encoding), line) if "\\" in line else line


def _unescape(escapes: str, encoding: str) -> str:
    """Decode octal and hexadecimal escapes, which spell bytes. polib undoes the others."""
    if escapes[1] not in "01234567xa":
        return escapes
    codes = (int(octal, 8) if octal else int(hex, 16) for octal, hex in re.findall(_BYTE, escapes))
    charset = "utf-8" if encoding.startswith("utf") else encoding
    return str(polib.escape(bytes(code & 0xFF for code in codes).decode(charset, "replace")))


def _parse(name: str, before: int, lines: list[str]) -> list[polib.POEntry]:
    # polib ends a line at these too, and drops an obsolete entry that nothing follows.
    text = _OTHER_LINE_ENDS.sub(" ", "\n".join([*lines, 'msgid ""', 'msgstr ""']))
    try:
        return list(polib.pofile(text, encoding="utf-8"))
    except OSError as error:
        line = re.search(r"line (\d+)", str(error))
        raise DataError(
            "bad-po",
            "{file} is not a valid PO file, at line {line}",
            file=name,
            line=before + min(int(line[1]) if line else 1, len(lines)),
        ) from error

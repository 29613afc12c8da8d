"""Qt Linguist's `.ts` files."""

import re
from collections.abc import Iterator

from xgrasp.languages.codes import language_code
from xgrasp.readers.bitext.pairs import NoBitextError, Pair, ReadOptions
from xgrasp.readers.bitext.tools.localization import Entry, translated_pairs
from xgrasp.readers.cleaning.lines import GAP
from xgrasp.readers.files.opening import InputFile
from xgrasp.readers.files.safe_xml import Element, children, elements

_ROOT = re.compile(r"""<TS(?:\s[^<>]*?\blanguage=["']([\w@-]+)|[\s>])""")
_COUNT = re.compile(r"%L?n")


def qt_pairs(file: InputFile, options: ReadOptions) -> Iterator[Pair]:
    """Yield a pair for each message or plural form. An unfinished one is untranslated."""
    return translated_pairs(file, qt_entries(file), ("", _declared_tag(file)), options)


def qt_language(file: InputFile) -> str:
    """Return the code of the language that a file translates into, or "" if it names none."""
    return language_code(_declared_tag(file))


def _declared_tag(file: InputFile) -> str:
    if not (root := _ROOT.search(file.preview)):
        raise NoBitextError("not-qt", "{file} is not a file of Qt Linguist", file=file.name)
    return root[1] or ""


def qt_entries(file: InputFile) -> Iterator[Entry]:
    """Yield each message's original with each form of its translation."""
    context = ""
    for element in elements(file, "message", "name", outermost=True):
        if element.tag == "name":
            context = element.text or ""
            continue
        parts = children(element)
        notes = {
            "context": context,
            "key": element.get("id"),
            "comment": _text(parts.get("comment")),
        }
        fields = {key: value for key, value in notes.items() if value}
        original, translation = _text(parts.get("source")), parts.get("translation")
        if translation is None or translation.get("type"):
            yield Entry(element.sourceline, original, "", fields)
            continue
        for form in translation.findall("numerusform") or [translation]:
            # The first of several lengths is the full one.
            text = _text(next(form.iterchildren("lengthvariant"), form))
            yield Entry(element.sourceline, original, text, fields)


def _text(element: Element | None) -> str:
    return "" if element is None else _COUNT.sub(GAP, " ".join(element.itertext()))

"""XLIFF 1 and 2, and the kinds that translation tools build on them, such as sdlxliff."""

from collections.abc import Iterator
from itertools import chain, groupby

from xgrasp.readers.bitext.pairs import Pair, ReadOptions, Tags
from xgrasp.readers.bitext.tools.inline_codes import drop_phrase_codes, text_of
from xgrasp.readers.bitext.tools.localization import Entry, translated_pairs
from xgrasp.readers.bitext.tools.states import PHRASE, is_finished, is_finished_in_trados
from xgrasp.readers.files.opening import InputFile
from xgrasp.readers.files.safe_xml import Element, children, elements


def xliff_parts(file: InputFile, options: ReadOptions) -> Iterator[Iterator[Pair]]:
    """Yield the pairs of each run of units that are translated into one language."""
    for tags, units in groupby(elements(file, "trans-unit", "unit"), _languages):
        yield translated_pairs(file, chain.from_iterable(map(_entries, units)), tags, options)


def _languages(unit: Element) -> Tags:
    return (
        _inherited(unit, "source-language") or _inherited(unit, "srcLang"),
        _inherited(unit, "target-language") or _inherited(unit, "trgLang"),
    )


def _inherited(element: Element, attribute: str) -> str:
    """Return an attribute of an element, or of the nearest one around it that has it."""
    while element is not None:
        if value := element.get(attribute):
            return str(value)
        element = element.getparent()
    return ""


def _entries(unit: Element) -> Iterator[Entry]:
    if unit.get("restype") == "x-gettext-domain-header":
        return
    codes = drop_phrase_codes if PHRASE in unit.nsmap.values() else None
    parts = children(unit)
    is_wanted = _inherited(unit, "translate") != "no"
    fields = _fields(unit)
    for holder in unit.iterchildren("{*}segment") if "segment" in parts else [unit]:
        sides = parts if holder is unit else children(holder)
        source, target = sides.get("source"), sides.get("target")
        is_usable = is_wanted and target is not None and is_finished(holder, target)
        sources = _segments(sides.get("seg-source"))
        if targets := sources and _segments(target):
            states = {state.get("id"): state for state in parts.get("seg-defs", ())}
            for number, segment in sources.items():
                # Trados spells the space in the id of a split segment, "1 a", in two ways.
                state = states.get(number.replace("_x0020_", " "))
                if is_usable and (state is None or is_finished_in_trados(state)):
                    texts = text_of(segment, codes), text_of(targets.get(number), codes)
                    yield Entry(segment.sourceline, *texts, fields | {"segment": number})
                else:
                    yield Entry(segment.sourceline)
        # Trados keeps a document's structure in units that have no text.
        elif (original := text_of(source, codes)).strip():
            translation = text_of(target, codes) if is_usable else ""
            yield Entry(holder.sourceline, original, translation, fields)


def _fields(unit: Element) -> dict[str, str]:
    notes = unit.iter("{*}note")
    fields = {
        "id": unit.get("id"),
        "name": unit.get("resname") or unit.get("name"),
        # It may be a whole path on the translator's machine.
        "original": _inherited(unit, "original").replace("\\", "/").rpartition("/")[2],
        "note": " ".join(note.text or "" for note in notes).strip(),
    }
    return {key: value for key, value in fields.items() if value}


def _segments(side: Element | None) -> dict[str, Element]:
    """Return the sentences that XLIFF 1 marks within a paragraph, by their ids."""
    marks = () if side is None else side.iter("{*}mrk")
    segments = (mark for mark in marks if mark.get("mtype") == "seg")
    return {mark.get("mid", str(place)): mark for place, mark in enumerate(segments, 1)}

"""XLIFF 1 and 2, and the kinds that translation tools build on them, such as sdlxliff."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain, groupby, starmap
from typing import NamedTuple

from xgrasp.readers.bitext.pairs import Pair, ReadOptions, Tags
from xgrasp.readers.bitext.tools.inline_codes import drop_phrase_codes, text_of
from xgrasp.readers.bitext.tools.localization import Entry, translated_pairs
from xgrasp.readers.bitext.tools.states import PHRASE, is_finished, is_finished_in_trados
from xgrasp.readers.files.opening import InputFile
from xgrasp.readers.files.safe_xml import Element, children, elements


class _Context(NamedTuple):
    """What the elements around a unit say of it."""

    tags: Tags
    translate: str
    original: str
    codes: Callable[[str], str] | None


def xliff_parts(file: InputFile, options: ReadOptions) -> Iterator[Iterator[Pair]]:
    """Yield the pairs of each run of units that are translated into one language."""
    context_in = lru_cache(maxsize=1)(_context_in)
    units = ((unit, context_in(unit.getparent())) for unit in elements(file, "trans-unit", "unit"))
    for tags, run in groupby(units, lambda each: each[1].tags):
        yield translated_pairs(file, chain.from_iterable(starmap(_entries, run)), tags, options)


def _context_in(parent: Element) -> _Context:
    around = [] if parent is None else [parent, *parent.iterancestors()]
    said = {key: value for element in reversed(around) for key, value in element.items()}
    is_phrase = any(PHRASE in element.nsmap.values() for element in around)
    return _Context(
        (
            said.get("source-language") or said.get("srcLang", ""),
            said.get("target-language") or said.get("trgLang", ""),
        ),
        said.get("translate", "yes"),
        # It may be a whole path on the translator's machine.
        said.get("original", "").replace("\\", "/").rpartition("/")[2],
        drop_phrase_codes if is_phrase else None,
    )


def _entries(unit: Element, context: _Context) -> Iterator[Entry]:
    if unit.get("restype") == "x-gettext-domain-header":
        return
    parts, codes = children(unit), context.codes
    is_wanted = unit.get("translate", context.translate) != "no"
    fields = _fields(unit, parts, context.original)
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


def _fields(unit: Element, parts: dict[str, Element], original: str) -> dict[str, str]:
    fields = {"id": unit.get("id"), "name": unit.get("resname") or unit.get("name")}
    if "note" in parts or "notes" in parts:
        fields["note"] = " ".join(note.text or "" for note in unit.iter("{*}note")).strip()
    fields["original"] = original
    return {key: value for key, value in fields.items() if value}


def _segments(side: Element | None) -> dict[str, Element]:
    """Return the sentences that XLIFF 1 marks within a paragraph, by their ids."""
    marks = () if side is None else side.iter("{*}mrk")
    segments = (mark for mark in marks if mark.get("mtype") == "seg")
    return {mark.get("mid", str(place)): mark for place, mark in enumerate(segments, 1)}

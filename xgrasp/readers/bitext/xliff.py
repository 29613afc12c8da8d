"""XLIFF 1 and 2, and the kinds that translation tools build on them, such as sdlxliff."""

from collections.abc import Iterator
from itertools import chain, groupby

from xgrasp.readers.bitext.inline_codes import drop_phrase_codes, text_of
from xgrasp.readers.bitext.localization import translated_pairs
from xgrasp.readers.bitext.pairs import Pair, ReadOptions, Row
from xgrasp.readers.files.opening import InputFile
from xgrasp.readers.files.safe_xml import Element, children, elements

_PHRASE_NAMESPACE = "http://www.memsource.com/mxlf/2.0"


def xliff_parts(file: InputFile, options: ReadOptions) -> Iterator[Iterator[Pair]]:
    """Yield the pairs of each run of units that are translated into one language."""
    units = elements(file, "trans-unit", "unit")
    for language, run in groupby(units, _target_language):
        entries = chain.from_iterable(map(_entries, run))
        yield translated_pairs(file, entries, language, options)


def _target_language(unit: Element) -> str:
    while (unit := unit.getparent()) is not None:
        if tag := unit.get("target-language") or unit.get("trgLang"):
            return str(tag)
    return ""


def _entries(unit: Element) -> Iterator[Row]:
    if unit.get("translate") == "no":
        return
    codes = drop_phrase_codes if _PHRASE_NAMESPACE in unit.nsmap.values() else None
    parts = children(unit)
    holders = unit.iterchildren("{*}segment") if "segment" in parts else [unit]
    for holder in holders:
        sides = parts if holder is unit else children(holder)
        source, target = sides.get("source"), sides.get("target")
        if target is not None and target.get("state") == "needs-translation":
            target = None
        if (sources := _segments(sides.get("seg-source"))) and (targets := _segments(target)):
            for number, segment in sources.items():
                yield (
                    segment.sourceline,
                    [text_of(segment, codes), text_of(targets.get(number), codes)],
                )
        elif source is not None:
            yield holder.sourceline, [text_of(source, codes), text_of(target, codes)]


def _segments(side: Element | None) -> dict[str, Element]:
    """Return the sentences that XLIFF 1 marks within a paragraph, by their ids."""
    marks = () if side is None else side.iter("{*}mrk")
    return {mark.get("mid"): mark for mark in marks if mark.get("mtype") == "seg"}

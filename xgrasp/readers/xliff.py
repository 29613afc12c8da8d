"""XLIFF 1 and 2, and the kinds that translation tools build on them, such as sdlxliff."""

from collections.abc import Iterator
from itertools import chain, groupby

from xgrasp.readers.bitext import Pair, ReadOptions, Row
from xgrasp.readers.localization import translated_pairs
from xgrasp.readers.opening import InputFile
from xgrasp.readers.safe_xml import Element, elements, text_of


def xliff_parts(file: InputFile, options: ReadOptions) -> Iterator[Iterator[Pair]]:
    """Yield the pairs of each run of units that are translated into one language."""
    units = elements(file, "trans-unit", "unit")
    for language, run in groupby(units, _target_language):
        entries = chain.from_iterable(map(_entries, run))
        yield translated_pairs(file.name, entries, language, options)


def _target_language(unit: Element) -> str:
    tags = (
        parent.get("target-language") or parent.get("trgLang") for parent in unit.iterancestors()
    )
    return next(filter(None, tags), "")


def _entries(unit: Element) -> Iterator[Row]:
    if unit.get("translate") == "no":
        return
    for holder in unit.findall("{*}segment") or [unit]:
        source, target = holder.find("{*}source"), holder.find("{*}target")
        if target is not None and target.get("state") == "needs-translation":
            target = None
        sources, targets = _segments(holder.find("{*}seg-source")), _segments(target)
        if sources and targets:
            for number, segment in sources.items():
                yield segment.sourceline, [_text(segment), _text(targets.get(number))]
        elif source is not None:
            yield holder.sourceline, [_text(source), _text(target)]


def _segments(side: Element | None) -> dict[str, Element]:
    """Return the sentences that XLIFF 1 marks within a paragraph, by their ids."""
    marks = () if side is None else side.iter("{*}mrk")
    return {mark.get("mid"): mark for mark in marks if mark.get("mtype") == "seg"}


def _text(side: Element | None) -> str:
    if side is None:
        return ""
    for mark in side.findall(".//{*}mrk[@mtype='x-sdl-deleted']"):
        mark.clear(keep_tail=True)
    return text_of(side, ("bpt", "ept"), ("ph", "it", "x", "cp"))

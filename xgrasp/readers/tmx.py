"""TMX translation memories."""

from collections.abc import Iterator
from functools import lru_cache

from xgrasp.readers.bitext import Pair, ReadOptions, Untranslated, wrong_languages
from xgrasp.readers.language_codes import language_code
from xgrasp.readers.opening import InputFile
from xgrasp.readers.safe_xml import Element, elements, text_of

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_MAX_TAGS_SHOWN = 20


def tmx_pairs(file: InputFile, options: ReadOptions) -> Iterator[Pair]:
    """Yield one pair for each unit.

    Of zh-CN and zh-TW in one unit the first is taken, unless `columns` names the variants.
    """
    wanted = [_normal(tag) for tag in options.named_columns or options.languages]
    tags: set[str] = set()
    found = False
    waiting: list[int] = []
    for unit in elements(file, "tu"):
        variants = [(_tag_of(variant), variant) for variant in unit.iterchildren("{*}tuv")]
        source, target = (_take(variants, tag) for tag in wanted)
        if source is None or target is None:
            waiting.append(unit.sourceline)
            if not found and len(tags) < _MAX_TAGS_SHOWN:
                tags.update(map(_tag_of, unit.iterchildren("{*}tuv")))
            continue
        found = True
        # Held back, since a file with no pair at all must give nothing.
        yield from (Untranslated("", "", file.name, line) for line in waiting)
        waiting.clear()
        yield Pair(source, target, file.name, unit.sourceline)
    if not found:
        languages = ", ".join(sorted(filter(None, tags))) or "no translation units"
        raise wrong_languages(file.name, options, f"it has {languages}")
    yield from (Untranslated("", "", file.name, line) for line in waiting)


def _tag_of(variant: Element) -> str:
    """TMX 1.1 has `lang` for `xml:lang`."""
    return variant.get(_XML_LANG) or variant.get("lang") or ""


def _take(variants: list[tuple[str, Element]], wanted: str) -> str | None:
    """Remove the first variant in a language from the list, and return its text."""
    for place, (tag, variant) in enumerate(variants):
        if _matches(tag, wanted):
            del variants[place]
            segment = variant.find("{*}seg")
            return "" if segment is None else text_of(segment, ("bpt", "ept"), ("ph", "it", "ut"))
    return None


@lru_cache(maxsize=256)
def _matches(tag: str, wanted: str) -> bool:
    return wanted in (_normal(tag), language_code(tag))


def _normal(tag: str) -> str:
    return tag.lower().replace("_", "-")

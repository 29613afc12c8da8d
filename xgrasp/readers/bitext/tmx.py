"""TMX translation memories."""

import re
from array import array
from collections.abc import Iterator
from functools import lru_cache

from xgrasp.languages.codes import language_code
from xgrasp.readers.bitext.inline_codes import drop_omegat_codes, text_of
from xgrasp.readers.bitext.pairs import Pair, ReadOptions, Untranslated, wrong_languages
from xgrasp.readers.files.opening import InputFile
from xgrasp.readers.files.safe_xml import Element, children, elements

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_MAX_TAGS_SHOWN = 20
_BY_OMEGAT = re.compile(r"<header\s[^<>]*creationtool=.OmegaT")


def tmx_pairs(file: InputFile, options: ReadOptions) -> Iterator[Pair]:
    """Yield one pair for each unit.

    Of zh-CN and zh-TW in one unit the first is taken, unless `columns` names the variants.
    """
    tags: set[str] = set()
    pairs = _pairs_of_units(file, options, tags)
    # Held back, since a file with no pair at all must give nothing.
    waiting = array("q")
    for pair in pairs:
        if not isinstance(pair, Untranslated):
            yield from (Untranslated("", "", file.input_name, line) for line in waiting)
            yield pair
            yield from pairs
            return
        waiting.append(pair.line)
    languages = ", ".join(sorted(filter(None, tags))) or "no translation units"
    raise wrong_languages(file.name, options, f"it has {languages}")


def _pairs_of_units(file: InputFile, options: ReadOptions, tags: set[str]) -> Iterator[Pair]:
    """Yield each unit's pair, and add to `tags` the languages of those that have none."""
    source_tag, target_tag = map(_normal, options.named_columns or options.languages)
    codes = drop_omegat_codes if _BY_OMEGAT.search(file.preview) else None
    for unit in elements(file, "tu"):
        variants = [(_tag_of(variant), variant) for variant in unit.iterchildren("{*}tuv")]
        source, target = _take(variants, source_tag), _take(variants, target_tag)
        if source is not None and target is not None:
            source, target = children(source).get("seg"), children(target).get("seg")
            yield Pair(
                text_of(source, codes), text_of(target, codes), file.input_name, unit.sourceline
            )
            continue
        if len(tags) < _MAX_TAGS_SHOWN:
            tags.update(map(_tag_of, unit.iterchildren("{*}tuv")))
        yield Untranslated("", "", file.input_name, unit.sourceline)


def _tag_of(variant: Element) -> str:
    """TMX 1.1 has `lang` for `xml:lang`."""
    return variant.get(_XML_LANG) or variant.get("lang") or ""


def _take(variants: list[tuple[str, Element]], wanted: str) -> Element | None:
    """Remove the first variant in a language from the list, and return it."""
    for place, (tag, _) in enumerate(variants):
        if _matches(tag, wanted):
            return variants.pop(place)[1]
    return None


@lru_cache(maxsize=256)
def _matches(tag: str, wanted: str) -> bool:
    return wanted in (_normal(tag), language_code(tag))


def _normal(tag: str) -> str:
    return tag.lower().replace("_", "-")

"""TMX translation memories."""

import re
from array import array
from collections.abc import Callable, Iterator
from functools import lru_cache

from lxml import etree

from xgrasp.languages.codes import language_code
from xgrasp.readers.bitext.language_tags import declared_tag
from xgrasp.readers.bitext.pairs import Pair, ReadOptions, no_pairs, untranslated, wrong_languages
from xgrasp.readers.bitext.tools.inline_codes import drop_omegat_codes, text_of
from xgrasp.readers.bitext.tools.states import TRADOS_DRAFTS
from xgrasp.readers.files.opening import InputFile, Notice
from xgrasp.readers.files.safe_xml import Element, elements

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_MAX_TAGS_SHOWN = 20
_BY_OMEGAT = re.compile(r"<header\s[^<>]*creationtool=.OmegaT")
_ATTRIBUTES = {"tuid", "creationdate", "creationid", "changedate", "changeid", "lastusagedate"}

_Variant = tuple[str, Element]
"""A language tag as it is written, and its `<tuv>`."""


def tmx_pairs(file: InputFile, options: ReadOptions, notice: Notice) -> Iterator[Pair]:
    """Yield one pair for each unit.

    Of zh-CN and zh-TW in one unit the first is taken, unless `columns` names the variants.
    """
    tags: set[str] = set()
    pairs = _pairs_of_units(file, options, tags, notice)
    # Held back, since a file with no pair at all must give nothing.
    waiting = array("q")
    for pair in pairs:
        if not pair.left_out:
            yield from (untranslated(file.input_name, line) for line in waiting)
            yield pair
            yield from pairs
            return
        waiting.append(pair.line)
    if not waiting:
        raise no_pairs(file.name)
    raise wrong_languages(file.name, options, sorted(filter(None, tags)) or ["only drafts"])


def _pairs_of_units(
    file: InputFile, options: ReadOptions, tags: set[str], notice: Notice
) -> Iterator[Pair]:
    """Yield each unit's pair, and add to `tags` the languages of those that have none."""
    wanted = [_normal(tag) for tag in options.named_columns or options.languages]
    codes = drop_omegat_codes if _BY_OMEGAT.search(file.preview) else None
    unused: set[str] = set()
    for unit in elements(file, "tu"):
        variants = [(_tag_of(variant), variant) for variant in unit.iterchildren("{*}tuv")]
        source, target = _take(variants, wanted[0]), _take(variants, wanted[1])
        if source is None or target is None:
            if len(tags) < _MAX_TAGS_SHOWN:
                tags.update(map(_tag_of, unit.iterchildren("{*}tuv")))
            yield untranslated(file.input_name, unit.sourceline)
            continue
        if variants and not unused:
            unused = {tag for tag, _ in variants if any(_matches(tag, each) for each in wanted)}
        fields: dict[str, str] = {}
        texts = _text(source[1], fields, codes), _text(target[1], fields, codes)
        _add_fields(unit, fields)
        if fields.get("x-ConfirmationLevel") in TRADOS_DRAFTS:
            yield untranslated(file.input_name, unit.sourceline)
            continue
        declared = (
            declared_tag(source[0], options.src_lang),
            declared_tag(target[0], options.tgt_lang),
        )
        yield Pair(*texts, file.input_name, unit.sourceline, fields or None, None, declared)
    if unused:
        notice(
            f"{file.name} has units with a further {' or '.join(sorted(unused))} text, which was "
            "not read; --columns chooses by language tag."
        )


def _text(variant: Element, fields: dict[str, str], codes: Callable[[str], str] | None) -> str:
    """Return a variant's text, and add to `fields` what else it says."""
    if (segment := _add_fields(variant, fields)) is None:
        # Some programs write the text with no <seg> around it.
        etree.strip_elements(variant, "{*}prop", "{*}note", with_tail=False)
        segment = variant
    return text_of(segment, codes)


def _add_fields(element: Element, fields: dict[str, str]) -> Element | None:
    """Add a unit's or variant's ids, dates, properties and notes, and return its `<seg>`."""
    for key, value in element.items():
        if key in _ATTRIBUTES:
            fields[key] = value
    segment = None
    for child in element:
        name = child.tag.rpartition("}")[2]
        if name == "seg":
            segment = child
        elif name in ("prop", "note") and (value := (child.text or "").strip()):
            key = child.get("type") or name
            earlier = fields.get(key, value)
            fields[key] = value if earlier == value else f"{earlier}|{value}"
    return segment


def _tag_of(variant: Element) -> str:
    """TMX 1.1 has `lang` for `xml:lang`."""
    return variant.get(_XML_LANG) or variant.get("lang") or ""


def _take(variants: list[_Variant], wanted: str) -> _Variant | None:
    """Remove the first variant in a language from the list, and return it."""
    for place, (tag, _) in enumerate(variants):
        if _matches(tag, wanted):
            return variants.pop(place)
    return None


@lru_cache(maxsize=256)
def _matches(tag: str, wanted: str) -> bool:
    return wanted in (_normal(tag), language_code(tag))


def _normal(tag: str) -> str:
    return tag.lower().replace("_", "-")

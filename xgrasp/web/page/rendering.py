"""Fills the templates. Everything that is put in is escaped."""

import zlib
from collections.abc import Mapping
from functools import cache, partial
from types import CodeType
from typing import Any

import jinja2
from jinja2.bccache import Bucket
from markupsafe import Markup

from xgrasp.api.display import by_relation, percent
from xgrasp.api.model import Model
from xgrasp.languages import get_language
from xgrasp.results import cited
from xgrasp.store.manifest import BITEXT
from xgrasp.store.snapshot import DEFAULT_LANGUAGE
from xgrasp.translate.find.occurrences import MAX_OCCURRENCES
from xgrasp.web.page import address, lists, pieces, scope
from xgrasp.web.page.messages import LANGUAGES, Preferences, messages, reason
from xgrasp.web.page.views import VIEWS

_SAMPLE_FILE = "sample.zh-en.tsv"


class _CompiledOnce(jinja2.BytecodeCache):
    """Lets the environments of all preferences share what one of them has compiled."""

    def __init__(self) -> None:
        self._codes: dict[str, CodeType | None] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._codes.get(bucket.key)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._codes[bucket.key] = bucket.code


_COMPILED = _CompiledOnce()


def render(
    template: str, preferences: Preferences, model: Model | None = None, **values: Any
) -> str:
    """Return a template's HTML in the reader's language. Some errors are shown without a model."""
    info = model.info() if model else None
    codes = (each.language for each in scope.texts_of(info)) if info else ()
    readable = next((code for code in codes if get_language(code).pronunciation.has_readings), None)
    environment = _environment(preferences, readable if preferences.readings == "on" else None)
    is_sample = info is not None and info.inputs == {BITEXT: [_SAMPLE_FILE]}
    values |= {"info": info, "readable": readable, "is_sample": is_sample}
    return environment.get_template(f"{template}.html").render(values)


@cache
def _environment(preferences: Preferences, read_language: str | None) -> jinja2.Environment:
    """Preferences are globals so that macro files are compiled and run once, not for each page."""
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("xgrasp.web"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=_COMPILED,
        # It would put one language's words into the shared code as constants.
        optimized=False,
    )
    text = messages(preferences.ui)
    environment.globals.update(
        preferences._asdict(),
        text=text,
        say=partial(_say, text["text"]),
        reason=partial(reason, language=preferences.ui),
        url=address.url,
        pattern_items=partial(pieces.pattern_items, messages=text),
        main_items=partial(pieces.main_items, messages=text),
        joined=pieces.joined,
        collocate_pieces=pieces.collocate_pieces,
        labels_of=pieces.labels_of,
        marked_pieces=pieces.marked_pieces,
        token_runs=pieces.token_runs,
        texts_of=scope.texts_of,
        filters_of=scope.filters_of,
        lists=lists,
        LANGUAGES=LANGUAGES,
        VIEWS=VIEWS,
        DEFAULT_LANGUAGE=DEFAULT_LANGUAGE,
        MOST_EXAMPLES=address.MOST_EXAMPLES,
        MAX_OCCURRENCES=MAX_OCCURRENCES,
        MOST_ROWS=address.MOST_ROWS,
    )
    environment.filters.update(
        number=_number,
        percent=percent,
        by_relation=by_relation,
        cited=cited,
        key=lambda words: f"{zlib.crc32(words.encode(errors='replace')):x}",
        # The reader's own script tells a browser which shapes of the characters to draw.
        tag=lambda code: preferences.ui if preferences.ui.startswith(f"{code}-") else code,
        part_name=lambda pos: text["pos"].get(pos, pos),
        language_name=lambda code: text["languages"].get(code, code),
        read=partial(_with_readings, read_language) if read_language else str,
    )
    return environment


def _say(phrases: Mapping[str, str], key: str, count: float | None = None, **values: str) -> str:
    """Return a message. One about a count may have a singular, under its key with `_one`."""
    if count is None:
        return phrases[key].format(**values)
    phrase = phrases.get(f"{key}_one", phrases[key]) if count == 1 else phrases[key]
    return phrase.format(count=_number(count), **values)


def _number(count: float) -> str:
    return f"{count:,}" if isinstance(count, int) else f"{count:,.1f}"


def _with_readings(language: str, text: str) -> Markup:
    return Markup().join(
        Markup("<ruby>{}<rt>{}</rt></ruby>").format(piece, reading) if reading else piece
        for piece, reading in get_language(language).pronunciation.readings(text)
    )

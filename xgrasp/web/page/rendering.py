"""Fills the templates. Everything that is put in is escaped."""

from collections.abc import Mapping
from functools import cache, partial
from typing import Any

import jinja2

from xgrasp.api.display import by_relation, percent
from xgrasp.web.page import address, pieces
from xgrasp.web.page.lookup import shows_usage
from xgrasp.web.page.messages import LANGUAGES, Preferences, messages, reason
from xgrasp.web.page.views import VIEWS


def render(template: str, preferences: Preferences, **values: Any) -> str:
    """Return a template's HTML in the reader's language."""
    return _environment(preferences).get_template(f"{template}.html").render(values)


@cache
def _environment(preferences: Preferences) -> jinja2.Environment:
    """Preferences are globals so that macro files are compiled and run once, not for each page."""
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("xgrasp.web"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    text = messages(preferences.ui)
    environment.globals.update(
        preferences._asdict(),
        text=text,
        say=partial(_say, text["text"]),
        reason=partial(reason, language=preferences.ui),
        url=address.url,
        pattern_items=partial(pieces.pattern_items, messages=text),
        joined=pieces.joined,
        exact_search=pieces.exact_search,
        marked_pieces=pieces.marked_pieces,
        token_runs=pieces.token_runs,
        LANGUAGES=LANGUAGES,
        VIEWS=list(VIEWS),
        MOST_EXAMPLES=address.MOST_EXAMPLES,
    )
    environment.tests.update(analysed=shows_usage)
    environment.filters.update(number=_number, percent=percent, by_relation=by_relation)
    return environment


def _say(phrases: Mapping[str, str], key: str, count: float | None = None, **values: str) -> str:
    """Return a message. One about a count may have a singular, under its key with `_one`."""
    if count is None:
        return phrases[key].format(**values)
    phrase = phrases.get(f"{key}_one", phrases[key]) if count == 1 else phrases[key]
    return phrase.format(count=_number(count), **values)


def _number(count: float) -> str:
    return f"{max(count, 1) if count else 0:,.0f}"

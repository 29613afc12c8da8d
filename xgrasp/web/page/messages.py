"""The languages of the interface, and the choice between them."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from xgrasp.web.errors import Error

LANGUAGES = {"en": "English", "zh-Hans": "简体", "zh-Hant": "繁體"}
CHOICES = {"ui": tuple(LANGUAGES), "tags": ("plain", "penn"), "readings": ("off", "on")}
"""The values of each of the `Preferences`."""

_FOR_BROWSER = {"en": "en", "zh": "zh-Hans"} | dict.fromkeys(
    ("zh-hant", "zh-tw", "zh-hk", "zh-mo"), "zh-Hant"
)
_NAMED_IN = {"name": "options", "option": "options", "corpus": "corpora", "pos": "pos"}
_NAMED_IN |= {"relation": "relations"} | dict.fromkeys(
    ("language", "source", "target"), "languages"
)
"""The section that has the page's word for the value of an error's parameter."""


class Preferences(NamedTuple):
    """How a reader likes the page: its language, its notation, and whether pinyin is shown."""

    ui: str = "en"
    tags: str = "plain"
    readings: str = "off"


@cache
def messages(language: str) -> dict[str, Any]:
    """Return the interface's text, by section."""
    path = Path(__file__).parents[1] / "messages" / f"{language}.toml"
    return tomllib.loads(path.read_text("utf-8"))


def reason(error: Error, language: str) -> tuple[str, str]:
    """Return an error in the page's own words if it has any for it, and their language."""
    text = messages(language)
    if not (wording := text["reasons"].get(error.code)):
        return error.error, "en"
    parameters = {
        name: text[_NAMED_IN[name]].get(value, value) if name in _NAMED_IN else value
        for name, value in error.parameters.items()
    }
    return wording.format(**parameters), language


def browser_language(accepted: str) -> str:
    """Return the first language of an Accept-Language header that the interface comes in."""
    for entry in accepted.lower().split(","):
        subtags = entry.partition(";")[0].strip().split("-")
        if found := _FOR_BROWSER.get("-".join(subtags[:2])) or _FOR_BROWSER.get(subtags[0]):
            return found
    return "en"

"""The languages of the interface, and the choice between them."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from xgrasp.languages import get_language
from xgrasp.store.snapshot import DEFAULT_LANGUAGE
from xgrasp.web.errors import Error

LANGUAGES = {"en": "English", "zh-Hans": "简体", "zh-Hant": "繁體"}
TAG_STYLES = ("plain", "penn")

_FOR_BROWSER = {"en": "en", "zh": "zh-Hans"} | dict.fromkeys(
    ("zh-hant", "zh-tw", "zh-hk", "zh-mo"), "zh-Hant"
)


class Preferences(NamedTuple):
    """How a reader likes the page: its language, and tags as plain words or as Penn's."""

    ui: str = "en"
    tags: str = "plain"


@cache
def messages(language: str) -> dict[str, Any]:
    """Return the interface's text, by section. The English names of tags are the engine's own."""
    path = Path(__file__).parents[1] / "messages" / f"{language}.toml"
    corpus_language = get_language(DEFAULT_LANGUAGE)
    names = {"tags": corpus_language.tagset.glosses, "classes": corpus_language.usage.noun_classes}
    return names | tomllib.loads(path.read_text("utf-8"))


def reason(error: Error, language: str) -> tuple[str, str]:
    """Return an error in the page's own words if it has any for it, and their language."""
    wording = messages(language)["reasons"].get(error.code)
    return (wording.format(**error.parameters), language) if wording else (error.error, "en")


def browser_language(accepted: str) -> str:
    """Return the first language of an Accept-Language header that the interface comes in."""
    for entry in accepted.lower().split(","):
        subtags = entry.partition(";")[0].strip().split("-")
        if found := _FOR_BROWSER.get("-".join(subtags[:2])) or _FOR_BROWSER.get(subtags[0]):
            return found
    return "en"

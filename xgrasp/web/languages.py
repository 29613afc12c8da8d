"""The languages of the interface, and the choice between them."""

import re
import tomllib
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any, NamedTuple

from xgrasp.grasp.noun_classes import NOUN_CLASSES
from xgrasp.languages.english.tagset import GLOSSES

LANGUAGES = {"en": "English", "zh-Hans": "简体", "zh-Hant": "繁體"}
TAG_STYLES = ("plain", "penn")

_TRADITIONAL_REGIONS = {"tw", "hk", "mo"}


class Preferences(NamedTuple):
    """How a reader likes the page: its language, and tags as plain words or as Penn's."""

    ui: str = "en"
    tags: str = "plain"


@cache
def messages(language: str) -> dict[str, Any]:
    """Return the interface's text, by section. The English names of tags are the engine's own."""
    path = Path(__file__).with_name("messages") / f"{language}.toml"
    return {"tags": GLOSSES, "classes": NOUN_CLASSES} | tomllib.loads(path.read_text("utf-8"))


def translated_reason(message: str, language: str) -> str | None:
    """Return an error or a note in another language than English, if it is among `reasons`."""
    if language == "en":
        return None
    for key, english in messages("en")["reasons"].items():
        if match := re.fullmatch(_pattern_of(english), message):
            reason: str = messages(language)["reasons"][key]
            return reason.format_map(match.groupdict())
    return None


def _pattern_of(template: str) -> str:
    pattern = ""
    for literal, field, _, _ in Formatter().parse(template):
        pattern += re.escape(literal)
        if field is not None:
            pattern += f"(?P<{field}>.+)" if field else ".+"
    return pattern


def browser_language(accepted: str) -> str:
    """Return the first language of an Accept-Language header that the interface comes in."""
    for entry in accepted.lower().split(","):
        language, *subtags = entry.partition(";")[0].strip().split("-")
        if language == "en":
            break
        if language == "zh":
            by_region = "hans" not in subtags and _TRADITIONAL_REGIONS.intersection(subtags)
            return "zh-Hant" if "hant" in subtags or by_region else "zh-Hans"
    return "en"

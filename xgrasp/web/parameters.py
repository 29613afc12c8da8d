"""What the query strings of the page and of the API have in common."""

import re
from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from xgrasp.errors import QueryError

_SEPARATORS = (re.compile("[\t\n]"), re.compile("[,，、;；|]"), re.compile(r"\s"))


class Parameters(BaseModel):
    """A query string. An option left blank, as a form sends it, has its default."""

    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True)

    @model_validator(mode="before")
    @classmethod
    def _given(cls, options: Any) -> Any:
        if not isinstance(options, dict):
            return options
        # `min-count` is the command line's spelling of `min_count`.
        return {
            name.replace("-", "_"): value
            for name, value in options.items()
            if value not in ("", [""]) or name == "q"
        }


def listed(text: str) -> list[str]:
    """Cut a list at tabs if it has any, else at commas, else at spaces."""
    separator = next((each for each in _SEPARATORS if each.search(text.strip())), _SEPARATORS[0])
    return _filled(separator.split(text))


def question(q: str, choices: Sequence[str]) -> tuple[str, list[str]]:
    """Return a problem word and its choices, which may follow it in `q`."""
    words = [q.strip(), *_filled(choices)] if _filled(choices) else listed(q)
    if len(words) < 2 or not words[0]:
        raise QueryError(
            "no-choices", "give a word and its choices, such as: big, large, small, red"
        )
    return words[0], words[1:]


def word_pair(q: str, second: str | None) -> tuple[str, str]:
    """Return the two words to compare, which may both be in `q`."""
    words = _filled([q, second]) if second else listed(q)
    if len(words) != 2:
        raise QueryError("two-words", "give two words to compare, such as: strong, powerful")
    return words[0], words[1]


def _filled(texts: Sequence[str]) -> list[str]:
    return [text.strip() for text in texts if text.strip()]

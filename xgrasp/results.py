"""What the results of all queries share."""

from collections.abc import Collection, Mapping
from typing import Any

import msgspec

from xgrasp.errors import QueryError

MAX_QUERY_CHARACTERS = 1000
MAX_EXAMPLES = 100
MAX_COUNT = 10**12

_CITED_FIELDS, _CITED_LENGTH = 3, 40
_UNCITED = ("target_", "sentence_score")
"""What the sentence aligner adds would crowd out the user's own fields."""


class Result:
    """The base of each dataclass that a query returns, or has in its lists.

    It gives a short `repr` and a notebook's display. A field `X_marks` marks the text in `X`.
    """

    __slots__ = ()

    def __init_subclass__(cls) -> None:
        # `dataclass` writes its own `repr` unless the class itself has one.
        cls.__repr__ = Result.__repr__  # type: ignore[method-assign]

    def __repr__(self) -> str:
        from xgrasp.notebooks import short_repr

        return short_repr(self)

    def _repr_html_(self) -> str:
        from xgrasp.notebooks import as_html

        return as_html(self)


def to_dict(result: object) -> Any:
    """Return a result as the plain data that `--json` prints."""
    return msgspec.json.decode(to_json(result))


def to_json(result: object) -> str:
    """Return a result as one line of JSON, with non-ASCII text unescaped."""
    text = msgspec.json.encode(result).decode()
    # Some line readers, Python's splitlines among them, break at these.
    for separator in "\x85\u2028\u2029":
        text = text.replace(separator, f"\\u{ord(separator):04x}")
    return text


def cited(origin: Mapping[str, str | int] | None) -> str:
    """Return an origin in a few words: its input and place, then its first fields.

    >>> cited({"input": "laws.tsv", "line": 12, "law": "Civil Code"})
    'laws.tsv:12, law=Civil Code'
    """
    if not origin:
        return ""
    fields = dict(origin)
    place = str(fields.pop("input"))
    for key, sign in (("line", ":"), ("record", " #")):
        place += f"{sign}{fields.pop(key)}" if key in fields else ""
    if fields.get("paragraph") == str(origin.get("record")):
        del fields["paragraph"]
    short = [
        f"{key}={value}"
        for key, value in fields.items()
        if len(str(value)) <= _CITED_LENGTH and not key.startswith(_UNCITED)
    ]
    return ", ".join([place, *short[:_CITED_FIELDS]])


def check_range(name: str, value: float | None, least: int, most: int) -> None:
    """Refuse an option that is given and out of range."""
    if value is not None and not least <= value <= most:
        raise QueryError(
            "out-of-range",
            "{name} must be from {least} to {most:,}, not {value}",
            name=name,
            least=least,
            most=most,
            value=value,
        )


def check_choice(name: str, value: str | None, choices: Collection[str]) -> None:
    """Refuse an option that is given and is none of its choices."""
    if value is not None and value not in choices:
        raise QueryError(
            "not-a-choice",
            "the {name} {value} is not one of {choices}",
            name=name,
            value=value,
            choices=", ".join(choices),
        )


def checked_query(query: str, limit: int = MAX_QUERY_CHARACTERS) -> str:
    """Return a query without surrounding space, refusing one that is too long or is not text."""
    if len(query) > limit:
        raise QueryError(
            "long-query",
            "the query is longer than {limit:,} characters",
            limit=limit,
        )
    try:
        query.encode()
    except UnicodeEncodeError as error:
        raise QueryError("query-not-utf8", "the query is not valid UTF-8") from error
    return query.strip()

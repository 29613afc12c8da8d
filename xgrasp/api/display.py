"""What the terminal and the web page show alike."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from xgrasp.grasp.results import Collocation

Entry = TypeVar("Entry", bound="Collocation")

_CITED_FIELDS, _CITED_LENGTH = 3, 40


def by_relation(collocations: Iterable[Entry]) -> dict[str, list[Entry]]:
    """Group collocations, in the usual order of the relations."""
    from xgrasp.store.collocations import RELATIONS

    groups: dict[str, list[Entry]] = {relation: [] for relation in RELATIONS}
    for collocation in collocations:
        groups[collocation.relation].append(collocation)
    return {relation: found for relation, found in groups.items() if found}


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
    short = [f"{key}={value}" for key, value in fields.items() if len(str(value)) <= _CITED_LENGTH]
    return ", ".join([place, *short[:_CITED_FIELDS]])


def percent(share: float) -> str:
    """Return a share in whole per cent, never rounded to nothing."""
    rounded = f"{share:.0%}"
    return "<1%" if share > 0 and rounded == "0%" else rounded

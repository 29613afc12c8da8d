"""What the terminal and the web page show alike."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from xgrasp.grasp.results import Collocation
    from xgrasp.translate.results import Translation

Entry = TypeVar("Entry", bound="Collocation")


def by_relation(collocations: Iterable[Entry]) -> dict[str, list[Entry]]:
    """Group collocations, in the usual order of the relations."""
    from xgrasp.store.collocations import RELATIONS

    groups: dict[str, list[Entry]] = {relation: [] for relation in RELATIONS}
    for collocation in collocations:
        groups[collocation.relation].append(collocation)
    return {relation: found for relation, found in groups.items() if found}


def caveats(translation: "Translation") -> list[str]:
    """Return the names of the reasons to be wary of a translation."""
    is_backed = translation.significant or translation.dictionary
    applies = {
        "doubtful": translation.is_doubtful and translation.usage != "unattested",
        "composed": translation.composed,
        "weak": translation.count and not is_backed,
        "unattested": translation.usage == "unattested",
    }
    return [name for name in applies if applies[name]]


def percent(share: float) -> str:
    """Return a share in whole per cent, never rounded to nothing."""
    rounded = f"{share:.0%}"
    return "<1%" if share > 0 and rounded == "0%" else rounded

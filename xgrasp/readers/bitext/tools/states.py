"""How XLIFF and the tools that extend it say that a translation is not finished.

A translation that has no state is taken as finished, since most files give none.
"""

from xgrasp.readers.files.safe_xml import Element

PHRASE = "http://www.memsource.com/mxlf/2.0"
TRADOS_DRAFTS = ("Draft", "RejectedTranslation", "RejectedSignOff")

_CONFIRMED = ("translated", "reviewed", "signed-off", "final")
_DRAFTS = ("new", "initial", "needs-")
_SUGGESTIONS = ("fuzzy-match", "mt-suggestion", "tm-suggestion", "leveraged-mt")
_MEMOQ_DRAFTS = (
    "NotStarted",
    "PreTranslated",
    "MachineTranslated",
    "AssembledFromFragments",
    "PartiallyEdited",
    "Rejected",
)


def is_finished(holder: Element, target: Element) -> bool:
    """Judge the target of an XLIFF 1 unit or an XLIFF 2 segment."""
    state = target.get("state") or holder.get("state") or ""
    qualifier = target.get("state-qualifier", "")
    if (
        qualifier.startswith("rejected-")
        or holder.get("{MQXliff}status") in _MEMOQ_DRAFTS
        or holder.get(f"{{{PHRASE}}}confirmed") in ("0", "false")
    ):
        return False
    if state in _CONFIRMED or holder.get("approved") == "yes":
        return True
    return not (state.startswith(_DRAFTS) or qualifier in _SUGGESTIONS)


def is_finished_in_trados(segment: Element) -> bool:
    """Judge a segment by its `<sdl:seg>`."""
    if level := segment.get("conf"):
        return level not in TRADOS_DRAFTS
    return segment.get("origin") not in ("mt", "nmt") and segment.get("percent", "100") == "100"

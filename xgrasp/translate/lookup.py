"""From a query to its ranked candidates."""

from functools import cached_property

from xgrasp.translate import ranking
from xgrasp.translate.candidates import Candidate, Evidence
from xgrasp.translate.chinese import find_chinese, is_word
from xgrasp.translate.composition import compose
from xgrasp.translate.conjunctions import without_doubled_conjunctions
from xgrasp.translate.corrections import correct
from xgrasp.translate.direction import Direction
from xgrasp.translate.spaced import find_spaced
from xgrasp.translate.usage import attest

DEFAULT_TOP = 5

_SPARE_CANDIDATES = 3
_COMPOSED = 3
# A translation with less weight than this leaves room for a composed one.
_CONVINCING_WEIGHT = 4.0


class Lookup:
    """A query, searched for on one side of the bitext."""

    def __init__(self, direction: Direction, query: str, proximity: int, top: int) -> None:
        self.direction, self.query, self._top = direction, query, top
        if direction.characters:
            self.found = find_chinese(direction, direction.characters, query)
        else:
            self.found = find_spaced(direction, query, proximity)

    @cached_property
    def evidence(self) -> Evidence | None:
        """What the links say, if the query occurs."""
        return Evidence(self.direction, self.found) if len(self.found) else None

    @property
    def total(self) -> int:
        """The number of segments that have the query."""
        return self.evidence.total if self.evidence else 0

    @cached_property
    def candidates(self) -> list[Candidate]:
        """The translations that were found, then any that were composed; all scored."""
        most = max(self._top, DEFAULT_TOP) + _SPARE_CANDIDATES
        found = self.evidence.candidates(most) if self.evidence else []
        if self.found.spans_clauses and self.direction.english:
            found = without_doubled_conjunctions(self.direction.snapshot.require_english(), found)
        found = self._scored(found)
        best = max(found, key=lambda each: each.score, default=None)
        is_unit = is_word(self.direction.source, "".join(self.found.pieces))
        if best is None or not (is_unit or best.weight * best.covered >= _CONVINCING_WEIGHT):
            known = {each.content for each in found}
            found += self._scored(compose(self.direction, self.found.pieces, known, _COMPOSED))
        return correct(self.direction, self.found.pieces, found)

    def _scored(self, candidates: list[Candidate]) -> list[Candidate]:
        english, general = self.direction.english, self.direction.snapshot.general
        if english:
            for each in candidates:
                each.attestation = attest(each.citation, english, general)
        ranking.score(self.direction, self.found.pieces, candidates)
        return candidates

"""How good word links are."""

from pathlib import Path
from typing import TYPE_CHECKING

from xgrasp.api.base import ModelBase

if TYPE_CHECKING:
    from xgrasp.evaluate.alignment import AlignmentScore, End


class AlignmentQuality(ModelBase):
    """The accuracy of the model's links."""

    def evaluate_alignment(
        self,
        gold: str | Path,
        *,
        text: str | Path | None = None,
        end: "End | None" = None,
        base: int | None = None,
    ) -> "AlignmentScore":
        """Score the links of the gold sentence pairs, which must be in the model, cut alike.

        They are found by their `text`, by default the `.tsv` beside `gold`; else they are the
        pairs at one `end` of the input, by default the one that the gold links fit.
        """
        from xgrasp.evaluate.alignment import score_bitext

        return score_bitext(self._snapshot.require_bitext(), gold, text, end, base)


def evaluate_links(
    links: str | Path, gold: str | Path, *, end: "End | None" = None, base: int | None = None
) -> "AlignmentScore":
    """Score a file of links counted from 0. If it is the longer, say at which `end` the gold is."""
    from xgrasp.evaluate.alignment import score_file

    return score_file(links, gold, end, base)

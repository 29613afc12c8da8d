"""The object that answers queries."""

from pathlib import Path

from xgrasp.api.alignment_quality import AlignmentQuality
from xgrasp.api.association import AssociationQueries
from xgrasp.api.concordance import ConcordanceQueries
from xgrasp.api.damage import naming_damage
from xgrasp.api.exports import Exports
from xgrasp.api.info import Inspection
from xgrasp.api.linking import Linking
from xgrasp.api.lists import WordLists
from xgrasp.api.memory import MemoryQueries
from xgrasp.api.terms import Terms
from xgrasp.api.translation import TranslationQueries
from xgrasp.api.usage import UsageQueries
from xgrasp.api.writing import WritingTools


@naming_damage
class Model(
    AlignmentQuality,
    AssociationQueries,
    ConcordanceQueries,
    Exports,
    Inspection,
    Linking,
    MemoryQueries,
    Terms,
    TranslationQueries,
    UsageQueries,
    WordLists,
    WritingTools,
):
    """An opened model, which only reads and may be shared between threads.

    It keeps answering from the files that it opened, whatever is rebuilt in its folder.
    """

    def __repr__(self) -> str:
        return f"<xgrasp.Model in {self.path}>"

    @property
    def path(self) -> Path:
        """The model's folder."""
        return self._snapshot.path

    def is_outdated(self) -> bool:
        """Say whether opening the folder again would give a newer model."""
        return self._snapshot.present_manifest() not in (None, self._snapshot.manifest)

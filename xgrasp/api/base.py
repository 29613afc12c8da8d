"""What each group of a model's methods stands on."""

from xgrasp.settings import Settings
from xgrasp.store.snapshot import Snapshot


class ModelBase:
    """An opened model and the settings of its queries."""

    def __init__(self, snapshot: Snapshot, settings: Settings) -> None:
        self._snapshot = snapshot
        self.settings = settings

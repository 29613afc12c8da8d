"""What each group of a model's methods stands on."""

from xgrasp.settings import Settings
from xgrasp.store.snapshot import Snapshot


class ModelBase:
    """An opened model and the settings of its queries."""

    def __init__(self, snapshot: Snapshot, settings: Settings) -> None:
        self._snapshot = snapshot
        self.settings = settings

    def _with(self, section: str, **options: object) -> Settings:
        """Return the settings with a query's own options, where given, laid over them."""
        if all(value is None for value in options.values()):
            return self.settings
        return self.settings.changed(**{section: options})

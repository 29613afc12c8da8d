"""How a build reports on itself."""


class Progress:
    """Receives a build's events and ignores them. Subclass it to show them."""

    def start(self, stage: str) -> None:
        """A stage has begun."""

    def advance(self, done: int, total: int | None) -> None:
        """Some of the current stage's shards are done."""

    def finish(self, stage: str, seconds: float, reused: bool) -> None:
        """A stage has ended, or was found finished."""

    def notice(self, message: str) -> None:
        """There is something that the user should know."""

"""A build's progress on stderr."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from xgrasp.cli.shared.printing import NoticesOnly, plain

if TYPE_CHECKING:
    import rich.progress

_LABELS = {
    "tokens": "Reading and tokenizing",
    "corpus": "Reading and annotating",
    "links": "Aligning words",
    "tables": "Extracting and pruning phrases",
    "equivalents": "Counting word translations",
    "characters": "Indexing Chinese",
    "collocations": "Counting collocations",
    "vectors": "Building word vectors",
    "upgrade": "Upgrading the stored text",
}


class Lines(NoticesOnly):
    """Prints a line as each stage ends."""

    def finish(self, stage: str, seconds: float, reused: bool) -> None:
        self.notice(f"{_label(stage):<32}{'reused' if reused else f'{seconds:.1f} s':>9}")

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Leave the terminal to a question for the while."""
        yield


class Bars(Lines):
    """Also shows the running stages, with their time so far."""

    def __init__(self, display: "rich.progress.Progress") -> None:
        self._display = display

    def start(self, stage: str) -> None:
        self._display.add_task(_label(stage), total=None)

    def advance(self, done: int, total: int | None) -> None:
        # A stage may have several rounds of shards, so the last of one is not the end.
        unknown = total is None or done == total
        task = self._display.tasks[-1]
        task.total, task.completed = (None, 0) if unknown else (total, done)

    def finish(self, stage: str, seconds: float, reused: bool) -> None:
        if not reused:
            self._display.remove_task(self._display.task_ids[-1])
        super().finish(stage, seconds, reused)

    def notice(self, message: str) -> None:
        self._display.console.out(plain(message), highlight=False)

    @contextmanager
    def paused(self) -> Iterator[None]:
        self._display.stop()
        yield
        self._display.start()


@contextmanager
def build_progress() -> Iterator[Lines]:
    """Yield bars on a terminal, and plain lines elsewhere."""
    if not sys.stderr.isatty():
        yield Lines()
        return
    from rich import console, progress

    with progress.Progress(
        progress.TextColumn("{task.description:<31}"),
        progress.BarColumn(),
        progress.TimeElapsedColumn(),
        console=console.Console(stderr=True),
        transient=True,
    ) as display:
        yield Bars(display)


def _label(stage: str) -> str:
    """Name a stage in words. One that is made for each language ends in its code."""
    name, _, language = stage.partition("-")
    label = _LABELS.get(name, name.capitalize())
    return f"{label} ({language})" if language else label

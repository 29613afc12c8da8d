"""A worker's part of aligning: one round of the warm start, or eflomal, on a run of segments."""

from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from alignment.arrays.ragged import Ragged
from alignment.words import warm_start
from alignment.words.cells import Grid, Table
from alignment.words.eflomal import Sampling
from alignment.words.priors import align_cold, align_warm
from alignment.words.soft_links import SoftLinks
from alignment.words.symmetrize import symmetrize
from alignment.words.warm_start import Counts, Matrix, Model, SideModel
from xgrasp.settings import AlignmentSettings
from xgrasp.store.folder import Folder
from xgrasp.store.tokens import TokenStore
from xgrasp.store.writing import save

Arrays = TypeVar("Arrays", SideModel, SoftLinks, Table)


@dataclass(frozen=True)
class LinkShard:
    """A run of segments."""

    source: TokenStore
    target: TokenStore
    start: int
    stop: int

    def grid(self) -> Grid:
        """Return the segments' lemmas."""
        return Grid(self._lemmas(self.source), self._lemmas(self.target))

    def _lemmas(self, store: TokenStore) -> Ragged:
        words = store.sentences(self.start, self.stop)
        lemmas = store.word_lemmas[words.values]
        store.folder.release()
        return Ragged(lemmas, words.offsets)


@dataclass(frozen=True)
class Round:
    """A round of the warm start, whose folder has its model and each shard's soft links."""

    folder: Path
    previous: Path | None

    def save_model(self, model: Model) -> None:
        """Write the model where the workers will map it."""
        for name, arrays in model._asdict().items():
            save(self.folder / "model" / name, **arrays._asdict())

    def load_model(self) -> Model:
        """Map the model."""
        folder = self.folder / "model"
        sides = [_load(folder / name, SideModel) for name in ("source", "target")]
        tables = [_load(folder / name, Table) for name in ("words", "parts")]
        return Model(sides[0], sides[1], tables[0], tables[1])

    def expect(self, shard: LinkShard, grid: Grid, model: Model) -> SoftLinks:
        """Return a shard's soft links."""
        before = SoftLinks.none(grid)
        if self.previous and (self.previous / str(shard.start)).is_dir():
            before = _load(self.previous / str(shard.start), SoftLinks)
        return warm_start.expect(grid, model, before, is_first=self.previous is None)


def count_shard(shard: LinkShard, round: Round) -> Counts:
    """Run a round, keep its soft links for the next, and return their counts."""
    grid, model = shard.grid(), round.load_model()
    links = round.expect(shard, grid, model)
    save(round.folder / str(shard.start), **links._asdict())
    return warm_start.count(grid, model, links, is_first=round.previous is None)


def link_shard(
    shard: LinkShard,
    start: Round | Matrix,
    sampling: Sampling | None,
    settings: AlignmentSettings,
    scratch: Path,
) -> Ragged:
    """Return eflomal's links, starting from the warm start's last round, or from known pairs.

    With no `sampling`, eflomal is absent, and the links are the last round's own.
    """
    grid = shard.grid()
    if isinstance(start, Round):
        soft_links = start.expect(shard, grid, start.load_model())
        if sampling:
            directions = align_warm(grid, soft_links, sampling, scratch)
        else:
            directions = soft_links.partners(grid)
        directions = soft_links.screen(grid, *directions, settings.min_confidence)
    else:
        assert sampling
        directions = align_cold(grid, start, sampling, scratch)
    return symmetrize(*directions, settings.symmetrize)


def _load(path: Path, kind: type[Arrays]) -> Arrays:
    folder = Folder(path)
    return kind(*(folder[name] for name in kind._fields))

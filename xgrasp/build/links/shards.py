"""A worker's part of aligning: one round of the warm start, or eflomal, on a run of segments."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from alignment.arrays.ragged import Array, Ragged
from alignment.words import warm_start
from alignment.words.cells import Grid, Table
from alignment.words.eflomal import Sampling
from alignment.words.likeness import Letters, likeness_counts
from alignment.words.priors import align_cold, align_warm
from alignment.words.revision.revise import FEWEST_PAIRS, METHOD, SETTLED, fitted, revise
from alignment.words.revision.signs import Evidence
from alignment.words.revision.traits import Side
from alignment.words.soft_links import SoftLinks
from alignment.words.symmetrize import symmetrize
from alignment.words.warm_start import Classes, Counts, Matrix, Model, SideModel
from xgrasp.build.links.traits import side_of
from xgrasp.settings import AlignmentSettings
from xgrasp.store.folder import Folder
from xgrasp.store.tokens import BOUNDARY, SIDES, TokenStore
from xgrasp.store.writing import save

Arrays = TypeVar("Arrays", Letters, SideModel, SoftLinks, Table)


@dataclass(frozen=True)
class LinkShard:
    """A run of segments."""

    source: TokenStore
    target: TokenStore
    start: int
    stop: int
    classes: Path
    """A folder with the class of each side's words."""

    def read(self) -> tuple[Grid, Classes]:
        """Return the segments' lemmas and classes."""
        lemmas, classes = [], []
        for store, name in zip((self.source, self.target), SIDES, strict=True):
            words = store.sentences(self.start, self.stop)
            lemmas.append(Ragged(store.word_lemmas.take(words.values), words.offsets))
            classes.append(Folder(self.classes)[name].take(words.values))
            store.folder.release()
        return Grid(*lemmas), (classes[0], classes[1])

    def sides(self, grid: Grid, traits: Sequence[Array]) -> tuple[Side, Side]:
        """Describe the segments' tokens, given the traits of each side's lemmas."""
        return (
            side_of(grid.source, self._arcs(self.source), traits[0]),
            side_of(grid.target, self._arcs(self.target), traits[1]),
        )

    def _arcs(self, store: TokenStore) -> Array | None:
        if store.arcs is None:
            return None
        block = slice(*store.sentence_offsets[[self.start, self.stop]])
        arcs: Array = store.arcs[block][store.words[block] != BOUNDARY]
        store.folder.release()
        return arcs


@dataclass(frozen=True)
class Round:
    """A round of the warm start, whose folder has its model and each shard's soft links."""

    folder: Path
    previous: Path | None
    letters: Path | None
    """A folder with each side's `Letters`, if like spellings count."""

    def save_model(self, model: Model) -> None:
        """Write the model where the workers will map it."""
        save(self.folder / "model", affinities=model.affinities)
        for name in (*SIDES, "words", "parts"):
            save(self.folder / "model" / name, **getattr(model, name)._asdict())

    def load_model(self) -> Model:
        """Map the model."""
        folder = self.folder / "model"
        sides = [_load(folder / name, SideModel) for name in SIDES]
        tables = [_load(folder / name, Table) for name in ("words", "parts")]
        return Model(sides[0], sides[1], tables[0], tables[1], Folder(folder)["affinities"])

    def expect(self, shard: LinkShard, grid: Grid, classes: Classes, model: Model) -> SoftLinks:
        """Return a shard's soft links."""
        before = SoftLinks.none(grid)
        if self.previous and (self.previous / str(shard.start)).is_dir():
            before = _load(self.previous / str(shard.start), SoftLinks)
        if self.letters:
            cells = likeness_counts(grid, *(_load(self.letters / name, Letters) for name in SIDES))
        else:
            cells = grid.zeros()
        return warm_start.expect(grid, classes, model, before, self.previous is None, cells)


def count_shard(shard: LinkShard, round: Round) -> Counts:
    """Run a round, keep its soft links for the next, and return their counts."""
    (grid, classes), model = shard.read(), round.load_model()
    links = round.expect(shard, grid, classes, model)
    save(round.folder / str(shard.start), **links._asdict())
    return warm_start.count(grid, classes, model, links, is_first=round.previous is None)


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
    grid, classes = shard.read()
    if not isinstance(start, Round):
        assert sampling
        return symmetrize(*align_cold(grid, start, sampling, scratch), settings.symmetrize)
    soft = start.expect(shard, grid, classes, start.load_model())
    revises = is_revised(settings, shard.source.sentence_count)
    settled = SETTLED if revises else math.inf
    directions = (
        align_warm(grid, soft, sampling, settled, scratch) if sampling else soft.partners(grid)
    )
    links = symmetrize(
        *soft.screen(grid, *directions, settings.min_confidence), settings.symmetrize
    )
    if not revises:
        return links
    traits = Folder(start.folder / "traits")
    sides = shard.sides(grid, [traits[name] for name in SIDES])
    return revise(
        Evidence(grid, soft, *directions, *sides), links, fitted(), settings.min_confidence
    )


def is_revised(settings: AlignmentSettings, pairs: int) -> bool:
    """Say whether the fitted model has the last word. Whoever names another method wants that."""
    return settings.revise and settings.symmetrize == METHOD and pairs >= FEWEST_PAIRS


def _load(path: Path, kind: type[Arrays]) -> Arrays:
    folder = Folder(path)
    return kind(*(folder[name] for name in kind._fields))

"""From nothing to a model of public text."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from xgrasp.api.building import align, index_corpus
from xgrasp.api.model import Model
from xgrasp.api.opening import note_quickstart, open_model
from xgrasp.budget.bound import MemoryBound
from xgrasp.build.runtime.progress import Progress
from xgrasp.build.runtime.publishing import claimed
from xgrasp.errors import DataError, UsageError
from xgrasp.fetch import mix, opus
from xgrasp.fetch.client import Client
from xgrasp.fetch.varieties import bare, standard_tag
from xgrasp.languages import get_language
from xgrasp.resources import cache_folder
from xgrasp.results import Result
from xgrasp.store.manifest import BITEXT, DEFAULT_FOLDER
from xgrasp.store.naming import listed, locations
from xgrasp.store.snapshot import DEFAULT_LANGUAGE
from xgrasp.system import delete_tree

MEGABITS_PER_SECOND = 40
"""The connection for which the time is estimated."""


@dataclass(frozen=True)
class PlannedCorpus(Result):
    """A corpus that `quickstart` will take."""

    name: str
    register: str
    licence: str
    size: int
    """The pairs or words to be taken; 0 if the catalogue does not say."""
    bytes: int
    """What is still to be downloaded."""


@dataclass(frozen=True)
class QuickstartPlan(Result):
    """What `quickstart` will do."""

    parallel: list[PlannedCorpus]
    english: list[PlannedCorpus]
    minutes: int
    """On two cores."""


@dataclass(frozen=True)
class Quickstarted:
    """What `quickstart` has built."""

    model: Model
    seconds: float
    missing: list[str]
    """The corpora that could not be downloaded."""
    query: str
    """One to try."""


def quickstart(
    src_lang: str = "zh",
    output: str | Path | None = None,
    *,
    pairs: int | None = None,
    words: int | None = None,
    force: bool = False,
    jobs: int | None = None,
    memory: str | int | None = None,
    announce: Callable[[QuickstartPlan], None] = lambda _: None,
    progress: Progress | None = None,
) -> Quickstarted:
    """Download public text and build both halves. The arguments are those of `xgrasp quickstart`.

    `announce` gets the plan before anything is downloaded, and may raise to stop there.
    """
    started, progress = time.perf_counter(), progress or Progress()
    tag, recipe, client = standard_tag(src_lang), mix.read_recipe(), Client(progress)
    _check_language(tag)
    MemoryBound.of(memory)
    folder = DEFAULT_FOLDER if output is None else Path(output)
    variety = recipe.varieties.get(tag, tag)
    parallel = _Half(recipe.parallel, pairs, (variety, DEFAULT_LANGUAGE), client)
    english = _Half(recipe.english, words, (DEFAULT_LANGUAGE,), client)
    _check_folder(folder, {BITEXT: parallel, DEFAULT_LANGUAGE: english}, force, progress)
    parallel.choose()
    if not parallel.portions:
        raise DataError(
            "nothing-to-start-with",
            "OPUS has none of the chosen corpora for {tag}; `xgrasp fetch --src-lang {tag}` lists "
            "what it has",
            tag=tag,
        )
    english.choose()
    minutes = math.ceil(parallel.minutes + english.minutes)
    announce(QuickstartPlan(parallel.planned(recipe), english.planned(recipe), minutes))

    with _workspace():
        if not (bitexts := parallel.gather()):
            raise DataError(
                "nothing-downloaded", "no parallel text could be downloaded; try again later"
            )
        texts = english.gather()
        # `_check_folder` has seen to it that only an earlier quickstart's text is dropped unasked.
        align(
            bitexts,
            folder,
            src_lang=tag,
            columns="source,target",
            force=True,
            jobs=jobs,
            memory=memory,
            progress=progress,
        )
        if texts:
            index_corpus(texts, folder, force=True, jobs=jobs, memory=memory, progress=progress)
        else:
            progress.notice("No English text could be had, so the bitext's English will serve.")
    note_quickstart(folder)
    query = recipe.queries.get(bare(tag), "make a decision")
    seconds = time.perf_counter() - started
    return Quickstarted(open_model(folder), seconds, parallel.missing + english.missing, query)


class _Half:
    """The downloads for one half of the model."""

    def __init__(
        self, recipe: mix.HalfRecipe, size: int | None, languages: tuple[str, ...], client: Client
    ) -> None:
        self._recipe, self._languages, self._client = recipe, languages, client
        self._size = size or recipe.size
        self.portions: list[mix.Portion] = []
        self.missing: list[str] = []
        self.inputs = {
            each: _inputs_folder() / f"{each.name}.{'-'.join(languages)}.jsonl"
            for each in recipe.corpora
        }
        """Always in the same place, by which a model knows them again."""

    def choose(self) -> None:
        folder = cache_folder() / "downloads"
        self.portions = mix.choose(self._client, self._recipe, self._size, self._languages, folder)

    @property
    def minutes(self) -> float:
        bits = 8 * sum(each.bytes_to_download for each in self.portions)
        building = sum(each.expected for each in self.portions) / self._recipe.per_minute
        return bits / (MEGABITS_PER_SECOND * 1e6 * 60) + building

    def planned(self, recipe: mix.Recipe) -> list[PlannedCorpus]:
        return [
            PlannedCorpus(
                each.ingredient.name,
                each.ingredient.register,
                recipe.licences[each.ingredient.name],
                each.expected,
                each.bytes_to_download,
            )
            for each in self.portions
        ]

    def gather(self) -> list[Path]:
        """Download each corpus, and return the inputs that were written from those that came."""
        inputs, wanted = [], self._size
        for portion in self.portions:
            most = min(wanted, math.ceil(portion.ingredient.share * self._size))
            path = self.inputs[portion.ingredient]
            if most > 0 and (taken := self._take(portion, most, path)):
                inputs.append(path)
                wanted -= taken
        return inputs

    def _take(self, portion: mix.Portion, most: int, path: Path) -> int:
        try:
            if portion.offer and not portion.path.is_file():
                opus.download_resuming(self._client, portion.offer, portion.path)
            return mix.write_portion(portion, most, path)
        except DataError as error:
            portion.path.unlink(missing_ok=True)
            self.missing.append(f"{portion.ingredient.name} ({'-'.join(self._languages)})")
            self._client.progress.notice(f"Going on without {self.missing[-1]}: {error}.")
            return 0


def _check_language(tag: str) -> None:
    if bare(tag) == DEFAULT_LANGUAGE:
        raise UsageError(
            "quickstart-from-english", "--src-lang names your other language, such as zh or de"
        )
    # A language that cannot be cut is refused before anything is downloaded.
    get_language(bare(tag)).analysis.cut([""], True)


def _check_folder(folder: Path, halves: dict[str, _Half], force: bool, progress: Progress) -> None:
    """Refuse a folder that cannot be built in, or whose model has text of the user's own."""
    with claimed(folder, force, progress) as manifest:
        for key in () if force else halves.keys() & manifest.halves.keys():
            paths = halves[key].inputs.values()
            ours = {place for path in paths for place in locations(path, folder.resolve())}
            files = manifest.halves[key].files
            if others := [file.name for file in files if ours.isdisjoint(file.locations)]:
                raise UsageError(
                    "quickstart-would-drop",
                    "{folder} holds a model of other text ({inputs}); use -o for another folder, "
                    "or --force to replace it",
                    folder=str(folder),
                    inputs=listed(others),
                )


def _inputs_folder() -> Path:
    return cache_folder().resolve() / "quickstart"


@contextmanager
def _workspace() -> Iterator[None]:
    """Make the inputs' folder, for one quickstart at a time, and delete it afterwards."""
    folder = _inputs_folder()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        folder.mkdir(exist_ok=True)
        try:
            yield
        finally:
            delete_tree(folder)

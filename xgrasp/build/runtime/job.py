"""What `align` and `index` share: replacing or extending one half of a model."""

import errno
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from alignment.arrays.kernels import on_compiling
from xgrasp.budget.bound import MemoryBound
from xgrasp.build.runtime.code_digest import versions
from xgrasp.build.runtime.inputs import BuildInput
from xgrasp.build.runtime.progress import Progress
from xgrasp.build.runtime.publishing import claimed, describe, publish
from xgrasp.build.runtime.stages import Build
from xgrasp.build.runtime.workers import Workers
from xgrasp.errors import BuildError, UsageError
from xgrasp.resources import cores
from xgrasp.settings import Layer, Settings, load_settings
from xgrasp.store.folder import Stage
from xgrasp.store.manifest import DEFAULT_FOLDER, STAGES, Half, Manifest

HalfName = Literal["bitext", "corpus"]


@dataclass(frozen=True)
class BuildOptions:
    """How a build runs, as against what it makes."""

    output: str | Path | None = None
    """The model's folder; `./xgrasp-model` if None."""
    add: bool = False
    force: bool = False
    jobs: int | None = None
    memory: str | int | None = None
    scheduler: str | None = None
    progress: Progress = field(default_factory=Progress)

    @property
    def folder(self) -> Path:
        """Where the model is written."""
        return DEFAULT_FOLDER if self.output is None else Path(self.output)


class Job:
    """One build of one half."""

    def __init__(
        self, half: HalfName, build: Build, manifest: Manifest, options: BuildOptions
    ) -> None:
        self.build = build
        self._half = half
        self._key = "en" if half == "corpus" else half
        self._manifest = manifest
        self._options = options
        self._previous: Half | None = manifest.halves.get(self._key)
        self._extended = self._previous if options.add else None
        self._inputs = list(self._extended.inputs) if self._extended else []
        self._present = {file.sha256 for each in self._inputs for file in each.files}

    def settings(self, layers: Sequence[Layer]) -> Settings:
        """Return the settings to build with; under `--add` they start from the model's."""
        if self._extended is None:
            return load_settings(*layers)
        settings = load_settings(self._extended.settings, *layers)
        if settings.text != load_settings(self._extended.settings).text:
            raise UsageError("--add cannot change a model's languages or how its text is cut")
        return settings

    def extended_parts(self) -> dict[str, Stage]:
        """Return the stages that `--add` extends, if any."""
        parts = self._extended.parts if self._extended else {}
        return {part: Stage(self.build.model / STAGES / name) for part, name in parts.items()}

    def lacks(self, *files: BuildInput) -> bool:
        """Say whether files that are read together are new to the model; if not, tell the user."""
        if all(file.sha256 in self._present for file in files):
            self.build.progress.notice(f"{files[0].name} is already in the model.")
            return False
        return True

    def accept(self, inputs: Sequence[BuildInput]) -> None:
        """Record the inputs, refusing to replace by accident a half made from others."""
        self._inputs += [file.record for file in inputs]
        options = self._options
        if self._previous is None or options.add or options.force or options.output is not None:
            return
        if {each.files[0].sha256 for each in self._previous.inputs} != {f.sha256 for f in inputs}:
            raise UsageError(
                f"{options.folder} holds a {self._half} built from other input "
                f"({describe(self._previous)}); use --add to extend it, --force to replace it, "
                "or -o for another folder"
            )

    def publish(self, parts: dict[str, Stage], settings: Settings) -> None:
        """Switch the model to the new half."""
        names = {part: stage.path.name for part, stage in parts.items()}
        half = Half(names, settings.as_dict(), self._inputs, versions())
        publish(self.build.model, self._manifest.with_half(self._key, half))
        if self._previous and not (self._extended and self._inputs == self._extended.inputs):
            verb = "Extended" if self._extended else "Replaced"
            self.build.progress.notice(
                f"{verb} the {self._half} built from {describe(self._previous)}."
            )


@contextmanager
def building(half: HalfName, options: BuildOptions) -> Iterator[Job]:
    """Claim the model's folder and start the workers; end them whatever happens."""
    memory = MemoryBound.of(options.memory, half)
    if options.jobs is not None and options.jobs < 1:
        raise UsageError("--jobs must be at least 1")
    jobs = min(options.jobs or cores(), memory.most_jobs)
    progress = options.progress
    try:
        with (
            claimed(options.folder, options.force, progress) as manifest,
            closing(Workers(jobs, options.scheduler)) as workers,
            on_compiling(progress.notice),
        ):
            yield Job(half, Build(options.folder, workers, memory, progress), manifest, options)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        raise BuildError(
            f"the disk is full, with no space left for {options.folder} ({error.strerror}); "
            "free some and run the same command to resume"
        ) from error

"""What the building commands share: holding a model's folder, and changing its halves."""

import errno
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from msgspec.structs import replace as changed

from alignment.arrays.kernels import on_compiling
from xgrasp.budget.bound import MemoryBound
from xgrasp.build.runtime.code_digest import versions
from xgrasp.build.runtime.inputs import NewInput
from xgrasp.build.runtime.plan import Plan, not_named, plan_inputs
from xgrasp.build.runtime.progress import Progress
from xgrasp.build.runtime.publishing import claimed, publish
from xgrasp.build.runtime.stages import Build
from xgrasp.build.runtime.workers import Workers
from xgrasp.errors import BuildError, UsageError
from xgrasp.settings import Layer, Settings, load_settings
from xgrasp.store.folder import Stage
from xgrasp.store.manifest import BITEXT, DEFAULT_FOLDER, Half, Input, Manifest
from xgrasp.store.naming import listed
from xgrasp.store.origins import RESERVED_KEYS, Where, conditions
from xgrasp.system import cores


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
    """One command's work on a model."""

    def __init__(self, build: Build, manifest: Manifest, options: BuildOptions) -> None:
        self.build = build
        self.manifest = manifest
        self.notice = build.progress.notice
        self._options = options

    def extended(self, key: str) -> Half | None:
        """Return the half that `--add` extends."""
        if not self._options.add:
            return None
        if key not in self.manifest.halves:
            raise UsageError(
                "nothing-to-extend",
                "{folder} has no {half} for --add to extend; check -o, or leave --add out",
                folder=str(self._options.folder),
                half=half_name(key),
            )
        return self.manifest.halves[key]

    def settings(self, key: str, layers: Sequence[Layer]) -> Settings:
        """Return the settings to build with; under `--add` they start from the model's."""
        if (half := self.extended(key)) is None:
            return load_settings(*layers)
        settings = load_settings(half.settings, *layers)
        if settings.text != load_settings(half.settings).text:
            raise UsageError(
                "add-changes-text", "--add cannot change a model's languages or how its text is cut"
            )
        return settings

    def plan(
        self, key: str, kept: Sequence[Input], named: Sequence[NewInput], in_step: bool = False
    ) -> Plan:
        """Decide the half's inputs, refusing to drop by accident any that were not named."""
        options, previous = self._options, self.manifest.halves.get(key)
        may_drop = options.add or options.force
        if previous and not may_drop and (dropped := not_named(previous.inputs, named)):
            raise UsageError(
                "would-drop-inputs",
                "{folder} holds a {half} built from other input ({inputs}); use --add to extend "
                "it, --force to replace it, or -o for another folder",
                folder=str(options.folder),
                half=half_name(key),
                inputs=listed([each.name for each in dropped]),
            )
        return plan_inputs(kept, named, self.notice, in_step)

    def publish(self, key: str, half: Half | None) -> None:
        """Switch the model to a new half, or take the half out."""
        self.manifest = self.manifest.with_half(key, half)
        self.build.flush()
        publish(self.build.model, self.manifest)

    def publish_built(self, key: str, half: Half, plan: Plan) -> None:
        """Publish what `align` or `index` has built, and say what it replaced."""
        previous = self.manifest.halves.get(key)
        self.publish(key, half)
        if plan.replaced:
            self.notice(f"Replaced the old text of {listed(sorted(plan.replaced))}.")
        elif previous and plan.to_read:
            verb = "Extended" if self._options.add else "Replaced"
            names = listed([each.name for each in previous.inputs if each.records != 0])
            self.notice(f"{verb} the {half_name(key)} built from {names}.")


def half_of(parts: dict[str, Stage], settings: Settings, inputs: list[Input]) -> Half:
    """Describe a half for the manifest."""
    names = {part: stage.path.name for part, stage in parts.items()}
    return Half(names, settings.as_dict(), inputs, versions())


def half_name(key: str) -> str:
    """Return what messages call a half."""
    return key if key == BITEXT else f"corpus ({key})"


def fields_to_set(assignments: Where) -> dict[str, str]:
    """Return the fields of `--set`. An empty value takes away one that was set before."""
    fields: dict[str, str] = {}
    for key, value in conditions(assignments):
        if key in RESERVED_KEYS:
            raise UsageError(
                "reserved-field", "--set cannot give `{key}`, which xgrasp records itself", key=key
            )
        fields[key] = f"{fields[key]}|{value}" if key in fields else value
    return fields


def with_options(
    named: Sequence[NewInput], fields: dict[str, str], **reading: str | None
) -> list[NewInput]:
    """Note in each input what `--set` gives it, and the options that it is read with."""
    given = {option: value for option, value in reading.items() if value}
    return [replace(new, record=changed(new.record, fields=fields, reading=given)) for new in named]


@contextmanager
def building(key: str, options: BuildOptions) -> Iterator[Job]:
    """Claim the model's folder and start workers for a half; end them whatever happens."""
    memory = MemoryBound.of(options.memory, key if key == BITEXT else "corpus")
    if options.jobs is not None and options.jobs < 1:
        raise UsageError("too-few-jobs", "--jobs must be at least 1")
    jobs = min(options.jobs or cores(), memory.most_jobs)
    progress = options.progress
    try:
        with (
            claimed(options.folder, options.force, progress) as manifest,
            closing(Workers(jobs, options.scheduler)) as workers,
            closing(Build(options.folder, workers, memory, progress)) as build,
            on_compiling(progress.notice),
        ):
            yield Job(build, manifest, options)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        raise BuildError(
            "disk-full",
            "the disk is full, with no space left for {folder} ({cause}); free some and run the "
            "same command to resume",
            folder=str(options.folder),
            cause=error.strerror,
        ) from error

"""`remove`: takes inputs out of a model, with every trace of their text."""

from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from msgspec.structs import replace

from xgrasp.build.links.stage import stored_glossary
from xgrasp.build.parts import Parts, bitext_parts, corpus_parts
from xgrasp.build.runtime.job import BuildOptions, Job, building, half_name, half_of
from xgrasp.build.runtime.plan import Plan, inseparable
from xgrasp.build.runtime.stages import Build
from xgrasp.build.tokens.bitext.inputs import BitextInputs
from xgrasp.build.tokens.bitext.stage import bitext_token_stage
from xgrasp.build.tokens.corpus.stage import corpus_token_stage
from xgrasp.build.upgrade import upgraded_text
from xgrasp.errors import UsageError
from xgrasp.readers.bitext.pairs import ReadOptions
from xgrasp.readers.corpus.blocks import CorpusOptions
from xgrasp.settings import Settings, load_settings
from xgrasp.store.manifest import BITEXT, File, Half, Input, read_manifest
from xgrasp.store.naming import file_digest, listed, locations, place_of
from xgrasp.store.snapshot import Bitext

_Found = set[tuple[str, File]]
"""Files of inputs, each with the key of its half."""


def remove_inputs(
    names: Sequence[str | Path], only: str | None, options: BuildOptions
) -> dict[str, list[str]]:
    """Remove inputs from every half, or `only` one, and return their names by half."""
    read_manifest(options.folder)
    with building(BITEXT, options) as job:
        halves = {key: half for key, half in job.manifest.halves.items() if only in (None, key)}
        found = set().union(*(_files_meant(str(name), halves, job.build.model) for name in names))
        # All that can be refused is, before the first half is changed.
        work = []
        for key, half in halves.items():
            if files := {replace(file, old_name=None) for own, file in found if own == key}:
                parts, inputs = upgraded_text(job.build, key, half)
                work.append((key, parts, inputs, _inputs_with(files, inputs)))
        for key, parts, inputs, gone in work:
            _rebuild(job, key, parts, gone, inputs)
            job.notice(f"Removed {listed(gone)} from the {half_name(key)}.")
        return {key: gone for key, _, _, gone in work}


def _files_meant(name: str, halves: dict[str, Half], model: Path) -> _Found:
    """Find an input by its name or a path to it, or else by a glob or its content."""

    def having(test: Callable[[Input, File], bool]) -> _Found:
        inputs = ((key, each) for key, half in halves.items() for each in half.inputs)
        return {(key, file) for key, each in inputs for file in each.files if test(each, file)}

    path = Path(name)
    places = set(locations(place_of(path), model)) if name else set()
    by_path = having(lambda each, file: not places.isdisjoint([*file.locations, *each.folder]))
    by_name = having(lambda each, file: each.name == name and file is each.files[0])
    by_name = by_name or having(lambda _, file: name in (file.name, file.old_name))
    files = by_name | by_path | having(lambda each, _: each.name == name)
    is_shared = len({file.sha256 for _, file in by_name}) > 1
    if is_shared or (by_name and by_path and by_name.isdisjoint(by_path)):
        raise UsageError(
            "ambiguous-input",
            "{name} may mean {inputs}; give the file's path (as ./NAME), a glob that fits one "
            "name, or the half with --from",
            name=name,
            inputs=" or ".join(sorted(f"{f.name} in the {half_name(key)}" for key, f in files)),
        )
    folder = name.rstrip("/") + "/*"
    files = files or having(lambda _, file: any(fnmatchcase(file.name, p) for p in (name, folder)))
    if not files and path.is_file():
        digest = file_digest(path)
        files = having(lambda _, file: file.sha256 == digest)
    if not files:
        inputs = [each.name for half in halves.values() for each in half.inputs]
        raise UsageError(
            "no-such-input-in-model",
            "the model has no input {name}; it has {inputs} (`xgrasp info` lists them)",
            name=name,
            inputs=listed(inputs) or "none there",
        )
    return files


def _inputs_with(files: set[File], inputs: list[Input]) -> list[str]:
    found = [each for each in inputs if not files.isdisjoint(each.files)]
    for each in found:
        if each.merged and not files.issuperset(each.files):
            raise inseparable(each)
    return [each.name for each in found]


def _rebuild(job: Job, key: str, parts: Parts, gone: list[str], before: list[Input]) -> None:
    names = set(gone)
    inputs = [each for each in before if each.name not in names]
    if not any(each.records for each in inputs):
        job.publish(key, None)
        return
    build, old = job.build, job.manifest.halves[key]
    settings, plan = load_settings(old.settings), Plan(inputs)
    if key == BITEXT:
        parts = _bitext_without(build, plan, parts, settings)
    else:
        tokens = corpus_token_stage(
            build, plan, key, settings.text, CorpusOptions(), parts["tokens"]
        )
        parts = corpus_parts(build, {"tokens": tokens}, settings, key)
    job.publish(key, replace(half_of(parts, settings, inputs), dictionary=old.dictionary))


def _bitext_without(build: Build, plan: Plan, parts: Parts, settings: Settings) -> Parts:
    reading = ReadOptions(settings.text.src_lang, settings.text.tgt_lang)
    nothing = BitextInputs([], None, reading, build.progress.notice, required=False)
    tokens = bitext_token_stage(build, plan, nothing, settings.text, Bitext(parts, settings))
    return bitext_parts(build, {"tokens": tokens}, settings, stored_glossary(parts["links"]))

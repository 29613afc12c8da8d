"""Claiming a model folder for one build, and switching it to the result by one rename."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from xgrasp.build.runtime.progress import Progress
from xgrasp.build.runtime.stages import SCRATCH, SCRATCH_PREFIX
from xgrasp.errors import DataError, ModelError, NewerModelError, UsageError
from xgrasp.store.folder import RECORD
from xgrasp.store.manifest import LOCK, MANIFEST, STAGES, Manifest, read_manifest
from xgrasp.store.writing import replacing
from xgrasp.system import DELETED, delete_file, delete_tree

_STAGE_NAME = re.compile(r"[a-z-]+-[0-9a-f]{16}")


@contextmanager
def claimed(model: Path, force: bool, progress: Progress) -> Iterator[Manifest]:
    """Hold a model folder's lock, creating the model if need be, and yield its manifest.

    An interrupted build keeps its finished stages, so that the same command resumes. One that
    fails on bad input leaves the folder as it found it.
    """
    _refuse_other_folders(model)
    is_new = not model.exists()
    with ExitStack() as once_unlocked, _locked(model, progress):
        try:
            manifest = _current_manifest(model, force)
            with _tidied(model):
                yield manifest
        finally:
            if _is_blank(model):
                (model / MANIFEST).unlink(missing_ok=True)
                if not _abandon(model, is_new):
                    once_unlocked.callback(_abandon, model, is_new)


def publish(model: Path, manifest: Manifest) -> None:
    """Make `manifest` the model, and delete the stages that it does not name."""
    _write_manifest(model, manifest)
    halves = manifest.halves.values()
    _delete_stages(model, keep={stage for half in halves for stage in half.parts.values()})


def _refuse_other_folders(model: Path) -> None:
    if not model.exists() or (model / MANIFEST).exists():
        return
    if not model.is_dir():
        raise ModelError(
            "output-is-file", "{folder} is a file; -o names the model's folder", folder=str(model)
        )
    if any(path.name != LOCK and not path.name.endswith(MANIFEST) for path in model.iterdir()):
        raise ModelError(
            "output-has-other-files",
            "{folder} has other files and is not a model; give -o a new folder",
            folder=str(model),
        )


@contextmanager
def _locked(model: Path, progress: Progress) -> Iterator[None]:
    lock = FileLock(model / LOCK)
    try:
        model.mkdir(parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout:
        progress.notice(f"Waiting for another build in {model} to end.")
        lock.acquire()
    except OSError as error:
        raise ModelError(
            "output-not-writable",
            "cannot write to {folder} ({cause}); see -o",
            folder=str(model),
            cause=error.strerror,
        ) from error
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _tidied(model: Path) -> Iterator[None]:
    """Clear the scratch before and after, and the stages that were made from bad input."""
    _clear_scratch(model)
    earlier = _stage_names(model)
    try:
        yield
    except (DataError, UsageError):
        _delete_stages(model, keep=earlier)
        raise
    finally:
        _clear_scratch(model)


def _current_manifest(model: Path, force: bool) -> Manifest:
    if not (model / MANIFEST).exists():
        _write_manifest(model, Manifest())
    try:
        return read_manifest(model)
    except NewerModelError:
        raise
    except ModelError as error:
        if force:
            return Manifest()
        raise ModelError(
            "unreadable-manifest",
            "{cause} with --force, which discards both halves",
            cause=str(error),
        ) from error


def _write_manifest(model: Path, manifest: Manifest) -> None:
    with replacing(model / MANIFEST) as partial:
        partial.write_bytes(msgspec.json.format(msgspec.json.encode(manifest)))


def _stage_names(model: Path) -> set[str]:
    """Return the folders in `STAGES` that a build made, as against any that the user put there."""
    return {
        folder.name
        for folder in (model / STAGES).glob("*")
        if _STAGE_NAME.fullmatch(folder.name)
        and not folder.is_symlink()
        and folder.is_dir()
        and ((folder / RECORD).exists() or any(folder.rglob("*.npy")) or _is_emptied(folder))
    }


def _is_emptied(folder: Path) -> bool:
    """Windows keeps a deleted stage's folders for as long as a reader maps its files."""
    return all(path.is_dir() or path.suffix == DELETED for path in folder.rglob("*"))


def _delete_stages(model: Path, keep: set[str]) -> None:
    """Delete the stages' arrays and records, and then those of their folders that are empty."""
    for name in _stage_names(model) - keep:
        stage = model / STAGES / name
        for path in [*sorted(stage.rglob("*"), reverse=True), stage]:
            with suppress(OSError):
                if path.is_dir():
                    path.rmdir()
                elif path.suffix in (".npy", DELETED) or path.name == RECORD:
                    delete_file(path)


def _clear_scratch(model: Path) -> None:
    for folder in (model / SCRATCH).glob(SCRATCH_PREFIX + "?" * 8):
        if all(path.name == "files" for path in folder.glob("*")):
            delete_tree(folder)
    with suppress(OSError):
        (model / SCRATCH).rmdir()
    for partial in model.glob(f".partial-*-{MANIFEST}"):
        partial.unlink()


def _is_blank(model: Path) -> bool:
    """Say whether a model has no stage, and a manifest that names none."""
    try:
        return not _stage_names(model) and not read_manifest(model).halves
    except ModelError:
        return not (model / MANIFEST).exists()


def _abandon(model: Path, with_folder: bool) -> bool:
    """Remove a failed first build's lock and folders, and say whether the lock could be."""
    try:
        (model / LOCK).unlink(missing_ok=True)
    except PermissionError:  # Windows deletes none that is held.
        return False
    for folder in [model / STAGES, model] if with_folder else [model / STAGES]:
        with suppress(OSError):
            folder.rmdir()
    return True

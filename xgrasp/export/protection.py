"""The files that an export must not replace: those of a model, and those it was built from."""

from pathlib import Path

from xgrasp.errors import UsageError
from xgrasp.store.manifest import LOCK, MANIFEST, STAGES, File
from xgrasp.store.naming import file_digest, locations
from xgrasp.store.snapshot import Snapshot

_MODEL_ENTRIES = (MANIFEST, STAGES, LOCK)


def check_unprotected(path: Path, snapshot: Snapshot | None) -> None:
    """Refuse a path that leads, by any spelling or link, to a file that must be kept."""
    real = path.resolve()
    if _is_in_model(real, snapshot.path if snapshot else None):
        raise UsageError(
            "output-in-model",
            "{path} is part of a model; give another name to write",
            path=str(path),
        )
    if snapshot and real.is_file() and _is_input(real, snapshot):
        raise UsageError(
            "output-is-input",
            "{path} is an input of the model, or a copy of one; give another name to write",
            path=str(path),
        )


def check_not_same(output: Path | None, read: str | Path) -> None:
    """Refuse to write over the file that is being read."""
    if output and _is_same(output, Path(read)):
        raise UsageError(
            "output-is-read", "{path} is being read; give another name to write", path=str(read)
        )


def _is_in_model(real: Path, model: Path | None) -> bool:
    """Any model's files are known by their names; this one's also where links lead to them."""
    own = [*(model / name for name in _MODEL_ENTRIES), *model.glob(f"{STAGES}/*")] if model else []
    return any(
        (part.name.lower() in _MODEL_ENTRIES and (part.parent / MANIFEST).exists())
        or any(_is_same(part, each) for each in own)
        for part in (real, *real.parents)
    )


def _is_input(real: Path, snapshot: Snapshot) -> bool:
    """An input that was edited is known by its place, and one that was moved by its content."""
    files = [file for half in snapshot.manifest.halves.values() for file in half.files]
    model = snapshot.path.resolve()
    places = set(locations(real, model))
    if any(places & set(file.locations) or _was_typed_for(real, file, model) for file in files):
        return True
    size = real.stat().st_size
    if not size or not any(file.size in (size, None) for file in files):
        return False
    digest = file_digest(real)
    return any(file.sha256 == digest for file in files)


def _was_typed_for(real: Path, file: File, model: Path) -> bool:
    """Format 1 has the path of a file or folder as it was typed, but not where that was."""
    if file.old_name is None:
        return False
    typed = {start / file.old_name for start in (Path.cwd(), model.parent)}
    return any(_is_same(part, each) for each in typed for part in (real, *real.parents))


def _is_same(path: Path, other: Path) -> bool:
    try:
        return path.samefile(other)
    except OSError:
        return False

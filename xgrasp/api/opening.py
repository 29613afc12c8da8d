"""Finding and opening a model."""

import os
from contextlib import suppress
from pathlib import Path

from xgrasp.api.model import Model
from xgrasp.api.sample import sample_model
from xgrasp.build.runtime.progress import Progress
from xgrasp.errors import ModelError
from xgrasp.resources import cache_folder
from xgrasp.settings import Layer, load_settings, read_config
from xgrasp.store.manifest import DEFAULT_FOLDER, MANIFEST, Manifest, read_manifest
from xgrasp.store.snapshot import DEFAULT_LANGUAGE, Snapshot
from xgrasp.system import quoted

_CORPUS_SECTIONS = ("patterns", "collocations", "association")


def open_model(
    path: str | Path | None = None,
    *,
    config: str | Path | None = None,
    progress: Progress | None = None,
) -> Model:
    """Open `path`, else `$XGRASP_MODEL`, else `./xgrasp-model`, else the built-in sample.

    Queries use the settings that the model was built with, changed by `config`.
    """
    changes = read_config(config)
    folder = chosen_folder(path) or _sample_folder(progress or Progress())
    snapshot = Snapshot(folder)
    return Model(snapshot, load_settings(*_stored_settings(snapshot.manifest), changes))


def chosen_folder(path: str | Path | None) -> Path | None:
    """Return the folder that `open_model` reads, or None if it is the sample's."""
    if path == "":
        raise ModelError("empty-model-name", "the name of the model's folder is empty")
    if named := path or os.environ.get("XGRASP_MODEL"):
        return Path(named)
    is_built = DEFAULT_FOLDER.exists() and read_manifest(DEFAULT_FOLDER).halves
    return DEFAULT_FOLDER if is_built else None


def _sample_folder(progress: Progress) -> Path:
    folder = sample_model(progress)
    remedy = "`xgrasp quickstart` builds a real model."
    with suppress(OSError):
        if ((built := Path(os.fsdecode(_quickstart_note().read_bytes()))) / MANIFEST).is_file():
            remedy = f"For quickstart's model, add `-m {quoted(built)}`, or set XGRASP_MODEL to it."
    progress.notice(f"Using the built-in sample (model-written). {remedy}")
    return folder


def note_quickstart(folder: Path) -> None:
    """Remember where `quickstart` has built, for a query that is made from another folder."""
    _quickstart_note().write_bytes(os.fsencode(folder.resolve()))


def _quickstart_note() -> Path:
    return cache_folder() / "quickstart-folder.txt"


def _stored_settings(manifest: Manifest) -> list[Layer]:
    """The general corpus decides how English is queried, and the bitext all else."""
    corpus = manifest.corpora.get(DEFAULT_LANGUAGE) or next(iter(manifest.corpora.values()), None)
    layers: list[Layer] = [half.settings for half in (corpus, manifest.bitext) if half]
    if corpus:
        layers.append({name: corpus.settings.get(name, {}) for name in _CORPUS_SECTIONS})
    return layers

"""A process that answers one query at a time from the newest model in a folder."""

import gc
import logging
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple

from xgrasp.api.model import Model
from xgrasp.api.opening import open_model
from xgrasp.errors import XgraspError
from xgrasp.store.manifest import MANIFEST
from xgrasp.system import ignore_ctrl_c

Job = Callable[[Model], object]

_SECONDS_BETWEEN_LOOKS = 10
# A result is thousands of short-lived objects, which the default of 700 would scan many times.
_OBJECTS_BETWEEN_COLLECTIONS = 20_000


class ModelSource(NamedTuple):
    """The arguments of `xgrasp.open`."""

    path: Path
    config: str | Path | None = None


class NewestModel:
    """Reopens a model when its folder is rebuilt, and keeps the old one if that fails."""

    def __init__(self, source: ModelSource) -> None:
        # Errors lose the folders of an absolute path before a visitor sees them.
        self._path = Path(source.path).absolute()
        is_file = source.config is not None and Path(source.config).is_file()
        self._config = Path(source.config or "").absolute() if is_file else source.config
        self._model: Model | None = None
        self._seen: object = None

    def get(self) -> Model:
        """Return the model to answer from."""
        if self._model is None:
            self._model = self._open()
        with suppress(XgraspError, OSError):
            # Asking the model means reading the whole manifest, which is too slow for each query.
            file = (self._path / MANIFEST).stat()
            if (seen := (file.st_ino, file.st_size, file.st_mtime_ns)) != self._seen:
                if self._model.is_outdated():
                    self._model = self._open()
                    gc.unfreeze()
                    gc.collect()  # The old model's files stay mapped while any cycle holds it.
                self._seen = seen
        return self._model

    def _open(self) -> Model:
        return open_model(self._path, config=self._config)


def work(connection: Connection, source: ModelSource, warm_up: Job) -> None:
    """Say when ready, then send back each job's result or error until the server is gone."""
    ignore_ctrl_c()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    newest = NewestModel(source)
    if isinstance(outcome := _outcome(warm_up, newest), RuntimeError):
        logging.getLogger(__name__).error("%s", outcome)
    gc.freeze()  # What is loaded now stays, so no collection needs to look at it again.
    with suppress(EOFError, OSError):
        connection.send(None)
        while True:
            if connection.poll(_SECONDS_BETWEEN_LOOKS):
                connection.send(_outcome(connection.recv(), newest))
            else:
                # The disk gets a replaced model's space back only when no process maps it.
                with suppress(XgraspError, OSError):
                    newest.get()


def _outcome(job: Job, newest: NewestModel) -> object:
    try:
        return job(newest.get())
    except XgraspError as error:
        return error
    except Exception:
        return RuntimeError(f"a worker failed:\n{traceback.format_exc()}")

"""Has the best candidates looked up, which is most of the work, by several processes."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import loky

from xgrasp.errors import ModelError
from xgrasp.store.manifest import Manifest, read_manifest
from xgrasp.store.snapshot import Snapshot
from xgrasp.system import cores
from xgrasp.terms.candidates import Candidate
from xgrasp.terms.entries import Entries, Request
from xgrasp.terms.results import Term

Scored = tuple[Candidate, float]

_TERMS_WORTH_A_PROCESS = 400
_TERMS_PER_TASK = 50

_entries: Entries
"""A worker's own."""


def translate_best(
    entries: Entries, ranked: list[Scored], top: int, jobs: int | None
) -> list[Term]:
    """Return the entries of the first `top` candidates that get one."""
    jobs = min(jobs or cores(), min(top, len(ranked)) // _TERMS_WORTH_A_PROCESS)
    terms, done = list[Term](), 0
    with _translator(entries, jobs) as translate:
        while some := ranked[done : done + top - len(terms)]:
            terms += filter(None, translate(some))
            done += len(some)
    return terms


@contextmanager
def _translator(
    entries: Entries, jobs: int
) -> Iterator[Callable[[list[Scored]], Iterable[Term | None]]]:
    snapshot = entries.direction.snapshot
    if jobs < 2 or not _is_current(snapshot):
        yield lambda some: (entries.of(*each) for each in some)
        return
    model = snapshot.path.resolve(), snapshot.manifest, entries.request
    pool = loky.ProcessPoolExecutor(jobs, initializer=_open, initargs=model)
    try:
        yield partial(pool.map, _translate, chunksize=_TERMS_PER_TASK)
    finally:
        pool.shutdown(kill_workers=True)


def _is_current(snapshot: Snapshot) -> bool:
    """Only this process still has the files of a model that was rebuilt."""
    try:
        return read_manifest(snapshot.path) == snapshot.manifest
    except ModelError:
        return False


def _open(path: Path, manifest: Manifest, request: Request) -> None:
    global _entries
    if (snapshot := Snapshot(path)).manifest != manifest:
        raise ModelError("model-changed", "the model was rebuilt just now; run the command again")
    _entries = Entries(snapshot, request)


def _translate(scored: Scored) -> Term | None:
    return _entries.of(*scored)

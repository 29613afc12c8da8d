"""Looks the best candidates up, in several processes, since that is most of the work."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from xgrasp.errors import ModelError
from xgrasp.processes import ProcessPool
from xgrasp.store.manifest import Manifest
from xgrasp.store.snapshot import Snapshot
from xgrasp.system import cores
from xgrasp.terms.candidates import TermCandidate
from xgrasp.terms.entries import Entries, Request
from xgrasp.terms.results import Term

Scored = tuple[TermCandidate, float]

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
    # Only this process still has the files of a model that was rebuilt or deleted.
    if jobs < 2 or snapshot.present_manifest() != snapshot.manifest:
        yield lambda some: (entries.of(*each) for each in some)
        return
    model = snapshot.path.resolve(), snapshot.manifest, entries.request
    pool = ProcessPool(jobs, partial(_open, *model))
    try:
        yield partial(pool.map, _translate, chunksize=_TERMS_PER_TASK)
    finally:
        pool.shutdown(kill_workers=True)


def _open(path: Path, manifest: Manifest, request: Request) -> None:
    global _entries
    if (snapshot := Snapshot(path)).manifest != manifest:
        raise ModelError("model-changed", "the model was rebuilt just now; run the command again")
    _entries = Entries(snapshot, request)


def _translate(scored: Scored) -> Term | None:
    return _entries.of(*scored)

"""Writes what a half knows of its records: their origins, and which were left out."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc
from msgspec.structs import replace

from alignment.arrays.arrow import as_arrow, as_ragged
from alignment.arrays.blocks import runs
from alignment.arrays.ragged import Array, Ragged, offsets_of
from xgrasp.budget import costs
from xgrasp.build.runtime.plan import Plan
from xgrasp.build.runtime.stages import Build
from xgrasp.errors import DataError
from xgrasp.store.folder import Folder, Stage
from xgrasp.store.left_out import LeftOutList, LeftOutWriter
from xgrasp.store.manifest import Input
from xgrasp.store.origins import INPUT, RESERVED_KEYS, SEPARATOR, Origins
from xgrasp.store.strings import pack_strings
from xgrasp.store.writing import ArrayWriter, RaggedWriter

Record = tuple[str, int, Mapping[str, str] | None]
"""An input's name; a line, or minus a record's number, or 0; and the file's own fields."""

_VALUES_AT_ONCE = 1 << 20


class Run(NamedTuple):
    """Records that follow one another, among those just read or else those of the old half."""

    is_new: bool
    start: int
    stop: int


class RecordWriter:
    """Takes the records that are read, and then lays them among the old ones as a plan says."""

    def __init__(self, scratch: Path, plan: Plan, stack: ExitStack) -> None:
        self._scratch, self._plan, self._stack = scratch, plan, stack
        self._set = {each.name: each.fields for each in plan.inputs}
        self._places = stack.enter_context(ArrayWriter(scratch, "places", np.int64))
        self._fields = stack.enter_context(RaggedWriter(scratch, "fields", np.int32))
        self._entries = stack.enter_context(RaggedWriter(scratch, "entries", np.uint8))
        self._entry_count = 0
        self.left_out = stack.enter_context(LeftOutWriter(scratch))

    def add(self, records: Iterable[Record]) -> None:
        """Add a batch. Its entries are numbered by themselves, so that memory does not grow."""
        numbers: dict[str, int] = {}
        places, values, lengths = [], [], []
        row: list[int] = []
        previous: tuple[str, Mapping[str, str] | None] | None = None
        for name, place, fields in records:
            if (name, fields) != previous:
                previous = name, fields
                entries = _entries(name, {**(fields or {}), **self._set[name]})
                row = [numbers.setdefault(entry, len(numbers)) for entry in entries]
            places.append(place)
            values += row
            lengths.append(len(row))
        self._places.append(np.array(places, np.int64))
        self._fields.append(Ragged(np.array(values) + self._entry_count, offsets_of(lengths)))
        self._entries.append(pack_strings(numbers))
        self._entry_count += len(numbers)

    def finish(
        self, build: Build, folder: Path, base: Folder | None
    ) -> tuple[list[Run], dict[str, int]]:
        """Write the half's records; return their runs, and the numbers left out by reason."""
        old = Origins(base / "origins") if base else None
        kept = self._kept_entries(old) if old else np.arange(0)
        self._stack.close()
        scratch = Folder(self._scratch)
        new = Origins(scratch)
        ids = _write_entries(build, folder / "origins", new.entries.rows)
        sources = {True: (new, ids)} | ({False: (old, ids[kept])} if old else {})
        ranges = {is_new: origins.input_ranges() for is_new, (origins, _) in sources.items()}
        found = _joined(
            Run(is_new, records.start, records.stop)
            for name, is_new in self._order()
            if (records := ranges[is_new].get(name))
        )
        with (
            ArrayWriter(folder / "origins", "places", np.int64) as places,
            RaggedWriter(folder / "origins", "fields", np.int32) as fields,
        ):
            for is_new, start, stop in found:
                origins, renumbered = sources[is_new]
                places.append(origins.places[start:stop])
                for rows in _blocks(origins.fields, start, stop):
                    fields.append(Ragged(renumbered.take(rows.values), rows.offsets))
        return found, self._write_left_out(folder, scratch, base)

    def _order(self) -> list[tuple[str, bool]]:
        read = {each.record.name for each in self._plan.to_read}
        return [(each.name, each.name in read) for each in self._plan.inputs]

    def _kept_entries(self, old: Origins) -> Array:
        """Append the old entries that are still used, and return the number that each one gets."""
        is_used, ranges = np.zeros(len(old.entries), np.bool_), old.input_ranges()
        for name, is_new in self._order():
            if not is_new and (records := ranges.get(name)):
                is_used[old.fields.slice(records.start, records.stop).values] = True
        _append_strings(self._entries, old.entries.rows, np.flatnonzero(is_used))
        return np.where(is_used, self._entry_count + np.cumsum(is_used) - 1, 0)

    def _write_left_out(self, folder: Path, new: Folder, base: Folder | None) -> dict[str, int]:
        lists = {True: LeftOutList(new)} | ({False: LeftOutList(base)} if base else {})
        rows = {is_new: each.rows_by_input() for is_new, each in lists.items()}
        with LeftOutWriter(folder) as writer:
            for name, is_new in self._order():
                for record in lists[is_new].read(rows[is_new].get(name, [])):
                    writer.add(record, name)
        return dict(writer.reasons.most_common())


@contextmanager
def writing_records(build: Build, plan: Plan) -> Iterator[RecordWriter]:
    """Yield a writer, with scratch files of its own."""
    with build.scratch() as scratch, ExitStack() as stack:
        yield RecordWriter(scratch, plan, stack)


def counted_inputs(tokens: Stage, plan: Plan) -> list[Input]:
    """Return the plan's inputs, each with the number of its records that the stage has."""
    ranges = Origins(tokens / "origins").input_ranges()
    # A pair that was left out is a record too, but has no segments.
    stored = offsets_of(tokens.ragged("segments").lengths > 0) if "segments" in tokens else None
    inputs = []
    for each in plan.inputs:
        own = ranges.get(each.name, range(0))
        count = len(own) if stored is None else int(stored[own.stop] - stored[own.start])
        if not count and each.name in plan.replaced:
            raise DataError(
                "replaced-by-nothing",
                "{file} has changed and now gives no text, so the model is left as it was; "
                "`xgrasp remove` takes an input out",
                file=each.name,
            )
        inputs.append(replace(each, records=count))
    return inputs


def _entries(name: str, fields: Mapping[str, str]) -> Iterator[str]:
    yield INPUT + SEPARATOR + name
    for key, values in fields.items():
        prefix = (
            f"{key}_field" if key in RESERVED_KEYS else key.replace(SEPARATOR, "")
        ) + SEPARATOR
        for value in values.split("|") if values else ():
            yield prefix + value


def _write_entries(build: Build, folder: Path, entries: Ragged) -> Array:
    """Write the distinct entries in order, and return each entry's id among them."""
    build.require(costs.FIELD_VALUES.of(len(entries)) + len(entries.values))
    ids: Array = pc.rank(as_arrow(entries), tiebreaker="dense").to_numpy().astype(np.int32) - 1
    members = np.empty(ids.max(initial=-1) + 1, np.int32)
    members[ids] = np.arange(len(ids), dtype=np.int32)
    with RaggedWriter(folder, "entries", np.uint8) as writer:
        _append_strings(writer, entries, members)
    return ids


def _append_strings(writer: RaggedWriter, strings: Ragged, rows: Array) -> None:
    for run in runs(offsets_of(strings.lengths[rows]), _VALUES_AT_ONCE):
        writer.append(as_ragged(as_arrow(strings).take(rows[run.start : run.stop])))


def _blocks(rows: Ragged, start: int, stop: int) -> Iterator[Ragged]:
    some = rows.slice(start, stop)
    return (some.slice(run.start, run.stop) for run in runs(some.offsets, _VALUES_AT_ONCE))


def _joined(parts: Iterable[Run]) -> list[Run]:
    joined: list[Run] = []
    for run in parts:
        if joined and (joined[-1].is_new, joined[-1].stop) == (run.is_new, run.start):
            run = run._replace(start=joined.pop().start)
        joined.append(run)
    return joined

"""Decides a half's list of inputs: which are kept, replaced, added or removed.

A file is the same input as before if it is in the same place, or else has the same content. A
name alone proves nothing: every client has a `tm.tmx`.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from msgspec.structs import replace as changed

from xgrasp.build.runtime.inputs import NewInput
from xgrasp.errors import UsageError
from xgrasp.readers.files.opening import Notice
from xgrasp.store.manifest import File, Input
from xgrasp.store.naming import free_name, listed


@dataclass(frozen=True)
class Plan:
    """The inputs that a half will have, in order."""

    inputs: list[Input]
    to_read: list[NewInput] = field(default_factory=list)
    """Those that are read, in the order named. The others are copied from the model."""
    replaced: frozenset[str] = frozenset()
    """The names of the old inputs whose text is replaced."""

    @property
    def identity(self) -> Any:
        """All that decides which records are stored, which does not depend on where files are."""
        inputs = [(each.name, _digests(each), each.fields, each.reading) for each in self.inputs]
        return inputs, [(each.record.name, each.found_in is None) for each in self.to_read]


class _Finder:
    """Finds the inputs that have a file in some place, or with some content."""

    def __init__(self, inputs: Iterable[Input]) -> None:
        self._inputs: dict[str, list[Input]] = defaultdict(list)
        for each in inputs:
            for key in {key for file in each.files for key in (file.sha256, *file.locations)}:
                self._inputs[key].append(each)

    def at(self, places: Iterable[str]) -> list[Input]:
        return [each for place in places for each in self._inputs.get(place, ())]

    def same_place(self, new: Input) -> Input | None:
        """Return the old self of an input, which in format 1 may be its folder or archive."""
        outer = [key for file in new.beside for key in (file.sha256, *file.locations)]
        found = self._having(new, lambda file: file.locations) or self.at([*new.folder, *outer])
        return next(iter(found), None)

    def same_content(self, new: Input) -> list[Input]:
        return self._having(new, lambda file: [file.sha256])

    def _having(self, new: Input, keys: Callable[[File], Sequence[str]]) -> list[Input]:
        first, *others = (self.at(keys(file)) for file in new.files)
        return [
            old
            for old in first
            if all(old in found for found in others)
            and (old.merged or len(old.files) == len(new.files))
        ]


def plan_inputs(
    old: Sequence[Input], named: Sequence[NewInput], notice: Notice, in_step: bool
) -> Plan:
    """Return the plan that extends the `old` inputs by the `named` ones.

    If they are `in_step` with a file of links, either all the named ones are read or none.
    """
    matches = list(_match(old, named if in_step else _distinct(named)))
    is_stale = [before is None or _has_changed(before, new.record) for new, before in matches]
    stale = {
        before.name for (_, before), flag in zip(matches, is_stale, strict=True) if before and flag
    }
    if in_step and any(is_stale):
        stale = {before.name for _, before in matches if before}
    if unnamed := not_named([each for each in old if each.merged and each.name in stale], named):
        raise inseparable(unnamed[0])

    taken = {each.name for each in old if not (each.merged and each.name in stale)}
    successors: dict[str | None, list[NewInput]] = defaultdict(list)
    present, to_read = [], []
    for new, before in matches:
        if before is not None and before.name not in stale:
            present.append((new.record.name, before))
            continue
        keeps_name = before and not before.merged and before.name not in successors
        name = before.name if before and keeps_name else _new_name(new, taken, bool(old), notice)
        taken.add(name)
        to_read.append(_named(new, name, before))
        successors[before.name if before else None].append(to_read[-1])
    if present:
        notice(_already_present(present))

    inputs = [
        record for each in old for record in [new.record for new in successors[each.name]] or [each]
    ]
    inputs += [new.record for new in successors[None]]
    replaced = [each.name for each in old if each.records and successors[each.name]]
    return Plan(inputs, to_read, frozenset(replaced))


def not_named(old: Sequence[Input], named: Sequence[NewInput]) -> list[Input]:
    """Return the old inputs that have text from a file that the command does not name."""
    keys: set[str] = set()
    for new in named:
        keys.update(new.record.folder)
        for file in (*new.record.files, *new.record.beside):
            keys.update((file.sha256, *file.locations))
    return [
        each
        for each in old
        if each.records != 0
        and any(keys.isdisjoint((file.sha256, *file.locations)) for file in each.files)
    ]


def inseparable(merged: Input) -> UsageError:
    """Return the error for a change to one of the files that format 1 stored as one."""
    return UsageError(
        "inseparable-inputs",
        "xgrasp 0.2 did not record which text came from which of {files}, so they can be replaced "
        "or removed only together; name them all",
        files=listed([file.name for file in merged.files]),
    )


def _distinct(named: Sequence[NewInput]) -> list[NewInput]:
    """Leave out a file that is named twice, as by itself and through its folder."""
    firsts: dict[object, NewInput] = {}
    for new in named:
        places = tuple(file.locations or new.record.name for file in new.record.files)
        firsts.setdefault((places, *_digests(new.record)), new)
    return list(firsts.values())


def _match(
    old: Sequence[Input], named: Sequence[NewInput]
) -> Iterable[tuple[NewInput, Input | None]]:
    """Yield each named input with its old self, if it has one."""
    finder = _Finder(old)
    in_place = [finder.same_place(new.record) for new in named]
    # Content that an edit is about to take out of the model is new again under another name.
    edited = {
        before.name
        for new, before in zip(named, in_place, strict=True)
        if before and not _has_content(before, new.record)
    }
    for new, before in zip(named, in_place, strict=True):
        found = [] if before else finder.same_content(new.record)
        copies = [each for each in found if each.merged or each.name not in edited]
        namesakes = [each for each in copies if each.name == new.record.name]
        yield new, before or next(iter(namesakes + copies), None)


def _has_changed(old: Input, new: Input) -> bool:
    return not (
        _has_content(old, new)
        and all(old.fields.get(key, "") == value for key, value in new.fields.items())
        and (old.merged or new.reading.items() <= old.reading.items())
    )


def _has_content(old: Input, new: Input) -> bool:
    if not old.merged:
        return _digests(old) == _digests(new)
    archives = [file.sha256 for file in new.beside]
    return {*_digests(new)} <= {*_digests(old)} or not {*archives}.isdisjoint(_digests(old))


def _digests(each: Input) -> list[str]:
    return [file.sha256 for file in each.files]


def _new_name(new: NewInput, taken: set[str], is_added: bool, notice: Notice) -> str:
    own = new.record.name
    name = free_name(own, new.parents, taken)
    if name != own and is_added:
        notice(
            f"The model has another input named {own}, so this one is {name}. If the other is an "
            "older version of it, take that out with `xgrasp remove`."
        )
    return name


def _named(new: NewInput, name: str, before: Input | None) -> NewInput:
    """Give an input its final name, and its old self's tags and fields, under any new ones."""
    fields = (before.fields if before else {}) | new.record.fields
    first, *others = new.record.files
    record = changed(
        new.record,
        name=name,
        languages=before.languages if before else (),
        files=(changed(first, name=name), *others),
        fields={key: value for key, value in fields.items() if value},
    )
    return replace(new, record=record, files=tuple(replace(f, input_name=name) for f in new.files))


def _already_present(present: list[tuple[str, Input]]) -> str:
    names = [name if name in old.name else f"{name} (as {old.name})" for name, old in present]
    return f"{listed(names)} {'are' if len(names) > 1 else 'is'} already in the model."

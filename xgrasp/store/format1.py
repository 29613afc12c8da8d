"""All that is particular to format 1, which xgrasp 0.2.0 wrote.

Its arrays are still read as they are. It has one general corpus, in English; it names its inputs
by the paths that were typed; and it has no origins, arcs or sentence starts, which `upgrade` makes.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise, repeat
from typing import TYPE_CHECKING, Any

import numpy as np
from msgspec.structs import replace

from alignment.arrays.ragged import Array
from xgrasp.store.folder import Stage
from xgrasp.store.left_out import LeftOut, LeftOutList
from xgrasp.store.naming import free_name, listed, location
from xgrasp.store.strings import Strings

if TYPE_CHECKING:
    from xgrasp.store.manifest import Half, Input

_CORPUS_LANGUAGE = "en"
_AFTER_FILE_NAME = re.compile(r"[/:,]|\Z")
_PLAIN_TEXT = re.compile(r"\.(txt|md)(\.(gz|bz2|xz|zst))?\Z", re.IGNORECASE)


def converted_manifest(content: dict[str, Any]) -> dict[str, Any]:
    """Return a manifest's content in the present layout."""
    bitext, corpus = (_converted_half(content[key]) for key in ("bitext", "corpus"))
    corpora = {_CORPUS_LANGUAGE: corpus} if corpus else {}
    return {"format_version": 1, "bitext": bitext, "corpora": corpora}


def _converted_half(half: dict[str, Any] | None) -> dict[str, Any] | None:
    if half is None:
        return None
    inputs: dict[str, Any] = {}
    for old in half["inputs"]:
        path = old["name"]
        *folders, name = path.split("/")
        if path.startswith("/") or ".." in folders:
            name = free_name(name, [part for part in folders if part not in ("", "..")], inputs)
        else:
            name = free_name(path, [], inputs)
        # A relative name was most likely typed in the folder that the model is in.
        place = location(path if path.startswith("/") else f"../{path}")
        file = old | {"name": name, "old_name": path, "locations": [place]}
        inputs[name] = {"name": name, "files": [file], "merged": True}
    return half | {"inputs": list(inputs.values())}


def renamed(text: str, names: Mapping[str, str]) -> str:
    """Return the name of a document or file, with the old input name at its start replaced."""
    old = _leading_name(text, names)
    return text if old is None else names[old] + text[len(old) :]


class Recovered:
    """What can be known of where a half's records came from.

    Records are in the order of their inputs. A pair has no other trace of its input; a document
    has, unless it has a name of its own. Inputs whose records cannot be told apart become one.
    """

    def __init__(self, half: "Half", tokens: Stage, is_bitext: bool) -> None:
        self._tokens, self._renamed = tokens, half.renamed
        self._numbers = {each.files[0].old_name or "": n for n, each in enumerate(half.inputs)}
        self._names = None if is_bitext else Strings(tokens.ragged("document_names"))
        count = len(tokens.ragged("segments") if self._names is None else self._names)
        self._owners: Array = np.zeros(count, np.int32)
        # Whether each input cannot be told from the one before.
        is_joined = np.ones(len(half.inputs), np.bool_)
        if self._names is not None:
            is_joined = self._follow_documents(self._names, half.inputs)
        firsts = [0, *(np.flatnonzero(~is_joined[1:]) + 1).tolist(), len(half.inputs)]
        self.inputs = [_as_one(half.inputs[first:stop]) for first, stop in pairwise(firsts)]
        self._owners = np.searchsorted(firsts, self._owners, "right") - 1

    def places(self) -> Iterator[tuple[str, int]]:
        """Yield each record's input, and its line, or minus its number, or 0."""
        for record, owner in enumerate(self._owners.tolist()):
            each = self.inputs[owner]
            if self._names is None:
                yield each.name, -(record + 1) if len(each.files) == 1 else 0
            else:
                file, _, line = self._names[record].rpartition(":")
                has_line = line.isdecimal() and _leading_name(file, self._numbers)
                yield each.name, int(line) if has_line else 0

    def left_out(self) -> Iterator[tuple[LeftOut, str]]:
        """Yield what was left out, with its input. A corpus kept only the counts."""
        first = self.inputs[0].name
        for pair in LeftOutList(self._tokens):
            yield LeftOut(renamed(pair.file, self._renamed), pair.line, pair.reason), first
        if self._names is not None:
            for reason, count in self._tokens.facts["skipped"].items():
                yield from repeat((LeftOut("", 0, reason), first), count)

    def _follow_documents(self, names: Strings, inputs: list["Input"]) -> Array:
        """Note the first input that each document may be of; return which inputs are joined."""
        is_joined = np.zeros(len(inputs), np.bool_)
        owner, is_doubtful = 0, False
        for document in range(len(names)):
            known = self._numbers.get(_leading_name(names[document], self._numbers) or "", -1)
            if known >= owner:
                if is_doubtful:
                    # Plain text has no named documents, so those before its first are not its own.
                    last = known - bool(_PLAIN_TEXT.search(inputs[known].name))
                    is_joined[owner + 1 : last + 1] = True
                owner, is_doubtful = known, False
            elif not is_doubtful:
                is_doubtful = True
                if document and _PLAIN_TEXT.search(inputs[owner].name) and owner + 1 < len(inputs):
                    owner += 1
            self._owners[document] = owner
        if is_doubtful:
            is_joined[owner + 1 :] = True
        return is_joined


def _as_one(inputs: list["Input"]) -> "Input":
    files = tuple(replace(each.files[0], old_name=None) for each in inputs)
    return replace(inputs[0], name=listed([each.name for each in inputs]), files=files)


def _leading_name(text: str, names: Mapping[str, object]) -> str | None:
    ends = [match.start() for match in _AFTER_FILE_NAME.finditer(text)] if names else []
    return next((text[:end] for end in reversed(ends) if text[:end] in names), None)

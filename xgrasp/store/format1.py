"""All that is particular to format 1, which xgrasp 0.2.0 wrote.

Its arrays are still read as they are. It differs in that it has one general corpus, in English;
names its inputs by the paths that were typed; and has no origins, so that a record's input can
be told only from a document's name.
"""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Any

from xgrasp.store.naming import free_name, location

_CORPUS_LANGUAGE = "en"
_AFTER_FILE_NAME = re.compile(r"[/:,]|\Z")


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
        path = PurePosixPath(old["name"])
        if path.is_absolute() or ".." in path.parts:
            folders = [part for part in path.parts[:-1] if part not in ("/", "..")]
            name = free_name(path.name, folders, inputs)
        else:
            name = free_name(old["name"], [], inputs)
        file = old | {"name": name, "old_name": old["name"], "locations": [location(old["name"])]}
        inputs[name] = {"name": name, "files": [file]}
    return half | {"inputs": list(inputs.values())}


def renamed(text: str, names: Mapping[str, str]) -> str:
    """Return the name of a document or file, with the old input name at its start replaced."""
    old = _leading_name(text, names)
    return text if old is None else names[old] + text[len(old) :]


def _leading_name(text: str, names: Mapping[str, str]) -> str | None:
    ends = [match.start() for match in _AFTER_FILE_NAME.finditer(text)] if names else []
    return next((text[:end] for end in reversed(ends) if text[:end] in names), None)

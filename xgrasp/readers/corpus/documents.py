"""What the readers of every corpus format say about a document."""

from collections.abc import Mapping
from typing import NamedTuple

import msgspec

_TEXT_KEYS = ("text", "content", "body", "sentence")
_NAME_KEYS = ("id", "title", "name", "url")


class Start(NamedTuple):
    """The start of a document that a file marks, or a record that is left out."""

    name: str = ""
    line: int = 0
    record: int = 0
    """Its number in the file, where a line would not tell where it is."""
    fields: Mapping[str, str] = {}
    element: str = ""
    """In a vertical file, the element, such as `doc`, which may enclose others."""
    fault: str = ""
    """Why it is left out: one of `FAULTS`."""


Starts = list[tuple[int, Start | None]]
"""Starts, each after the number of its first sentence. None is the start of a file."""

Record = tuple[Start, str]
"""A document of raw text."""

FAULTS = {
    "not_text": "not a corpus in a known format",
    "not_json": "not JSON (--format sets another format)",
    "no_text": 'without the key or column "text" (--columns names another)',
    "extra_cells": "having more cells than the table has columns (quote the text)",
    "other_data": "part of an array or sheet that has no text",
    "above_header": "standing above the table's header",
    "not_a_token": "a line that is neither a token nor markup",
    "other_language": "being in another language (see --lang)",
    "empty": "empty",
}


def encode_record(record: Record) -> bytes:
    """Return a record as one line, in which it travels to a worker."""
    return msgspec.json.encode(record) + b"\n"


decode_records = msgspec.json.Decoder(Record).decode_lines


def record_keys(columns: str | None) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the keys or columns that may hold the text and the name, best first."""
    text, _, name = (key.strip() for key in (columns or "").lower().partition(","))
    return (text,) if text else _TEXT_KEYS, (name,) if name else _NAME_KEYS


def name_among(fields: Mapping[str, str], keys: tuple[str, ...] = _NAME_KEYS) -> str:
    """Return the field that names a document, or "" if none does."""
    lowered = {key.lower(): value for key, value in fields.items()}
    return next((lowered[key] for key in keys if key in lowered), "")

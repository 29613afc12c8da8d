"""Cuts new text into the tokens of an exported table."""

from collections.abc import Iterable, Iterator

import pyarrow as pa

from xgrasp.export.escaping import escaped
from xgrasp.export.strings import TEXT, spaced
from xgrasp.languages.registry import cutter
from xgrasp.readers.bitext.screening import clean
from xgrasp.settings import TextSettings

_CHARACTERS_A_BATCH = 1_000_000


def tokenized(
    lines: Iterable[str], language: str, settings: TextSettings, escape: bool
) -> Iterator[pa.Array]:
    """Yield batches with one line of space-separated tokens for each line."""
    raw = settings.tokens == "raw"
    cut = cutter(language, raw)
    for batch in _batches(map(clean, lines) if raw else lines):
        tokens = cut(batch)
        forms = pa.array([form.lower() for form in tokens.forms] if raw else tokens.forms, TEXT)
        forms = escaped(forms, settings) if escape else forms
        yield spaced(forms.take(tokens.sentences.values), tokens.sentences.offsets)


def _batches(lines: Iterable[str]) -> Iterator[list[str]]:
    batch, characters = [], 0
    for line in lines:
        batch.append(line)
        characters += len(line) + 1
        if characters >= _CHARACTERS_A_BATCH:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch

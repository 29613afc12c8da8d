"""Cuts new text into the tokens of an exported table."""

from collections.abc import Iterable, Iterator

import pyarrow as pa

from xgrasp.export.escaping import escaped
from xgrasp.export.strings import TEXT, spaced
from xgrasp.languages import get_language
from xgrasp.readers.cleaning.lines import clean
from xgrasp.settings import TextSettings

_CHARACTERS_PER_BATCH = 1_000_000


def tokenized(
    lines: Iterable[str], language: str, settings: TextSettings, escape: bool
) -> Iterator[pa.Array]:
    """Yield batches with one line of space-separated tokens for each line."""
    raw = settings.tokens == "raw"
    analysis = get_language(language).analysis
    analysis.cut([], raw)  # A language without a cutter is refused even if there are no lines.
    for batch in _batches(map(clean, lines) if raw else lines):
        tokens = analysis.cut(batch, raw)
        forms = pa.array([form.lower() for form in tokens.forms] if raw else tokens.forms, TEXT)
        forms = escaped(forms, settings) if escape else forms
        yield spaced(forms.take(tokens.sentences.values), tokens.sentences.offsets)


def _batches(lines: Iterable[str]) -> Iterator[list[str]]:
    batch, characters = [], 0
    for line in lines:
        batch.append(line)
        characters += len(line) + 1
        if characters >= _CHARACTERS_PER_BATCH:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch

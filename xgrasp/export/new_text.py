"""Cuts new text into the tokens of an exported table."""

from collections.abc import Iterable, Iterator

import pyarrow as pa

from xgrasp.batching import batched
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
    lines = map(clean, lines) if raw else lines
    for batch in batched(lines, _CHARACTERS_PER_BATCH, lambda line: len(line) + 1):
        tokens = analysis.cut(batch, raw)
        forms = pa.array([form.lower() for form in tokens.forms] if raw else tokens.forms, TEXT)
        forms = escaped(forms, settings) if escape else forms
        yield spaced(forms.take(tokens.sentences.values), tokens.sentences.offsets)

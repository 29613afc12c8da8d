"""Writes the tokens at positions of a bitext as the exports show them."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa

from alignment.arrays.arrow import as_arrow
from alignment.arrays.ragged import Array
from alignment.phrases.places import Phrases
from xgrasp.export.escaping import escaped
from xgrasp.export.strings import TEXT, spaced
from xgrasp.settings import Settings
from xgrasp.store.paging import Pager
from xgrasp.store.phrases import table_tokens
from xgrasp.store.tokens import TokenStore


@dataclass(frozen=True)
class Speller:
    """A side's tokens as text."""

    store: TokenStore
    word_tokens: Array
    tokens: pa.Array
    """The vocabulary, and last the mark of a gap."""
    pager: Pager

    @classmethod
    def of(
        cls, store: TokenStore, settings: Settings, pager: Pager, moses: bool, lemmas: bool = False
    ) -> Self:
        """Spell table tokens, or lemmas; for Moses, escaped."""
        vocabulary, word_tokens = (
            (store.lemmas, store.word_lemmas) if lemmas else table_tokens(store, settings)
        )
        tokens = as_arrow(vocabulary.rows)
        tokens = escaped(tokens, settings.text) if moses else tokens
        gap = pa.array(["[X]" if moses else "…"], TEXT)
        return cls(store, word_tokens, pa.concat_arrays([tokens, gap]), pager)

    def ids(self, positions: Array) -> Array:
        """Return the index in `tokens` at each position."""
        return np.asarray(self.word_tokens.take(self.pager.take(self.store.words, positions)))

    def phrases(self, phrases: Phrases) -> pa.Array:
        """Return phrases, with one mark for each gap."""
        shown = Phrases(phrases.starts, shown_masks(phrases.masks)).positions()
        ids = self.ids(shown.values)
        if len(ids) > phrases.lengths.sum():
            rows = shown.row_numbers()
            steps = shown.values - phrases.starts[rows]
            ids[(phrases.masks[rows] >> steps) & 1 == 0] = self.gap
        return spaced(self.tokens.take(ids), shown.offsets)

    @property
    def gap(self) -> int:
        """The index in `tokens` of the mark of a gap."""
        return len(self.tokens) - 1


def shown_masks(masks: Array) -> Array:
    """Add to masks the first position of each gap, where its mark is shown."""
    widths = np.frexp(masks)[1]
    return np.asarray(masks | ((masks << 1) & ((1 << widths) - 1)))

"""The stored phrase tables.

A row holds no text. It points at a typical occurrence of its pair in the token stores, with a
start and a mask for each side (see `alignment.phrases`). Rows are ordered by their source tokens'
ids, and a source phrase's rows are commonest first.
"""

from typing import Literal

import numpy as np

from alignment.arrays.ragged import Array
from alignment.phrases.places import Phrases
from alignment.phrases.significance import significance
from xgrasp.settings import Settings
from xgrasp.store.snapshot import Bitext
from xgrasp.store.strings import Vocabulary
from xgrasp.store.tokens import TokenStore

Kind = Literal["contiguous", "skip"]
Rows = slice | Array

COLUMNS = (
    "source_starts", "source_masks", "target_starts", "target_masks",
    "counts", "sentence_counts", "scores", "orientations",
)  # fmt: skip


def table_tokens(store: TokenStore, settings: Settings) -> tuple[Vocabulary, Array]:
    """Return the vocabulary of a side's table tokens, and each word's id in it."""
    if settings.text.tokens == "raw":
        return store.spellings, store.word_spellings
    return store.forms, store.word_forms


class PhraseTable:
    """The pairs of one kind that survived pruning. A skip-phrase's target is its lemmas."""

    def __init__(self, bitext: Bitext, kind: Kind = "contiguous") -> None:
        self.bitext = bitext
        self.kind = kind
        self._folder = bitext.parts["tables"] / kind

    def __len__(self) -> int:
        return len(self.counts) if "counts" in self._folder else 0

    @property
    def counts(self) -> Array:
        """How often each row's pair, its source phrase and its target phrase were extracted."""
        return self._folder["counts"]

    @property
    def sentence_counts(self) -> Array:
        """How many segments have both phrases, the source phrase and the target phrase."""
        return self._folder["sentence_counts"]

    @property
    def scores(self) -> Array:
        """Moses's p(s|t), lex(s|t), p(t|s) and lex(t|s)."""
        return self._folder["scores"]

    @property
    def orientations(self) -> Array:
        """What `alignment.phrases.reordering` counted; skip-phrases have none."""
        return self._folder["orientations"]

    def significance(self, rows: Rows) -> Array:
        """Return -ln p of Fisher's test."""
        both, source, target = self.sentence_counts[rows].T
        return significance(both, source, target, len(self.bitext))

    def release(self) -> None:
        """Stop the rows read so far from counting as this process's memory."""
        self._folder.release()

    def phrases(self, side: str, rows: Rows) -> Phrases:
        """Return the "source" or "target" phrases, where their pairs have their commonest links."""
        starts, masks = self._folder[f"{side}_starts"], self._folder[f"{side}_masks"]
        return Phrases(starts[rows].astype(np.int64), masks[rows].astype(np.int32))

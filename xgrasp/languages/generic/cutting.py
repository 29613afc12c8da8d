"""Cuts sentences at spaces, and then each distinct *piece* between two spaces only once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from alignment.arrays.ragged import Array, Ragged, offsets_of, ranges
from xgrasp.languages.tokens import Tokens

TEXT = pa.large_string()


@dataclass(frozen=True)
class Parts:
    """The tokens of some pieces."""

    firsts: Array
    """Where each piece's tokens begin in `starts` and `forms`."""
    counts: Array
    """How many tokens each piece has."""
    starts: Array
    """Each token's offset in its piece."""
    forms: pa.Array

    def merged(self, others: "Parts", is_own: Array) -> "Parts":
        """Return the parts of our pieces and of the others, in the order that `is_own` gives."""
        firsts, counts = np.empty((2, len(is_own)), np.int64)
        firsts[is_own], firsts[~is_own] = self.firsts, others.firsts + len(self.starts)
        counts[is_own], counts[~is_own] = self.counts, others.counts
        starts = np.concatenate([self.starts, others.starts])
        return Parts(firsts, counts, starts, pa.concat_arrays([self.forms, others.forms]))


def split_on_spaces(texts: Sequence[str]) -> Tokens:
    """Return the tokens between ASCII spaces and tabs, exactly as they are."""
    return _cut(texts, pc.replace_substring(_as_arrow(texts), "\t", " "), _left_whole)


def cut_pieces(texts: Sequence[str], cut: Callable[[pa.Array], Parts]) -> Tokens:
    """Return tokens, calling `cut` once with all the distinct pieces.

    Whether a full stop is a token can depend on the next word, so that word joins its piece.
    """
    return _cut(texts, pc.replace_substring(_as_arrow(texts), ". ", ".\t"), cut)


def cut_final_marks(pieces: pa.Array, marks: str) -> Parts:
    """Cut pieces that are each a word, and then perhaps one of the marks."""
    words = pc.ascii_rtrim(pieces, marks)
    lengths = pc.utf8_length(words).to_numpy()
    counts = 1 + pc.utf8_length(pieces).to_numpy() - lengths
    endings = pc.utf8_slice_codeunits(pieces.filter(counts > 1), -1)
    firsts = offsets_of(counts)[:-1]
    order = np.argsort(np.concatenate([firsts, firsts[counts > 1] + 1]), kind="stable")
    starts = np.concatenate([np.zeros_like(lengths), lengths[counts > 1]])
    return Parts(firsts, counts, starts[order], pa.concat_arrays([words, endings]).take(order))


def _as_arrow(texts: Sequence[str]) -> pa.Array:
    # A lone surrogate becomes one question mark, which keeps the offsets right.
    return pa.array([text.encode(errors="replace") for text in texts], TEXT)


def _left_whole(pieces: pa.Array) -> Parts:
    counts = np.minimum(pc.utf8_length(pieces).to_numpy(), 1)
    forms = pieces.filter(counts > 0)
    return Parts(offsets_of(counts)[:-1], counts, np.zeros(len(forms), np.int64), forms)


def _cut(texts: Sequence[str], spaced: pa.Array, cut: Callable[[pa.Array], Parts]) -> Tokens:
    rows = pc.split_pattern(spaced, " ")
    encoded = rows.flatten().dictionary_encode()
    pieces, row_offsets = encoded.indices.to_numpy().astype(np.intp), rows.offsets.to_numpy()
    parts = cut(encoded.dictionary)
    words = parts.forms.dictionary_encode()

    counts = parts.counts[pieces]
    tokens = ranges(parts.firsts[pieces], counts)
    sentences = Ragged(words.indices.to_numpy()[tokens], offsets_of(counts)[row_offsets])
    piece_starts = offsets_of((pc.utf8_length(encoded.dictionary).to_numpy() + 1)[pieces])
    starts = np.repeat(piece_starts[:-1], counts) + parts.starts[tokens]
    starts -= np.repeat(piece_starts[row_offsets[:-1]], sentences.lengths)
    return Tokens.untagged(texts, sentences, starts, words.dictionary.to_pylist())

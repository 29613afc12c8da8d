"""Cuts sentences at spaces, and then each distinct *piece* between two spaces only once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from alignment.ragged import Array, Ragged, offsets_of, ranges
from xgrasp.text.tokens import Tokens


@dataclass(frozen=True)
class Parts:
    """The tokens of some pieces, end to end."""

    counts: Array
    """How many tokens each piece has."""
    starts: Array
    """Each token's offset in its piece."""
    forms: Sequence[str]


def split_on_spaces(texts: Sequence[str]) -> Tokens:
    """Return the tokens between ASCII spaces and tabs, exactly as they are."""
    spaced = pc.replace_substring(_as_arrow(texts), "\t", " ")
    return _cut(texts, spaced, lambda pieces: pc.not_equal(pieces, ""), _no_parts)


def cut_pieces(texts: Sequence[str], cut: Callable[[list[str]], Parts]) -> Tokens:
    """Return tokens, calling `cut` once with the distinct pieces that are not plain words.

    Whether a full stop is a token can depend on the next word, so that word joins its piece.
    """
    joined = pc.replace_substring(_as_arrow(texts), ". ", ".\t")
    return _cut(texts, joined, _is_plain, cut)


def _as_arrow(texts: Sequence[str]) -> pa.Array:
    # A lone surrogate becomes one question mark, which keeps the offsets right.
    return pa.array([text.encode(errors="replace") for text in texts], pa.large_string())


def _is_plain(pieces: pa.Array) -> pa.Array:
    has_two_words = pc.ends_with(pieces, "annot")
    return pc.and_not(pc.ascii_is_alnum(pieces), has_two_words)


def _no_parts(pieces: list[str]) -> Parts:
    return Parts(np.zeros(len(pieces), np.int64), np.zeros(0, np.int64), [])


def _cut(
    texts: Sequence[str],
    spaced: pa.Array,
    is_token: Callable[[pa.Array], pa.Array],
    cut: Callable[[list[str]], Parts],
) -> Tokens:
    rows = pc.split_pattern(spaced, " ")
    encoded = rows.flatten().dictionary_encode()
    distinct, row_offsets = encoded.dictionary, rows.offsets.to_numpy()
    pieces = encoded.indices.to_numpy().astype(np.intp)

    whole = is_token(distinct)
    parts = cut(distinct.filter(pc.invert(whole)).to_pylist())
    forms = pa.concat_arrays([distinct.filter(whole), pa.array(parts.forms, distinct.type)])
    words = forms.dictionary_encode()
    part_starts = np.concatenate([np.zeros(whole.true_count, np.int64), parts.starts])
    firsts, counts = _parts_of_pieces(whole.to_numpy(zero_copy_only=False), parts.counts)

    counts = counts[pieces]
    tokens = ranges(firsts[pieces], counts)
    sentences = Ragged(words.indices.to_numpy()[tokens], offsets_of(counts)[row_offsets])
    piece_starts = offsets_of((pc.utf8_length(distinct).to_numpy() + 1)[pieces])
    starts = np.repeat(piece_starts[:-1], counts) + part_starts[tokens]
    starts -= np.repeat(piece_starts[row_offsets[:-1]], sentences.lengths)
    return Tokens.untagged(texts, sentences, starts, words.dictionary.to_pylist())


def _parts_of_pieces(is_whole: Array, cut_counts: Array) -> tuple[Array, Array]:
    """Return each piece's first part and number of parts, when whole pieces are listed first."""
    firsts, counts = np.cumsum(is_whole) - 1, np.ones(len(is_whole), np.int64)
    firsts[~is_whole] = is_whole.sum() + offsets_of(cut_counts)[:-1]
    counts[~is_whole] = cut_counts
    return firsts, counts

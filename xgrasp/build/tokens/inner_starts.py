"""Finds the sentences that start inside a bitext's segments, which a match must not cross."""

from pathlib import Path

import numpy as np

from alignment.arrays.arrow import as_arrow
from alignment.arrays.blocks import runs
from alignment.arrays.ragged import Array
from xgrasp.build.runtime.stages import Build
from xgrasp.languages.tokens import Tokens
from xgrasp.store.folder import Folder
from xgrasp.store.tokens import BOUNDARY, TokenStore
from xgrasp.store.writing import ArrayWriter

_TOKENS_AT_ONCE = 500_000


def write_inner_starts(build: Build, folder: Path, language: str) -> None:
    """Add `inner_starts` to the token store in `folder`."""
    store = TokenStore(Folder(folder), language)
    with build.scratch() as scratch:
        # A worker maps every file of the store, so this one goes in only when it is whole.
        with ArrayWriter(scratch, "inner_starts", np.int64) as writer:
            tasks = [(store, run) for run in runs(store.sentence_offsets, _TOKENS_AT_ONCE)]
            for positions in build.map(_inner_starts, tasks):
                writer.append(positions)
        writer.path.rename(folder / writer.path.name)


def _inner_starts(store: TokenStore, segments: range) -> Array:
    first, stop = store.sentence_offsets[[segments.start, segments.stop]]
    positions = first + np.flatnonzero(store.words[first:stop] != BOUNDARY)
    texts = as_arrow(store.texts.rows.slice(segments.start, segments.stop)).to_pylist()
    sentences = store.sentences(segments.start, segments.stop)
    tokens = Tokens.untagged(texts, sentences, store.starts[positions], [])
    found: Array = positions[tokens.tokens_at(store.language.sentences.starts_in(texts))]
    store.folder.release()
    return found

"""Gives lemmas to the text of a format-1 model, in which only English had them."""

from pathlib import Path

import numpy as np
from msgspec.structs import replace

from alignment.arrays.blocks import runs
from alignment.arrays.ragged import Ragged
from xgrasp.build.runtime.stages import Build
from xgrasp.build.tokens.token_store import Shard, save_shard, write_token_store
from xgrasp.languages.tokens import Tokens
from xgrasp.settings import TextSettings
from xgrasp.store.folder import Folder
from xgrasp.store.tokens import BOUNDARY, TokenStore
from xgrasp.store.writing import save

_TOKENS_AT_ONCE = 500_000


def write_with_lemmas(build: Build, folder: Path, store: TokenStore, text: TextSettings) -> None:
    """Write a store anew. Its tokens keep their positions, so its links and tables still hold."""
    as_cut = replace(text, tokens="pretokenized")
    with build.scratch() as scratch:
        blocks = runs(store.sentence_offsets, _TOKENS_AT_ONCE)
        tasks = [(scratch / str(block.start), store, block, as_cut) for block in blocks]
        write_token_store(build, folder, list(build.map(_shard, tasks)), store.language.code)
    # Tables number the forms as the old store did, which also had those of pairs left out.
    used = np.append(BOUNDARY, np.flatnonzero(store.word_counts))
    for name in ("forms", "spellings"):
        ids = np.unique(store.folder[f"word_{name}"][used])[Folder(folder)[f"word_{name}"]]
        save(folder, **{f"word_{name}": ids})
    save(folder, forms=store.forms.rows, spellings=store.spellings.rows)


def _shard(folder: Path, store: TokenStore, block: range, settings: TextSettings) -> Shard:
    sentences = store.sentences(block.start, block.stop)
    positions = slice(*store.sentence_offsets[[block.start, block.stop]].tolist())
    words, numbers = np.unique(sentences.values, return_inverse=True)
    tokens = Tokens.untagged(
        store.texts.take(np.array(block)),
        Ragged(numbers.astype(np.int32), sentences.offsets),
        store.starts[positions][store.words[positions] != BOUNDARY],
        store.forms.take(store.word_forms[words]),
    )
    save_shard(folder, store.language.analysis.annotate(tokens, settings))
    store.folder.release()
    return Shard(folder, range(len(block)))

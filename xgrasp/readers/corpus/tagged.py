"""Sentences that were cut and annotated by someone else, as `Tokens`."""

from collections.abc import Iterable, Sequence

import numpy as np

from alignment.arrays.ragged import Array, Ragged
from xgrasp.errors import DataError
from xgrasp.languages.tokens import MAX_SENTENCE_CHARACTERS, Tokens
from xgrasp.readers.corpus.blocks import Block
from xgrasp.readers.corpus.documents import Starts

Word = tuple[str, str, int]
"""A form, a lemma and a tag's id. The last two are "" and 0 where the file does not tell."""


def tokens_of(
    texts: list[str],
    sentences: Ragged,
    starts: Array,
    words: Sequence[Word],
    arcs: Array | None = None,
) -> Tokens:
    """Return tokens that have no chunks."""
    forms, lemmas, tags = zip(*words, strict=True) if words else ((), (), ())
    chunks = np.zeros(len(starts), np.uint8)
    arcs = np.zeros(len(starts), np.uint16) if arcs is None else arcs
    return Tokens(
        texts,
        sentences,
        starts.astype(np.uint16),
        chunks,
        forms,
        lemmas,
        np.array(tags, np.uint8),
        arcs=arcs,
    )


def concatenated(parts: Iterable[tuple[Block, Tokens, Starts]]) -> tuple[Tokens, Starts]:
    """Put what was parsed from some blocks together, with each word numbered once."""
    numbers: dict[Word, int] = {}
    texts: list[str] = []
    documents: Starts = []
    sentences, starts, arcs = [], [], []
    for block, tokens, own_documents in parts:
        _check_lengths(block, tokens.texts)
        documents += [(len(texts), None)] * block.starts_file
        documents += [(len(texts) + sentence, start) for sentence, start in own_documents]
        texts += tokens.texts
        words = zip(tokens.forms, tokens.lemmas, tokens.tags.tolist(), strict=True)
        renumbered = np.array([numbers.setdefault(word, len(numbers)) for word in words], np.int32)
        sentences.append(Ragged(renumbered[tokens.sentences.values], tokens.sentences.offsets))
        starts.append(tokens.starts)
        assert tokens.arcs is not None
        arcs.append(tokens.arcs)
    whole = Ragged.concatenate(sentences), np.concatenate(starts)
    return tokens_of(texts, *whole, list(numbers), np.concatenate(arcs)), documents


def _check_lengths(block: Block, texts: Sequence[str]) -> None:
    longest = max(texts, key=len, default="")
    if len(longest) > MAX_SENTENCE_CHARACTERS:
        raise DataError(
            "sentence-too-long",
            "{file}: the sentence that starts {start!r} is longer than the limit of "
            "{limit:,} characters",
            file=block.file,
            start=longest[:40],
            limit=MAX_SENTENCE_CHARACTERS,
        )

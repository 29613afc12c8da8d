"""Sentences that came with their annotation, as `Tokens`."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from alignment.arrays.ragged import Ragged
from xgrasp.build.tokens.corpus.documents import DocumentStart
from xgrasp.errors import DataError
from xgrasp.languages.english.annotating import complete, reading_of
from xgrasp.languages.english.chunker import find_chunks
from xgrasp.languages.english.lemmatizer import lemmatize
from xgrasp.languages.english.tagset import TAG_IDS, TAGS
from xgrasp.languages.generic.normalizing import normalize
from xgrasp.languages.tokens import MAX_SENTENCE_CHARACTERS, Tokens
from xgrasp.readers.corpus.blocks import Block
from xgrasp.readers.corpus.bnc import bnc_block
from xgrasp.readers.corpus.conllu_blocks import conllu_block
from xgrasp.readers.corpus.tagged import TaggedBlock, Word


def tagged_tokens(blocks: Iterable[Block]) -> tuple[Tokens, list[DocumentStart]]:
    """Parse blocks of CoNLL-U or BNC XML."""
    numbers: dict[Word, int] = {}
    texts: list[str] = []
    sentences, starts, documents = [], [], []
    for block in blocks:
        tagged = _parse(block)
        if block.starts_file:
            documents.append(DocumentStart(len(texts), block.file))
        for sentence, name in tagged.documents:
            documents.append(DocumentStart(len(texts) + sentence, block.file, name))
        texts += tagged.texts
        renumbered = [numbers.setdefault(word, len(numbers)) for word in tagged.words]
        tokens = np.array(renumbered, np.int32)[tagged.sentences.values]
        sentences.append(Ragged(tokens, tagged.sentences.offsets))
        starts.append(tagged.starts.astype(np.uint16))
    return Tokens(
        texts,
        Ragged.concatenate(sentences),
        np.concatenate(starts),
        np.zeros(sum(map(len, starts)), np.uint8),
        [form for form, _, _ in numbers],
        [lemma for _, lemma, _ in numbers],
        np.array([TAG_IDS[tag] for _, _, tag in numbers], np.uint8),
    ), documents


def _parse(block: Block) -> TaggedBlock:
    tagged = bnc_block(block) if block.format == "bnc" else conllu_block(block)
    longest = max(tagged.texts, key=len, default="")
    if len(longest) > MAX_SENTENCE_CHARACTERS:
        raise DataError(
            f"{block.file}: the sentence that starts {longest[:40]!r} is longer "
            f"than the limit of {MAX_SENTENCE_CHARACTERS:,} characters"
        )
    return tagged


def completed(tokens: Tokens) -> Tokens:
    """Spell words as in raw text, keep their annotation, and add what it lacks."""
    # The empty form is the boundary's.
    forms = [normalize(form) or "_" for form in tokens.forms]
    lemmas = list(map(normalize, tokens.lemmas))
    if tokens.chunks.any() or not tokens.tags.all():
        return complete(replace(tokens, forms=forms, lemmas=lemmas))
    # The usual case needs no tagger, and is spared the work of preparing for one.
    for word in [word for word, lemma in enumerate(lemmas) if not lemma]:
        lemmas[word] = lemmatize(reading_of(forms[word]), TAGS[tokens.tags[word]])
    chunks = find_chunks(tokens.sentences, lemmas, tokens.tags)
    return replace(tokens, forms=forms, lemmas=lemmas, chunks=chunks)

"""Sentences that came with their annotation, as `Tokens`."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from alignment.ragged import Ragged, offsets_of
from xgrasp.build.corpus_documents import DocumentStart
from xgrasp.errors import DataError
from xgrasp.readers.documents import Block
from xgrasp.readers.tagged import Word, bnc_sentences, conllu_sentences
from xgrasp.text.english.annotating import complete, reading_of
from xgrasp.text.english.chunker import find_chunks
from xgrasp.text.english.lemmatizer import lemmatize
from xgrasp.text.normalizing import normalize
from xgrasp.text.tagset import TAG_IDS, TAGS
from xgrasp.text.tokens import MAX_SENTENCE_CHARACTERS, Tokens


def tagged_tokens(blocks: Iterable[Block]) -> tuple[Tokens, list[DocumentStart]]:
    """Parse blocks of CoNLL-U or BNC XML."""
    numbers: dict[Word, int] = {}
    texts: list[str] = []
    tokens, starts, lengths, documents = [], [], [], []
    for block in blocks:
        if block.starts_file:
            documents.append(DocumentStart(len(texts), block.file))
        for sentence in (bnc_sentences if block.format == "bnc" else conllu_sentences)(block):
            if len(sentence.text) > MAX_SENTENCE_CHARACTERS:
                raise DataError(
                    f"{block.file}: the sentence that starts {sentence.text[:40]!r} is longer "
                    f"than the limit of {MAX_SENTENCE_CHARACTERS:,} characters"
                )
            if sentence.new_document is not None:
                documents.append(DocumentStart(len(texts), block.file, sentence.new_document))
            texts.append(sentence.text)
            tokens += [numbers.setdefault(word, len(numbers)) for word in sentence.words]
            starts += sentence.starts
            lengths.append(len(sentence.words))
    return Tokens(
        texts,
        Ragged(np.array(tokens, np.int32), offsets_of(lengths)),
        np.array(starts, np.uint16),
        np.zeros(len(starts), np.uint8),
        [form for form, _, _ in numbers],
        [lemma for _, lemma, _ in numbers],
        np.array([TAG_IDS[tag] for _, _, tag in numbers], np.uint8),
    ), documents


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

"""The XML of the British National Corpus."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import count

import numpy as np
from lxml import etree

from alignment.arrays.ragged import Ragged, offsets_of
from xgrasp.errors import DataError
from xgrasp.languages.english.other_tagsets import penn_tag
from xgrasp.readers.corpus.blocks import Block
from xgrasp.readers.corpus.tagged import TaggedBlock
from xgrasp.readers.corpus.vertical import document_name

_SENTENCE = re.compile(r"<s(?:\s[^<>]*)?(?<!/)>")
_DOCUMENT = re.compile(r"<bncDoc\b[^<>]*>")


def bnc_block(block: Block) -> TaggedBlock:
    """Parse a block of whole sentences."""
    numbers = defaultdict[tuple[str, str, str], int](count().__next__)
    texts: list[str] = []
    tokens: list[int] = []
    starts, lengths, documents = [], [], []
    for document, sentence in _sentences(block):
        if document is not None:
            documents.append((len(texts), document))
        text, first, is_spaced = "", len(tokens), False
        for token in sentence.iter("w", "c"):
            written = token.text or ""
            if form := written.strip():
                if text and (is_spaced or written[0].isspace()):
                    text += " "
                starts.append(len(text))
                tokens.append(numbers[form, token.get("hw", ""), token.get("c5", "")])
                text, is_spaced = text + form, False
            is_spaced = is_spaced or written[-1:].isspace() or (token.tail or "").isspace()
        texts.append(text)
        lengths.append(len(tokens) - first)
    words = [(form, lemma, penn_tag(tag, "claws5", form)) for form, lemma, tag in numbers]
    sentences = Ragged(np.array(tokens, np.int32), offsets_of(lengths))
    return TaggedBlock(texts, sentences, np.array(starts, np.int64), words, documents)


def _sentences(block: Block) -> Iterator[tuple[str | None, etree._Element]]:
    """Yield each sentence, after the name of the document that it starts, if any.

    Each is parsed alone, so no entity can be declared for it.
    """
    *pieces, rest = block.text().split("</s>")
    line = block.line
    for piece in pieces:
        line += piece.count("\n")
        start = found.start() if (found := _SENTENCE.search(piece)) else len(piece)
        try:
            sentence = etree.fromstring(f"{piece[start:]}</s>")
        except etree.XMLSyntaxError as error:
            raise DataError(
                f"{block.file}, line {line}: a sentence is not well-formed XML ({error.msg})"
            ) from error
        document = _DOCUMENT.search(piece, 0, start)
        yield document_name(document[0]) if document else None, sentence
    if _SENTENCE.search(rest):
        raise DataError(f"{block.file} ends within a sentence; it may have been cut short")

"""The sentences of CoNLL-U and BNC XML, with their own tokens, lemmas and tags."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from lxml import etree

from xgrasp.errors import DataError
from xgrasp.readers.conllu import parse_conllu
from xgrasp.readers.documents import Block
from xgrasp.readers.tagsets import KNOWN_SHARE, find_tagset, penn_tag
from xgrasp.readers.vertical import document_name

_SAMPLED_SENTENCES = 100
_BNC_SENTENCE = re.compile(r"<s(?:\s[^<>]*)?(?<!/)>")
_BNC_DOCUMENT = re.compile(r"<bncDoc\b[^<>]*>")

Word = tuple[str, str, str]
"""A form, a lemma and a Penn tag. The last two are empty where the file does not tell."""


class TaggedSentence(NamedTuple):
    """A sentence that was cut and annotated by someone else."""

    text: str
    starts: list[int]
    words: list[Word]
    new_document: str | None
    """The name, which may be empty, of the document that starts here."""


def conllu_sentences(block: Block) -> Iterator[TaggedSentence]:
    """Yield a block's sentences, with XPOS if it is of a known tagset, and else UPOS."""
    sentences = list(parse_conllu(block.text().split("\n"), block.file, block.line))
    rows = (row for sentence in sentences[:_SAMPLED_SENTENCES] for row in sentence.rows)
    tagset, known = find_tagset(row.xpos for row in rows if row.xpos != "_")
    own_tagset = tagset if known >= KNOWN_SHARE else None
    for sentence in sentences:
        words = [_conllu_word(*row[1:6], own_tagset) for row in sentence.words]
        yield TaggedSentence(*sentence.located(), words, sentence.new_document)


def bnc_sentences(block: Block) -> Iterator[TaggedSentence]:
    """Yield a block's sentences. Each is parsed alone, so no entity can be declared for it."""
    *pieces, rest = block.text().split("</s>")
    line = block.line
    for piece in pieces:
        line += piece.count("\n")
        document, start = _BNC_DOCUMENT.search(piece), _BNC_SENTENCE.search(piece)
        try:
            element = etree.fromstring(f"{piece[start.start() :] if start else ''}</s>")
        except etree.XMLSyntaxError as error:
            raise DataError(
                f"{block.file}, line {line}: a sentence is not well-formed XML ({error.msg})"
            ) from error
        yield _bnc_sentence(element, document_name(document[0]) if document else None)
    if _BNC_SENTENCE.search(rest):
        raise DataError(f"{block.file} ends within a sentence; it may have been cut short")


@lru_cache(1 << 16)
def _conllu_word(
    form: str, lemma: str, upos: str, xpos: str, features: str, tagset: str | None
) -> Word:
    lemma, features = ("" if cell == "_" else cell for cell in (lemma, features))
    tag = tagset and penn_tag(xpos, tagset, form, lemma, features)
    return form, lemma, tag or penn_tag(upos, "universal", form, lemma, features)


def _bnc_sentence(element: etree._Element, new_document: str | None) -> TaggedSentence:
    text, starts, words = "", [], []
    for token in element.iter("w", "c"):
        written = token.text or ""
        if form := written.strip():
            text += " " * (written[0].isspace() and text[-1:] not in ("", " "))
            starts.append(len(text))
            words.append(_bnc_word(form, token.get("hw", ""), token.get("c5", "")))
            text += form
        if text[-1:] not in ("", " ") and (written[-1:].isspace() or (token.tail or "").isspace()):
            text += " "
    return TaggedSentence(text.rstrip(), starts, words, new_document)


@lru_cache(1 << 16)
def _bnc_word(form: str, lemma: str, tag: str) -> Word:
    return form, lemma, penn_tag(tag, "claws5", form)

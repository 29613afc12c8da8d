"""The XML of the British National Corpus."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import count

import numpy as np
from lxml import etree

from alignment.arrays.ragged import Ragged, offsets_of
from xgrasp.errors import DataError
from xgrasp.languages import Language
from xgrasp.languages.tokens import Tokens
from xgrasp.readers.cleaning.lines import clean
from xgrasp.readers.corpus.blocks import Block
from xgrasp.readers.corpus.documents import Start, Starts, name_among
from xgrasp.readers.corpus.tagged import tokens_of

_SENTENCE = re.compile(r"<s(?:\s[^<>]*)?(?<!/)>")
_DOCUMENT = re.compile(r"<bncDoc\b[^<>]*>")
# What the header says of a document.
_FIELDS = {
    "id": re.compile(r"<bncDoc\b[^<>]*\bid=[\"']([^\"']*)"),
    "title": re.compile(r"<title>([^<]*)"),
    "genre": re.compile(r"<classCode\b[^<>]*>([^<]*)"),
    "date": re.compile(r"<creation\b[^<>]*\bdate=[\"'](?!0000)([^\"']*)"),
    "type": re.compile(r"<[ws]text\b[^<>]*\btype=[\"']([^\"']*)"),
}


def bnc_tokens(block: Block, language: Language) -> tuple[Tokens, Starts]:
    """Parse a block of whole sentences."""
    numbers = defaultdict[tuple[str, str, str], int](count().__next__)
    texts: list[str] = []
    tokens: list[int] = []
    documents: Starts = []
    starts, lengths = [], []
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
    ids, convert = language.tagset.ids, language.other_tagsets.convert
    words = [(form, lemma, ids[convert(tag, "claws5", form)]) for form, lemma, tag in numbers]
    sentences = Ragged(np.array(tokens, np.int32), offsets_of(lengths))
    return tokens_of(texts, sentences, np.array(starts, np.int64), words), documents


def _sentences(block: Block) -> Iterator[tuple[Start | None, etree._Element]]:
    """Yield each sentence, after the start of the document that it opens, if any.

    Each is parsed alone, so no entity can be declared for it.
    """
    *pieces, rest = block.text().split("</s>")
    line = block.line
    for piece in pieces:
        start = found.start() if (found := _SENTENCE.search(piece)) else len(piece)
        document = None
        if opening := _DOCUMENT.search(piece, 0, start):
            fields = _header_fields(piece[opening.start() : start])
            own_line = line + piece.count("\n", 0, opening.start())
            document = Start(name_among(fields), own_line, fields=fields)
        line += piece.count("\n")
        try:
            yield document, etree.fromstring(f"{piece[start:]}</s>")
        except etree.XMLSyntaxError as error:
            raise DataError(
                "bad-xml-sentence",
                "{file}, line {line}: a sentence is not well-formed XML ({cause})",
                file=block.file,
                line=line,
                cause=error.msg,
            ) from error
    if _SENTENCE.search(rest):
        raise DataError(
            "ends-within-sentence",
            "{file} ends within a sentence; it may have been cut short",
            file=block.file,
        )


def _header_fields(header: str) -> dict[str, str]:
    found = {key: pattern.search(header) for key, pattern in _FIELDS.items()}
    fields = {key: " ".join(clean(value[1]).split()) for key, value in found.items() if value}
    fields["mode"] = "spoken" if "<stext" in header else "written"
    return {key: value for key, value in fields.items() if value}

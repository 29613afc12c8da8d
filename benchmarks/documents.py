"""How many sentences of a document come whole out of its PDF, judged by another edition of it.

    python benchmarks/documents.py en manual.pdf html/*.html

A sentence counts if the PDF gives one with the same letters and digits, links aside.
Sentences with code are not asked for. PDFium's own text, cleaned as `index` cleans any text, is
measured beside it.
"""

import re
import sys
import time
from pathlib import Path

import pypdfium2

from xgrasp.languages import get_language
from xgrasp.readers.cleaning.documents import clean_document
from xgrasp.readers.cleaning.lines import GAP
from xgrasp.readers.documents.reading import read_paragraphs
from xgrasp.readers.files.opening import single_file, unheard

SHORTEST = 40


def main(code, pdf, *editions):
    language = get_language(code)

    def sentences(path):
        paragraphs = read_paragraphs(single_file(Path(path)), language, unheard)
        return [text for each in paragraphs for text in language.sentences.split(each.text)]

    def plain_sentences(path):
        pages = (page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path))
        return language.sentences.split(clean_document("\f".join(pages), language))

    def key(sentence):
        return re.sub(r"\((?:https?|ftp)://[^()]*\)|[\W_]", "", sentence)

    wanted = {
        key(sentence)
        for path in editions
        for sentence in sentences(path)
        if language.size_of(sentence) >= SHORTEST and GAP not in sentence
        if sentence.endswith(language.spelling.full_stops)
    }
    for name, read in (("xgrasp", sentences), ("plain text", plain_sentences)):
        start = time.perf_counter()
        found = wanted.intersection(map(key, read(pdf)))
        seconds = time.perf_counter() - start
        print(f"{name}: {len(found) / len(wanted):.1%} of {len(wanted):,} in {seconds:.1f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])

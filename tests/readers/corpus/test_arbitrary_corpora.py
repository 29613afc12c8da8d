"""Arbitrary Unicode through every format: no traceback, and offsets that point at the text."""

import html
import json
import tempfile
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from corpus_building import indexed
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from xgrasp.errors import XgraspError
from xgrasp.readers.corpus.blocks import FORMATS

seeded = settings(
    max_examples=12, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
SYNTAX = [*'\t\t\n\n <>"{}[].', "<s>", "</s>", "<doc>", "<g/>", "\tNN", "1\t", "1-2\t", "# newdoc"]
SYNTAX += [
    '{"text":"',
    '"}',
    "<w>",
    "</w>",
    "&#0;",
    "&amp;",
    "\r",
    "the tea ",
    "\n1\ta\tb\tX\tNN\n",
]
soup = st.lists(st.sampled_from(SYNTAX) | st.text(max_size=4), max_size=40).map("".join)
visible = st.text(st.characters(categories=["L", "M", "N", "P", "S"]), min_size=1, max_size=5)
ENGLISH = ["the", "tea"] * 40
WRITERS = {
    "jsonl": lambda words: json.dumps({"text": " ".join(words)}),
    "conllu": lambda words: "".join(f"{n}\t{w}\t_\tX\n" for n, w in enumerate(words, 1)),
    "vertical": lambda words: "<s>\n{}</s>".format(
        "".join(f"{html.escape(word)}\tNN\n" for word in words)
    ),
    "bnc": lambda words: f"<s>{''.join(f'<w>{html.escape(word)} </w>' for word in words)}</s>",
}


def corpus_of(text, folder, format):
    path = Path(folder, "corpus")
    path.write_bytes(text.encode())
    return indexed(path, format=format, encoding="utf-8")


@pytest.mark.parametrize("format", [None, *FORMATS])
@seeded
@given(text=soup)
def test_anything_is_refused_in_words_or_stored_soundly(format, text):
    with tempfile.TemporaryDirectory() as folder, suppress(XgraspError):
        store = corpus_of(text, folder, format).store
        assert store.document_offsets[[0, -1]].tolist() == [0, store.sentence_count]
        assert (np.diff(store.document_offsets) > 0).all()
        assert (store.sentences().lengths > 0).all()
        assert (store.word_lemmas[1:] > 0).all()
        for sentence, text in enumerate(store.texts.tolist()):
            assert all(0 <= start <= end <= len(text) for start, end in store.spans(sentence))


@pytest.mark.parametrize("format", WRITERS)
@seeded
@given(words=st.lists(visible, max_size=8))
def test_tokens_point_at_what_was_written(format, words):
    with tempfile.TemporaryDirectory() as folder:
        corpus = corpus_of(WRITERS[format](ENGLISH + words), folder, format)
        written = [token for number in range(len(corpus.texts)) for token in corpus.written(number)]
        assert "".join(written) == "".join(ENGLISH + words)
        assert format == "jsonl" or written == ENGLISH + words

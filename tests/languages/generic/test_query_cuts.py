"""A query is cut as the text was, whoever cut that."""

import json
import lzma
from collections import defaultdict
from itertools import islice

import pytest
from sacremoses import MosesTokenizer

from xgrasp.languages import get_language
from xgrasp.languages.generic.query import MAX_CUTS

ENGLISH = get_language("en")


class Text:
    """Rows of tokens, searched by brute force."""

    def __init__(self, rows):
        self.rows = [[token.lower() for token in row] for row in rows]
        self.places = defaultdict(list)
        for number, row in enumerate(self.rows):
            for column, token in enumerate(row):
                self.places[token].append((number, column))

    def hits(self, tokens):
        tokens = [token.lower() for token in tokens]
        rarest = min(tokens, key=lambda token: len(self.places[token]))
        before = tokens.index(rarest)
        return [
            row
            for row, column in self.places[rarest]
            if self.rows[row][column - before :][: len(tokens)] == tokens
        ]

    def count(self, tokens):
        return len(self.places[tokens[0].lower()] if len(tokens) == 1 else self.hits(tokens))


def our_rows(language, texts):
    tokens = language.analysis.cut(texts)
    return [[tokens.forms[word] for word in tokens.sentences[row]] for row in range(len(texts))]


def lost_words(language, texts, rows):
    """Return the words between spaces that do not find a sentence that they come from."""
    text, homes = Text(rows), defaultdict(set)
    for number, sentence in enumerate(texts):
        for word in sentence.split():
            homes[word].add(number)
    return [
        word
        for word, numbers in homes.items()
        if numbers
        - {row for cut in language.query.cuts(word, text.count) for row in text.hits(cut)}
    ]


def column(path, number, lines):
    with lzma.open(path, "rt", encoding="utf-8") as file:
        return [line.rstrip("\n").split("\t")[number] for line in islice(file, lines)]


@pytest.mark.parametrize(
    ("typed", "stored", "expected"),
    [
        ("cannot", "can not | can not | cannot", "can not | cannot"),
        ("gonna", "gon na", "gon na"),
        ("gonna", "gonna", "gonna"),
        ("etc", "etc. | etc. | etc", "etc. | etc"),
        ("mr Lee", "Mr. Lee", "mr. Lee"),
        ("U.S", "U.S.", "U.S."),
        ("fig", "Fig. 1 | Fig. 2 | fig", "fig"),
        ("no", "No. 1", "no"),
        ("No.", "No . | No . | No. 1", "No . | No."),
        ("said.)", "said. )", "said. )"),
        ("don’t", "don &apos;t", "don &apos;t"),
        ("don't", "don’t", "don’t"),
        ('"(a)"', "`` -LRB- a -RRB- ''", "`` -LRB- a -RRB- ''"),
        ("well-known", "well - known | well - known | well-known", "well - known | well-known"),
        ("well-known", "well @-@ known", "well @-@ known"),
        ("well-liked", "well | liked", "well - liked"),
        ("C++", "C++", "C++"),
        ("http://a.org/b,", "http : / / a.org / b ,", "http : / / a.org / b ,"),
        ("ＡＩ", "ＡＩ", "ＡＩ"),
        ("into", "in to", "into"),
        ("isn't here", "nothing", "is n't here"),
    ],
)
def test_a_word_stands_for_each_way_that_it_is_stored(typed, stored, expected):
    text = Text(row.split() for row in stored.split("|"))
    assert ENGLISH.query.cuts(typed, text.count) == [cut.split() for cut in expected.split("|")]


def test_the_rest_of_a_phrase_chooses_among_cuts():
    text = Text(row.split() for row in ["No .", "No .", "No. 5"])
    assert ENGLISH.query.cut("No.", text.count) == ["No", "."]
    assert ENGLISH.query.cut("No. 5", text.count) == ["No.", "5"]


def test_other_languages_need_no_rules_of_their_own():
    french, text = get_language("fr"), Text([["l'", "homme", "M.", "Roy"]])
    assert french.query.cut("l’homme M Roy", text.count) == ["l'", "homme", "M.", "Roy"]


@pytest.mark.parametrize("typed", ["a.-'" * 250, "a-b " * 250, "-" * 24, "\u200b", ""])
def test_the_cuts_of_any_text_are_few(typed):
    assert 1 <= len(ENGLISH.query.cuts(typed, lambda tokens: 1)) <= MAX_CUTS


@pytest.mark.parametrize(
    ("code", "file", "side"),
    [("en", "news.en-de", 0), ("de", "news.en-de", 1), ("ko", "general.ko-en", 0)],
)
def test_each_word_of_raw_text_finds_its_sentence(shared_data, code, file, side):
    language, texts = get_language(code), column(shared_data / f"bitext/{file}.tsv.xz", side, 500)
    assert lost_words(language, texts, our_rows(language, texts)) == []


def test_each_word_finds_its_sentence_as_moses_cut_it(shared_data):
    texts, moses = column(shared_data / "bitext/news.en-de.tsv.xz", 0, 300), MosesTokenizer("en")
    rows = [moses.tokenize(text, aggressive_dash_splits=True) for text in texts]
    assert lost_words(ENGLISH, texts, rows) == []


def test_each_word_finds_its_sentence_as_a_treebank_cut_it(shared_data):
    with lzma.open(shared_data / "annotated/ewt-dev.conllu.xz", "rt", encoding="utf-8") as file:
        # A misspelling such as "alot" is cut as its annotator saw fit.
        blocks = [each for each in file.read().split("\n\n")[:500] if "Correct" not in each]
    lines = [[line.split("\t") for line in block.splitlines()] for block in blocks]
    texts = [block.partition("# text = ")[2].partition("\n")[0] for block in blocks]
    rows = [[cells[1] for cells in block if cells[0].isdigit()] for block in lines]
    assert len(rows) > 400
    assert lost_words(ENGLISH, texts, rows) == []


def test_without_a_store_english_is_cut_as_in_a_build(shared_data):
    with lzma.open(shared_data / "english/wikipedia.jsonl.xz", "rt", encoding="utf-8") as file:
        documents = [json.loads(line)["text"] for line in islice(file, 10)]
    texts = [each for document in documents for each in ENGLISH.sentences.split(document)][:1500]
    assert [ENGLISH.query.tokens(text) for text in texts] == our_rows(ENGLISH, texts)

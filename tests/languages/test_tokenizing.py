"""Cutting English and the other languages of sacremoses, and text that is already cut."""

import lzma
import random
import re
import unicodedata
from itertools import islice, pairwise

import pytest
from sacremoses import MosesTokenizer

from xgrasp.errors import UsageError
from xgrasp.languages import get_language
from xgrasp.languages.generic.normalizing import normalize
from xgrasp.settings import load_settings

CASES = [
    ("I don't, can't, won't and cannot.", "I do n't , ca n't , wo n't and can not ."),
    ("DON'T! It’s Tom’s; they’re the dogs'", "DO N'T ! It 's Tom 's ; they 're the dogs '"),
    ("do n't , it 's", "do n't , it 's"),
    ("“Go,” she said, ‘now.’", "\" Go , \" she said , ' now . '"),
    ("O'Brien came at 10:30, or five o'clock", "O'Brien came at 10:30 , or five o'clock"),
    ("Mr. J. Lee left the U.S. on Jan. 20, 1990.", "Mr. J. Lee left the U.S. on Jan. 20 , 1990 ."),
    ("She left. then he came.", "She left . then he came ."),
    ("See No. 5. No. So do I.", "See No. 5 . No . So do I ."),
    ("a well-known fact--or not—is it", "a well-known fact -- or not — is it"),
    ("$1,000.50 (3.5%) for R&D and/or <b>", "$ 1,000.50 ( 3.5 % ) for R&D and / or < b >"),
    ("http://a.org/b?c=1&d, me@a.org, a.com.", "http://a.org/b?c=1&d , me@a.org , a.com ."),
    ("It ended.Then… wait...", "It ended . Then ... wait ..."),
    ("ＡＢＣ１２３，ok", "ABC123 , ok"),
    ("cafe\u0301 of\u00adten ﬁrst \ufeffa\u200bb\0c", "café often first abc"),
    ("5\u00a0000\tkm\u3000long\n", "5 000 km long"),
    ("DOTMULTI a DOTDOTMULTI-b, XX | XX", "DOTMULTI a DOTDOTMULTI-b , XX | XX"),
    ("the 角色 word", "the 角 色 word"),
    (" \u200b ", ""),
    ("", ""),
]  # fmt: skip
HARD = [
    *" .,'’\"-:@&|XaInts0\t\n\0\u00a0\u0301\u200b…ﬁＡ中",
    "n't",
    "www.",
    "DOTMULTI",
    " XX ",
    "\ud800",
]


def rows_of(tokens):
    return [
        [tokens.forms[word] for word in tokens.sentences[row]] for row in range(len(tokens.texts))
    ]


def analyze(language, texts, tokens="raw"):
    settings = load_settings({"text": {"tokens": tokens}}).text
    return get_language(language).analysis.analyze(texts, settings)


def arbitrary_texts(seed):
    generator = random.Random(seed)

    def character():
        if generator.random() < 0.8:
            return generator.choice(HARD)
        return chr(generator.randrange(generator.choice([0x300, 0x3100, 0x10000, 0x110000])))

    return ["".join(character() for _ in range(generator.randrange(25))) for _ in range(1500)]


@pytest.mark.parametrize(("text", "expected"), CASES)
def test_corpus_and_query_are_cut_alike(text, expected):
    assert rows_of(get_language("en").analysis.cut([text])) == [expected.split()]
    assert get_language("en").query.tokens(text) == expected.split()


@pytest.mark.parametrize("language", ["en", "fr", "ko"])
def test_offsets_account_for_all_of_any_text(language):
    texts = arbitrary_texts(language)
    tokens = analyze(language, texts)
    for row, (text, forms) in enumerate(zip(texts, rows_of(tokens), strict=True)):
        text = text.replace("\ud800", "?").encode(errors="replace").decode()
        starts = tokens.starts[slice(*tokens.sentences.offsets[row : row + 2])].tolist()
        before, *written = [text[start:end] for start, end in pairwise([0, *starts, len(text)])]
        assert normalize(before) == ""
        assert [normalize(each) for each in written] == forms
        assert all(
            form.split() == [form] and unicodedata.is_normalized("NFC", form) for form in forms
        )


def test_a_query_of_any_text_loses_nothing():
    for text in arbitrary_texts("query"):
        assert unicodedata.normalize(
            "NFC", "".join(get_language("en").query.tokens(text))
        ) == normalize(text)


def test_a_sentence_is_cut_and_tagged_alike_in_any_batch():
    texts = arbitrary_texts(0)[:150] + [text for text, _ in CASES]
    together = analyze("en", texts)
    for row, text in enumerate(texts):
        alone = analyze("en", [text])
        assert rows_of(alone) == rows_of(together)[row : row + 1]
        assert list(alone.tags[alone.sentences[0]]) == list(together.tags[together.sentences[row]])


@pytest.mark.parametrize(("language", "column"), [("en", 0), ("de", 1)])
def test_pieces_give_what_sacremoses_gives_for_whole_sentences(shared_data, language, column):
    with lzma.open(shared_data / "bitext/news.en-de.tsv.xz", "rt", encoding="utf-8") as lines:
        texts = [line.rstrip("\n").split("\t")[column] for line in islice(lines, 2500)]
    # Leave out what we cut otherwise on purpose; in English that includes abbreviations.
    ours = r"[^\w ,.;?!()\"%$/-]|--|www|\.\.|[^\x00-\xff]"
    ours += r"|\.\W*\w|\b\w{1,4}\.|annot" if language == "en" else ""
    texts = [text for text in texts if not re.search(ours, text)]
    assert len(texts) > 500
    moses = MosesTokenizer(language)
    assert rows_of(get_language(language).analysis.cut(texts)) == [
        moses.tokenize(text, escape=False) for text in texts
    ]


@pytest.mark.parametrize(
    "unit", ["ab. cd. ", ".", ". ", "'", "DOT", "www.", "a@", "\u0316\u0301", "-"]
)
def test_long_repetitive_lines_keep_their_text(unit):
    text = unit * (60_000 // len(unit))
    assert "".join(rows_of(analyze("en", [text]))[0]) == text.replace(" ", "")


def test_other_languages_have_their_own_rules():
    assert rows_of(analyze("fr-CA", ["L’homme, M. Roy."])) == [
        ["L'", "homme", ",", "M.", "Roy", "."]
    ]
    assert rows_of(analyze("deu", ["Am 3. Mai bzw. heute."])) == [
        ["Am", "3.", "Mai", "bzw.", "heute", "."]
    ]


@pytest.mark.parametrize(
    ("language", "text", "tokens"),
    [
        ("da", "Jeg så ham, f.eks. i går.", "Jeg så ham , f.eks. i går ."),
        ("tr", "Çay içtim. Sen?", "Çay içtim . Sen ?"),
        ("uk", "Він їсть, так?", "Він їсть , так ?"),
    ],
)
def test_every_european_language_is_cut_from_raw_text(language, text, tokens):
    assert rows_of(analyze(language, [text])) == [tokens.split()]


def test_a_language_without_a_tokenizer_needs_tokens():
    with pytest.raises(UsageError, match="--pretokenized"):
        analyze("xx", ["a"])
    assert rows_of(analyze("xx", ["a b."], "pretokenized")) == [["a", "b."]]


@pytest.mark.parametrize("language", ["en", "zh", "fr"])
def test_given_tokens_stay_exactly_as_they_are(language):
    tokens = analyze(language, [" Ａ’s  a\u00a0b\t&amp; \u200b", "", "x."], "verbatim")
    assert rows_of(tokens) == [["Ａ’s", "a\u00a0b", "&amp;", "\u200b"], [], ["x."]]
    assert tokens.starts.tolist() == [1, 6, 10, 16, 0]


def test_given_chinese_tokens_have_folded_lemmas():
    assert analyze("zh_TW", ["打擊 犯罪"], "pretokenized").lemmas == ["打击", "犯罪"]


@pytest.mark.parametrize("tokens", ["raw", "pretokenized"])
def test_a_batch_may_be_empty(tokens):
    assert len(analyze("en", [], tokens).sentences) == 0

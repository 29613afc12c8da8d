import io
import lzma
import re
import unicodedata
import warnings
from itertools import islice

import numpy as np
import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from alignment.arrays.ragged import offsets_of
from xgrasp.languages import get_language
from xgrasp.languages.characters import code_points
from xgrasp.languages.chinese.cutting import cut_chinese
from xgrasp.languages.chinese.folding import fold
from xgrasp.languages.chinese.segmenting import dictionary_file, word_starts
from xgrasp.resources import shipped


def cut(text):
    tokens = cut_chinese([text])
    return " ".join(tokens.forms[word] for word in tokens.sentences[0])


@pytest.mark.parametrize(
    ("written", "other"),
    [
        ("扮演著角色", "扮演着角色"),
        ("顯著", "显著"),
        ("什麼", "什么"),
        ("這裡", "這裏"),
        ("頭髮", "头发"),
        ("瞭解", "了解"),
        ("回覆", "回复"),
        ("衞生", "衛生"),
        ("妳", "你"),
        ("\uf900", "豈"),
        ("ＡＢＣ１２，？\u3000", "abc12,? "),
    ],
)
def test_variants_fold_alike(written, other):
    assert fold(written) == fold(other)


def test_folding_keeps_everyday_simplified_text():
    assert fold("你为什么不喝茶。……") == "你为什么不喝茶。……"


def test_every_character_folds_to_one_that_stays():
    text = "".join(map(chr, range(0x32400)))
    folded = fold(text)
    assert len(folded) == len(text)
    assert fold(folded) == folded


@pytest.mark.parametrize(
    "spaced",
    [
        "扮演 着 重要 的 角色",
        "扮演 著 重要 的 角色",
        "严厉 打击 犯罪",
        "打擊 犯罪",
        "采取 措施 解决 问题",
        "立 遗嘱",
        "这 意味着 千方百计",
        "中华人民共和国",
        "这位 著名 科学家",
        "增长 3.5 % ， 达 1,000 个",
        "2019 ， 2020",
        "用 Wi-Fi 查 COVID-19 和 R&D 和 café",
        "他 说 …… 好 —— 走",
    ],
)
def test_cuts(spaced):
    assert cut(spaced.replace(" ", "")) == spaced


def test_width_is_folded_in_forms_and_script_only_in_lemmas():
    tokens = get_language("zh").analysis.complete(cut_chinese(["學ＡＩ，３．５"]))
    assert tokens.forms == ["學", "AI", "，", "3.5"]
    assert tokens.lemmas == ["学", "ai", ",", "3.5"]


def test_invisible_characters_make_no_tokens_and_break_no_words():
    tokens = cut_chinese(["\ufeff扮\u200b演\u3000角\xad色\x00茶", "", " \t"])
    assert [tokens.forms[word] for word in tokens.sentences[0]] == ["扮演", "角色", "茶"]
    assert tokens.starts.tolist() == [1, 5, 9]
    assert tokens.sentences.lengths.tolist() == [3, 0, 0]


def test_a_long_run_is_cut():
    assert cut_chinese(["的" * 60_000]).sentences.lengths.tolist() == [60_000]


def visible(text):
    return "".join(
        character
        for character in text
        if not character.isspace()
        and unicodedata.category(character) not in ("Cc", "Cf", "Cs")
        and "VARIATION SELECTOR" not in unicodedata.name(character, "")
    )


@seed(0)
@settings(max_examples=150, deadline=None, database=None)
@given(st.lists(st.text(st.characters() | st.sampled_from("扮演著角色a1.,-… \n\u200b\u0301Ａ"))))
def test_tokens_cover_their_text(texts):
    tokens = cut_chinese(texts)
    for row, text in enumerate(texts):
        starts = tokens.starts[slice(*tokens.sentences.offsets[row : row + 2])].tolist()
        pieces = [text[start:end] for start, end in zip([0, *starts], [*starts, None], strict=True)]
        lemmas = [fold(tokens.forms[word]) for word in tokens.sentences[row]]
        assert [fold(visible(piece)) for piece in pieces] == ["", *lemmas]
        assert all(lemmas)


@pytest.fixture(scope="module")
def jieba():
    """jieba itself, with its dictionary folded as the text is."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        from jieba import Tokenizer

    lines = fold(dictionary_file().read_text(encoding="utf-8")).splitlines()
    # Of words that fold alike, jieba keeps the last.
    lines.sort(key=lambda line: int(line.split()[1]))
    tokenizer = Tokenizer()
    tokenizer.FREQ, tokenizer.total = tokenizer.gen_pfdict(io.BytesIO("\n".join(lines).encode()))
    tokenizer.initialized = True
    return tokenizer


def assert_cut_as_by(jieba, text):
    runs = re.findall("[\u4e00-\u9fd5]+", fold(text))
    offsets = offsets_of([len(run) for run in runs])
    flags = word_starts(code_points("".join(runs)), offsets[:-1], offsets[1:], split=False)
    lengths = [len(word) for run in runs for word in jieba.cut(run, HMM=False)]
    assert len(lengths) > 1000
    assert np.flatnonzero(flags).tolist() == offsets_of(lengths)[:-1].tolist()


def test_the_sample_is_cut_as_jieba_cuts_it(jieba):
    assert_cut_as_by(jieba, (shipped("corpora") / "sample.zh-en.tsv").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", ["general", "taiwan-laws"])
def test_real_text_is_cut_as_jieba_cuts_it(jieba, shared_data, name):
    with lzma.open(shared_data / "bitext" / f"{name}.zh-en.tsv.xz", "rt", encoding="utf-8") as file:
        assert_cut_as_by(jieba, "".join(islice(file, 4000)))

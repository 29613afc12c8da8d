"""Dictionaries, slips and half sentences: what a query gets besides the bitext's translations."""

import pytest
from linked_bitexts import linked_model, numbered, texts

import xgrasp


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("长颈鹿", "giraffe"),
        ("溫度計", "thermometer"),
        ("显微镜", "microscope"),
        ("volcano", "火山"),
    ],
)
def test_the_sample_answers_an_ordinary_word_from_the_dictionary(sample_model, query, first):
    best = sample_model.translate_query(query).translations[0]
    assert (best.text, best.dictionaries, best.composed) == (first, ("CC-CEDICT",), False)


def test_the_entry_and_the_reading_are_given(sample_model):
    assert sample_model.translate_query("长颈鹿").entries[0].reading == "cháng jǐng lù"
    assert sample_model.translate_query("volcano").translations[0].reading == "huǒ shān"


def test_the_users_glossary_comes_first(tmp_path, write):
    glossary = write("terms.tsv", "医生\tmedical officer", "护士\tward sister")
    pairs = write("pairs.tsv", *(f"他是第{n}位医生。\tHe is doctor number {n}." for n in range(20)))
    model = xgrasp.align(pairs, tmp_path / "model", dictionary=glossary, jobs=1).model
    best = model.translate_query("医生").translations[0]
    assert (best.text, best.dictionaries) == ("medical officer", ("glossary",))
    assert texts(model.translate_query("ward sister")) == ["护士"]


@pytest.mark.parametrize(
    ("slip", "meant"),
    [
        ("解决问提", "解决问题"),
        ("下诃单", "下订单"),
        ("解块问题", "解决问题"),
        ("wenti", "问题"),
        ("wèntí", "问题"),
        ("wen4 ti2", "问题"),
        ("sovle problem", "solve problem"),
        ("达成协义", "达成协议"),
    ],
)
def test_a_slip_is_named_and_answered(sample_model, slip, meant):
    result = sample_model.translate_query(slip)
    assert (result.did_you_mean[0], result.corrected) == (meant, meant)
    assert texts(result) == texts(sample_model.translate_query(meant)) != []


@pytest.mark.parametrize("query", ["解决问题", "dessert", "长颈鹿"])
def test_a_real_word_is_no_slip(sample_model, query):
    assert sample_model.translate_query(query).did_you_mean == ()


def test_a_half_sentence_is_answered_by_its_longest_parts(sample_model):
    result = sample_model.translate_query("长颈鹿保持联系解决问题")
    assert [part.query for part in result.parts] == ["长颈鹿", "保持联系", "解决问题"]


def test_a_part_that_seldom_suits_a_short_query_is_left_out(sample_model):
    whole = sample_model.translate_query("被长颈鹿吓")
    assert "被" not in [part.query for part in whole.parts]
    assert "长颈鹿" in [part.query for part in whole.parts]


def test_pinyin_goes_before_a_like_english_word(tmp_path):
    pairs = [*numbered(30, "冲/1", "dash/1"), *numbered(4, "导师/1", "tutor/1")]
    model = linked_model(tmp_path, *pairs, no_dictionary=False)
    assert model.translate_query("daoshi").corrected == "导师"


def test_a_common_word_is_guessed_before_rare_ones_that_are_closer(tmp_path):
    rare = [(f"词/1 {n}", f"{word}/1") for n, word in enumerate(("desicin", "desicon", "desicio"))]
    common = numbered(30, "做/1 决定/2", "make/1 a decision/2")
    model = linked_model(tmp_path, *rare, ("词/1", "desiciot/1"), *common)
    assert model.translate_query("make a desicion").corrected == "make a decision"

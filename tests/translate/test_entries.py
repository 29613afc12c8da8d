"""What is one entry, how it is cited, and what is left out."""

import pytest
from linked_bitexts import linked_model, numbered, texts

PAIRS = [
    *numbered(14, "他/1 开/2 会议/3 。", "he/1 attends/2 a conference/3 ."),
    ("他/1 举行/2 会议/3 。", "They/1 will hold/2 conference/3 ."),
    *numbered(14, "他/1 需要/2 支持/3 。", "he/1 needs/2 support/3 ."),
    ("他/1 给予/2 大力/4 支持/3 。", "He/1 gave/2 a strong/4 support/3 ."),
    ("这/1 是/4 解决/2 问题/3 。", "This/1 is/4 the solution/2 to his problem/3 ."),
    *numbered(12, "他/1 找/2 工作/3 。", "he/1 is looking/2 for work/3 ."),
    ("他/1 找/2 工作/3 。", "He/1 looks/2 for work/3 ."),
    *numbered(6, "我们/1 面临/2 的 挑战/3 。", "the challenges/3 facing/2 us/1 ."),
    ("我们/1 面临/2 挑战/3 。", "We/1 face/2 challenges/3 ."),
    *numbered(3, "他/1 散布/2 谣言/3 。", "he/1 spreads/2 rumors/3 ."),
    *numbered(2, "她/1 散布/2 谣言/3 。", "she/1 spreads/2 rumours/3 ."),
    *numbered(3, "我们/1 确保/2 安全/3 。", "we/1 ensure/2 safety/3 ."),
    *numbered(3, "我们/1 确保/2 安全/3 运行/4 。", "we/1 ensure/2 safe/3 operation/4 ."),
    *numbered(4, "他/1 很/3 诚实/2 。", "he/1 is very/3 honest/2 ."),
    *numbered(4, "他/1 不/2 诚实/2 。", "he/1 is dishonest/2 ."),
    ("她/1 不/3 诚实/2 。", "She/1 is not/3 honest/2 ."),
    ("他们/1 火上浇油/2 。", "They/1 add fuel/2 to the fire/2 ."),
    ("我们/1 一石二鸟/2 。", "We/1 kill/2 two birds/2 with one/2 stone/2 ."),
    ("他/1 不/2 可靠/2 。", "He/1 is unreliable/2 ."),
    ("不/1 行/2 。", "Not/1 now/2 ."),
    ("她/1 很/3 可靠/2 。", "She/1 is very/3 reliable/2 ."),
    *numbered(4, "他/1 每/2 天/4 跑/3 。", "he/1 runs/3 every/2 day/4 ."),
    *numbered(3, "我/1 每天/2 跑/3 。", "I/1 run/3 everyday/2 ."),
    *numbered(8, "他/1 今年/2 来/3 。", "he/1 comes/3 this/2 year/2 ."),
    *numbered(30, "这/1 好/2 。", "this/1 is good/2 ."),
    *numbered(9, "这次/1 比赛/2 。", "the/1 match/2 ."),
    *numbered(7, "这次/1 赢/2 。", "win/2 this/1 time/1 ."),
    *numbered(4, "我们/1 备份/2 。", "we/1 back/2 up/2 ."),
    *numbered(3, "新/1 备份/2 。", "a new/1 backup/2 ."),
    *numbered(4, "新/1 医疗/2 。", "new/1 health/2 care/2 ."),
    *numbered(3, "旧/1 医疗/2 。", "old/1 healthcare/2 ."),
    *numbered(300, "好/1 。", "good/1 ."),
    *numbered(4, "製作/1 影片/2 。", "make/1 videos/2 ."),
    *numbered(45, "好/1 医生/2 。", "a good/1 doctor/2 ."),
    *numbered(3, "老/1 医生/2 。", "an old/1 physician/2 ."),
    *numbered(9, "我/1 加班/2 。", "I/1 work/2 overtime/2 ."),
    ("你/1 加班/2 。", "You/1 sleep less/2 ."),
]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return linked_model(tmp_path_factory.mktemp("entries"), *PAIRS)


def found_in_bitext(model, query):
    found = model.translate_query(query, min_confidence=0.4).translations
    return [(each.text, each.count) for each in found if each.count]


@pytest.mark.parametrize(
    ("query", "cited"),
    [
        ("找工作", "look for work"),
        ("面临挑战", "face challenges"),
        ("一石二鸟", "kill two birds with one stone"),
    ],
)
def test_the_accidents_of_a_sentence_are_not_cited(model, query, cited):
    assert texts(model.translate_query(query, min_confidence=0))[0] == cited


def test_each_form_of_a_pronoun_has_its_own_uses(tmp_path):
    subjects = numbered(7, "我/1 走/2 。", "I/1 leave/2 .")
    objects = numbered(3, "帮/1 我/2 。", "help/1 me/2 .")
    model = linked_model(tmp_path, *subjects, *objects, no_dictionary=False)
    assert dict(found_in_bitext(model, "我")) == {"I": 7, "me": 3}


def test_an_infinitive_is_no_second_entry(sample_model):
    found = texts(sample_model.translate_query("达成协议", min_confidence=0, top=20))
    assert found[0] == "reach an agreement"
    assert "to reach an agreement" not in found


def test_british_and_american_spellings_are_one_entry(model):
    (entry,) = model.translate_query("散布谣言").translations
    assert (entry.text, entry.count) == ("spread rumors", 5)
    assert [each.text for each in entry.variants] == ["spreads rumors", "spreads rumours"]


def test_the_translation_of_a_negated_word_is_not_the_words(model):
    assert found_in_bitext(model, "诚实") == [("honest", 5)]


def test_a_negation_in_the_next_sentence_is_not_the_words(model):
    assert found_in_bitext(model, "可靠") == [("reliable", 1)]


@pytest.mark.parametrize(
    ("query", "entries"),
    [
        ("备份", {"back up": 4, "backup": 3}),
        ("医疗", {"health care": 7}),
    ],
)
def test_only_a_compound_is_one_entry_with_its_closed_spelling(model, query, entries):
    assert dict(found_in_bitext(model, query)) == entries


def test_a_stray_link_beside_a_common_translation_is_no_entry(model):
    assert found_in_bitext(model, "加班") == [("work overtime", 9)]


def test_a_second_try_is_written_as_the_bitext_writes_it(model):
    assert model.translate_query("制作视频").second_try == "製作影片"


@pytest.mark.parametrize(("query", "first"), [("今年", "this year"), ("这次", "this time")])
def test_one_word_may_stand_for_a_determiner_and_a_noun(model, query, first):
    assert found_in_bitext(model, query)[0][0] == first

import pytest
from linked_bitexts import linked_model, numbered, texts

import xgrasp

PAIRS = [
    *numbered(12, "我们/1 学习/2 知识/3 。", "we/1 learn/2 knowledge/3 ."),
    *numbered(6, "他们/1 学到/2 技能/3 。", "they/1 acquire/2 skills/3 ."),
    *numbered(6, "我们/1 学到/2 教训/3 。", "we/1 learn/2 lessons/3 ."),
    *numbered(6, "我们/1 浇/2 花/3 。", "we/1 water/2 the flowers/3 ."),
    *numbered(12, "我们/1 承担/2 责任/3 。", "we/1 bear/2 liability/3 ."),
    *numbered(6, "他们/1 承担/2 责任/3 。", "they/1 bear/2 responsibility/3 ."),
    *numbered(6, "你/1 承担/2 责任/3 。", "you/1 assume/2 liability/3 ."),
    *numbered(9, "我/1 启动/2 电脑/3 。", "I/1 opened/2 the computer/3 ."),
    *numbered(2, "你/1 启动/2 电脑/3 。", "you/1 turned/2 on the computer/3 ."),
    *numbered(3, "我/1 启动/2 机器/3 。", "I/1 operated/2 the machine/3 ."),
    *numbered(12, "我/1 做/2 研究/3 。", "I/1 made/2 research/3 ."),
    *numbered(3, "他/1 做/2 研究/3 。", "he/1 will research/2/3 ."),
    *numbered(6, "他/1 做/2 调查/3 。", "he/1 conducted/2 a survey/3 ."),
    *numbered(3, "虽然/1 冷/2 ， 但是 晴/3", "although/1 we are cold/2 , it is sunny/3"),
    *numbered(3, "虽然/1 冷/2 ， 但是 晴/3", "although/1 nights are cold/2 , it is sunny/3"),
    *numbered(3, "虽然/1 冷/2 ， 但是/4 晴/3", "although/1 it is cold/2 , but/4 it is sunny/3"),
    *numbered(6, "要么 冷/2 ， 要么/4 晴/3", "it is cold/2 or/4 sunny/3"),
    *numbered(4, "要么/1 冷/2 ， 要么/4 热/3", "it is either/1 cold/2 or/4 hot/3"),
    ("他/1 丢/2 面子/3 。", "He/1 will lose/2 face/3 ."),
    ("他/1 洗/2 脸/3 。", "He/1 will wash/2 face/3 ."),
    *numbered(6, "他/1 开/2 了 。", "he/1 opened/2 ."),
    *numbered(4, "她/1 开/2 了 。", "she/1 drove/2 ."),
]
NATIVE = {
    "Students acquire knowledge at school": 30,
    "Children learn lessons at home": 30,
    "People buy flowers in spring": 3,
    "We bear responsibility for it": 30,
    "We assume liability for it": 30,
    "We operate the computer": 20,
    "We turn on the computer": 30,
    "They conduct research": 30,
    "They turn the light on": 30,
    "They open the door": 30,
    "People make cars": 30,
    "Although it was cold, we swam": 30,
    "It was cold but we swam": 30,
    "It was either cold or wet": 30,
    "They wash their face": 40,
    "They lose face": 5,
    "She can drive a car": 30,
    "He can open a door": 30,
}


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    folder = tmp_path_factory.mktemp("usage")
    before = linked_model(folder, *PAIRS)
    lines = [f"{text} in {1900 + n}.\n" for text, count in NATIVE.items() for n in range(count)]
    (folder / "native.txt").write_text("\n".join(lines))
    after = xgrasp.index_corpus(folder / "native.txt", before.path, vectors=False, jobs=1).model
    return before, after


def test_without_a_general_corpus_usage_is_not_checked(models):
    result = models[0].translate_query("學習知識")
    assert [(each.text, each.usage) for each in result.translations] == [
        ("learn knowledge", "unchecked")
    ]
    assert not result.usage_checked
    assert any("not checked" in note for note in result.notes)


def test_eval_reports_only_a_corpus_in_the_language_of_the_answers(models, write):
    into_english = write("zh.tsv", "學習知識\tacquire knowledge")
    into_chinese = write("en.tsv", "knowledge\t知識")
    assert models[1].evaluate_translations(into_english).general_corpus
    assert not models[1].evaluate_translations(into_chinese).general_corpus


def test_translationese_is_flagged_and_replaced(models):
    result = models[1].translate_query("學習知識")
    assert [
        (each.text, each.usage, each.general_count, each.composed) for each in result.translations
    ] == [
        ("acquire knowledge", "attested", 30, True),
        ("learn knowledge", "unattested", 0, False),
    ]
    assert result.translations[0].patterns.corpus == "general"
    assert texts(models[1].translate_query("學習知識", top=1)) == ["acquire knowledge"]


def test_a_pair_is_spared_if_its_verb_goes_with_a_like_noun(models):
    found = models[1].translate_query("承担责任", min_confidence=0).translations
    assert {each.lemmas: each.usage for each in found}["bear liability"] == "unknown"


def test_translationese_comes_last_as_a_warning(models):
    found = models[1].translate_query("启动电脑", min_confidence=0.5).translations
    usages = {each.text: each.usage for each in found}
    assert (usages["turn on the computer"], usages["open the computer"]) == (
        "attested",
        "unattested",
    )
    assert found[-1].text == "open the computer"


def test_a_bare_verb_does_not_go_before_a_rival(models):
    assert texts(models[1].translate_query("做研究"))[0] == "conduct research"


def test_a_doubled_conjunction_is_not_cited(models):
    assert texts(models[1].translate_query("虽然…但是")) == ["although"]


@pytest.mark.parametrize(("query", "cited"), [("丢面子", "lose face"), ("洗脸", "wash one's face")])
def test_a_wording_that_the_corpus_has_keeps_its_determiner(models, query, cited):
    assert texts(models[1].translate_query(query))[0] == cited


def test_a_phrase_that_the_corpus_merely_lacks_stands_and_falls_back(models):
    (best,) = models[1].translate_query("浇花").translations
    assert (best.text, best.usage) == ("water the flowers", "unknown")
    assert (best.patterns.corpus, best.patterns.hits) == ("bitext", 6)


def test_a_sentence_chooses_the_sense(models):
    assert texts(models[1].translate_query("开", context="I can ___ a door."))[0] == "open"
    assert texts(models[1].translate_query("开", context="I can ___ a car."))[0] == "drive"


def test_a_query_that_is_translationese_gets_the_warning(models):
    assert models[1].translate_query("learn knowledge").instead == ("acquire knowledge",)
    assert models[1].translate_query("learn a lesson").instead == ()


def test_a_typical_fault_gets_the_warning_though_the_bitext_lacks_it(models):
    assert models[1].translate_query("learn skills").instead == ()
    assert models[1].translate_query("study knowledge").instead == ("acquire knowledge",)


def test_no_verb_is_recommended_without_its_particle(models):
    assert models[1].translate_query("open the light").instead == ()

import math

import pytest
from linked_bitexts import linked_model, marked, numbered, texts
from scipy.stats import hypergeom

from xgrasp.errors import QueryError
from xgrasp.languages import get_language
from xgrasp.results import to_dict

PAIRS = [
    ("他/1 扮演/2 了 重要/3 的 角色/4 。", "He/1 played/2 an important/3 role/4 ."),
    ("她/1 扮演/2 著 關鍵/3 角色/4 。", "She/1 plays/2 a key/3 role/4 ."),
    ("我们/1 都/5 扮演/2 角色/4 。", "We/1 all/5 play/2 a role/4 ."),
    (
        "水/1 在/5 生活/6 中 扮演/2 重要/3 角色/4 。",
        "Water/1 plays/2 an important/3 role/4 in/5 life/6 .",
    ),
    (
        "钱/1 在/5 政治/6 中 扮演/2 主要/3 角色/4 。",
        "Money/1 plays/2 a major/3 role/4 in/5 politics/6 .",
    ),
    ("鸭子/1 在/2 河/3 中 游/4 。", "Ducks/1 swim/4 in/2 rivers/3 ."),
    ("我/1 爱/2 角色/3 扮演/4 游戏/5 。", "I/1 love/2 role/3 playing/4 games/5 ."),
    ("协议/1 达成/2 了 。", "An agreement/1 was reached/2 ."),
    ("他们/1 达成/2 协议/3 。", "They/1 reached/2 an agreement/3 ."),
    ("会上/1 签署/2 合同/3 。", "A contract/3 was signed/2 at the meeting/1 ."),
    ("他/1 遵守/2 承诺/3 。", "He/1 keeps/2 his promise/3 ."),
    ("我/1 遵守/2 了 承诺/3 。", "I/1 kept/2 my promise/3 ."),
    ("警方/1 打击/2 犯罪/3 。", "The police/1 cracked/2 down on crime/3 ."),
    ("她/1 申请/2 了 签证/3 。", "She/1 applied/2 for a visa/3 ."),
    ("我/1 的 书/2", "my/1 book/2"),
    ("茶/1", "the tea/1"),
    ("离开/1", "go/1 away , now"),
    ("我/1 喝/2 茶/3", "I/1 drink/2 tea/3"),
    ("我/1 喝/2 茶/3", "I/1 drink/2 tea/3 . The bus/3 is late ."),
    ("他/1 喝绿茶/2 。", "He/1 drinks/2 green/2 tea/2 ."),
    ("這/1 是/2 少數/3 組織/4 的 看法/5", "This/1 is/2 the view/5 of minority/3 groups/4"),
    ("我/1 喜欢/2 鱼/3", "I/1 like/2 fish/3"),
    ("研发/1 很/2 贵/3", "R&D/1 is very/2 costly/3"),
    ("这个/1 软件/2 很/3 好/4", "This/1 software/2 is very/3 good/4"),
    ("他们/1 保护/2 森林/3 。", "They/1 protect/2 forests/3 ."),
    ("我/1 珍惜/2 隐私/3 。", "I/1 value/2 privacy/3 ."),
    ("法律/1 维护/2 私密/3 。", "Laws/1 protect/2 privacy/3 ."),
    ("天/1 越来越/2 冷/3", "It/1 is more/2 and more cold/3"),
    ("已/1 取得/2 进展/3 。", "Progress/3 has/2 been made/2 ."),
    ("他/1 下/2 了 决心/3 。", "He/1 made/2 up/1 his mind/3 ."),
    *numbered(4, "他的/1 脚踏/2 车 。", "his/1 bicycle/2 ."),
    *numbered(5, "他/1 吃药/2 。", "he/1 takes medicine/2 ."),
    *numbered(5, "事实上/1 他/2 走/3 了 。", "in/1 fact/1 he/2 left/3 ."),
    *numbered(700, "天/1 下雨/2 。", "it/1 rains/2 ."),
]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return linked_model(tmp_path_factory.mktemp("linked"), *PAIRS)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("扮演角色", ["play a role"]),
        ("扮演…角色", ["play a role"]),
        ("扮演 * 角色", ["play a role"]),
        ("角色扮演", ["role playing"]),
        ("达成协议", ["reach an agreement"]),
        ("签署合同", ["sign a contract"]),
        ("遵守承诺", ["keep one's promise"]),
        ("打击犯罪", ["crack down on crime"]),
        ("申请签证", ["apply for a visa"]),
        ("我的书", ["my book"]),
        ("茶", ["tea"]),
        ("离开", ["go away"]),
        ("吃药", ["take medicine"]),
        ("事实上", ["in fact"]),
        ("取得进展", ["make progress"]),
        ("下决心", ["make up one's mind"]),
        ("脚踏车", ["bicycle"]),
        ("在 * 中", ["in"]),
        ("fish", ["鱼"]),
        ("R&D", ["研发"]),
        ("played a role", ["扮演角色"]),
        ("keep one's promise", ["遵守承诺"]),
    ],
)
def test_translations_are_in_citation_form(model, query, expected):
    assert texts(model.translate_query(query, script="Hans", min_confidence=0, top=1)) == expected


@pytest.mark.parametrize("query", ["扮 演 角色", "扮演著角色", "扮演角色。", "扮演\u200b角色"])
def test_spacing_and_particles_change_nothing(model, query):
    plain, other = (model.translate_query(each).translations[0] for each in ("扮演角色", query))
    assert (other.text, other.count) == (plain.text, plain.count)


def test_script_changes_nothing_and_examples_keep_their_own(model):
    simplified, traditional = (to_dict(model.translate_query(q)) for q in ("少数组织", "少數組織"))
    assert simplified | {"query": ""} == traditional | {"query": ""}
    example = simplified["translations"][0]["examples"][0]
    assert marked(example["source"], example["source_marks"]) == ["少數 組織"]


def test_uses_are_pooled_and_tested_by_fishers_test(model):
    result = model.translate_query("扮演角色")
    (best,) = result.translations
    assert (result.occurrences, best.count, best.probability) == (5, 5, 1.0)
    assert (best.lemmas, best.kind, best.significant) == ("play role", "skip", True)
    assert sum(variant.count for variant in best.variants) == 5
    # The sixth sentence with the two English words is that of the role playing games.
    expected = -math.log(hypergeom.sf(4, len(PAIRS), 5, 6))
    assert best.significance == pytest.approx(expected, abs=1e-3)
    assert "play DT JJ role" in [entry.pattern for entry in best.patterns.between]


def test_a_reordered_use_counts_but_another_phrase_does_not(model):
    assert model.translate_query("达成协议").translations[0].count == 2
    assert model.translate_query("角色扮演").occurrences == 1


def test_what_is_seen_once_is_weak(model):
    result = model.translate_query("申请签证", min_confidence=0)
    assert not result.translations[0].significant
    assert any("weak" in note for note in result.notes)


def test_frames_pair_the_coverb_with_the_preposition(model):
    frames = [(f.chinese, f.english, f.count) for f in model.translate_query("扮演角色").frames]
    assert ("在 … 中 扮演 … 角色", "play DT JJ role IN(in)", 2) in frames


def test_an_example_has_its_marks_tokens_and_links(model):
    (example,) = model.translate_query("fish").translations[0].examples
    assert (example.source, example.target) == ("我 喜欢 鱼", "I like fish")
    assert marked(example.source, example.source_marks) == ["鱼"]
    assert marked(example.target, example.target_marks) == ["fish"]
    assert marked(example.target, example.target_tokens) == ["I", "like", "fish"]
    assert example.links == ((0, 0), (1, 1), (2, 2))


def test_a_sample_is_declared_and_near_duplicates_are_not_quoted(model):
    result = model.translate_query("下雨", examples=3)
    assert (result.sampled, result.occurrences, result.translations[0].count) == (True, 700, 700)
    assert len(result.translations[0].examples) == 1
    assert result == model.translate_query("下雨", examples=3)


def test_an_absent_phrase_is_composed_and_its_parts_are_given(model):
    result = model.translate_query("保護隱私", min_confidence=0.1)
    (best,) = result.translations
    assert (best.text, best.composed, best.count) == ("protect privacy", True, 0)
    assert [(part.query, part.translations[0].text) for part in result.parts] == [
        ("保護", "protect"),
        ("隱私", "privacy"),
    ]


def test_a_composition_that_english_lacks_is_not_offered(model):
    result = model.translate_query("喜欢隐私")
    assert (texts(result), [part.query for part in result.parts]) == ([], ["喜欢", "隐私"])


@pytest.mark.parametrize(
    ("query", "wordings"),
    [
        ("軟體開發", ["软件开发"]),
        ("软件", ["軟體"]),
        ("安装软件", ["安裝軟體"]),
        ("安裝软体", ["安装软件"]),
        ("泡面", ["方便面"]),
        ("泡麵", ["方便面"]),
        ("下载…软体", ["下载…软件"]),
        ("茶", []),
        ("", []),
    ],
)
def test_regional_words_are_exchanged_in_either_script(query, wordings):
    assert get_language("zh").slips.regional_wordings(query) == wordings


def test_taiwan_vocabulary_is_a_labelled_second_try(model):
    result = model.translate_query("軟體")
    assert (result.second_try, texts(result)) == ("软件", ["software"])
    assert model.translate_query("軟件").second_try is None


@pytest.mark.parametrize(
    "query", ["", " ", "，", "*", "……", "鑫淼", "xyzzy", "\x00", "鑫" * 1000, "a " * 500]
)
def test_nothing_found_is_an_empty_list(model, query):
    assert [each for each in model.translate_query(query).translations if each.significant] == []


@pytest.mark.parametrize(
    ("query", "options", "message"),
    [
        ("茶" * 1001, {}, "longer than"),
        ("的*" * 9, {}, "more than 5 gaps"),
        ("茶", {"top": 0}, "top must be"),
        ("茶", {"language": "fr"}, "zh and en, not fr"),
        ("tea", {"context": "I like it."}, "cannot choose"),
    ],
)
def test_bad_requests_are_refused(model, query, options, message):
    with pytest.raises(QueryError, match=message):
        model.translate_query(query, **options)


@pytest.mark.parametrize(
    ("prefix", "expected"),
    [("事", "事实上"), ("事實", "事實上"), ("medi", "medicine"), ("take me", "take medicine")],
)
def test_a_prefix_is_completed_as_it_was_typed(model, prefix, expected):
    assert model.complete(prefix, script="Hans").completions[0].text == expected


def test_a_plural_owner_is_written_with_its_apostrophe():
    assert get_language("en").join(["shareholders", "'", "meeting"]) == "shareholders' meeting"


def test_chinese_may_be_the_target(tmp_path):
    swapped = [pair[::-1] for pair in PAIRS[:6]]
    model = linked_model(tmp_path, *swapped, src_lang="en", tgt_lang="zh")
    best = model.translate_query("扮演角色").translations[0]
    assert (best.text, best.count) == ("play a role", 5)
    assert "角色" in marked(best.examples[0].target, best.examples[0].target_marks)[-1]


def test_other_languages_are_queried_in_both_directions(tmp_path):
    pairs = [
        ("les/1 droits/2 de l' homme/3", "die/1 Menschenrechte/2/3"),
        ("la/1 maison/2", "das/1 Haus/2"),
        ("une/1 maison/2", "ein/1 Haus/2"),
    ]
    model = linked_model(tmp_path, *pairs, src_lang="fr", tgt_lang="de")
    found = model.translate_query("droits de l'homme", min_confidence=0)
    assert texts(found) == ["Menschenrechte"]
    result = model.translate_query("haus")
    assert (result.language, texts(result)) == ("de", ["maison"])
    assert result.translations[0].patterns is None
    assert any("no patterns" in note for note in result.notes)


def test_the_rest_of_a_token_keeps_its_own_translation(model):
    assert texts(model.translate_query("绿茶", min_confidence=0))[0] == "green tea"


@pytest.mark.parametrize(("query", "expected"), [("茶", "tea"), ("喝", "drink")])
def test_a_word_seen_only_inside_another_gets_its_own_part(tmp_path, query, expected):
    model = linked_model(tmp_path, *numbered(3, "我/1 喝茶/2 。", "I/1 drink/2 tea/2 ."))
    assert texts(model.translate_query(query, min_confidence=0))[0] == expected

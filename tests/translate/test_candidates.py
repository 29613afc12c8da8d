"""Which wordings are in the running, whatever the model then makes of them."""

import pytest
from linked_bitexts import linked_model, numbered

from xgrasp.translate.lookup import Lookup
from xgrasp.translate.project.locating import Locator

PAIRS = [
    *numbered(3, "他/1 解决/2 问题/3 。", "he/1 solves/2 the problem/3 ."),
    ("她/1 解决/2 问题/3 。", "She/1 solved a hard problem ."),
    ("你/1 解决/2 问题/3 。", "You/1 solve it with a problem ."),
    *numbered(3, "税收/1 高/2 。", "tax/1 is high/2 ."),
    *numbered(3, "政策/1 好/2 。", "the policy/1 is good/2 ."),
    ("新/1 税制/2 。", "A new/1 tax/2 policy/2 ."),
    *numbered(3, "森林/1 大/2 。", "the forest/1 is big/2 ."),
    ("法规/1 与/2 林业/3 。", "A policy/1 , and/2 a forest/3 ."),
    *numbered(6, "既/1 快/2 又/3 好/4 。", "both/1 fast/2 and/3 good/4 ."),
    *numbered(5, "既/1 冷/2 又/3 暗/4 。", "both/1 cold/2 and/3 dark/4 ."),
    *numbered(90, "猫/1 和/2 狗/3 。", "cats/1 and/2 dogs/3 ."),
    *numbered(3, "为/4 和平/1 铺平/2 了/5 道路/3 。", "it paved/2/5 the way/3 for/4 peace/1 ."),
    ("为/4 改革/1 铺平/2 一些/5 道路/3 。", "Some/5 paved/2 the way/3 for/4 reform/1 ."),
]


@pytest.fixture(scope="module")
def look_up(tmp_path_factory):
    translator = linked_model(tmp_path_factory.mktemp("candidates"), *PAIRS)._translator
    return lambda query: Lookup(translator.directions(query)[0], query, 4)


@pytest.fixture
def uses_of(look_up):
    return lambda query: {it.citation.text: len(it.uses.rows) for it in look_up(query).candidates}


def test_a_wording_is_located_without_links_but_not_across_a_preposition(look_up):
    lookup = look_up("解决问题")
    text = lookup.direction.text
    uses = Locator(text, lookup.windows).uses(text.read("solve the problem"))
    assert (len(lookup.found), uses.rows.tolist()) == (5, [0, 1, 2, 3])


def test_words_are_composed_only_where_text_has_them_as_one_phrase(uses_of):
    assert uses_of("税收政策") == {"tax policy": 0}
    assert uses_of("森林政策") == {}


def test_a_frame_keeps_a_linked_word_that_is_common_anyway(uses_of):
    assert uses_of("既…又")["both … and"] == 11


def test_a_chinese_frame_has_one_gap_for_its_object(uses_of):
    found = uses_of("pave the way for")
    assert found["为…铺平道路"] == 4
    assert max(text.count("…") for text in found) == 1

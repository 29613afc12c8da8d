"""Chinese tags, relations and queries."""

import shutil

import pytest

import xgrasp
from xgrasp.errors import ModelError, QueryError
from xgrasp.languages import get_language, without_tags

CHINESE = get_language("zh")
SENTENCES = """
    他承担了重要的责任。 我们必须承担责任。 政府應該承擔這個責任。 他把问题解决了。
    问题被他们解决了。 这是一项重要的研究。 他们进行了三项研究。 公司对产品负责。
    我们对客户负责。 他们认真地学习。 我认真地学习。 我给他打电话。
    她在打电话。 他打了一个电话。 电话坏了。 我打他。
    我喜欢这本书。 他买了一本书。 这本书很好。 我买了20本杂志。
    他们完成了20项任务。 他收到了电子邮件。 我收到了他的电子邮件。 他很著名。
    头发很长。 他的书很贵。
"""
TEXT = SENTENCES.split()


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("chinese")
    (folder / "text.txt").write_text("\n\n".join(TEXT), encoding="utf-8")
    return xgrasp.index_corpus(folder / "text.txt", folder / "model", lang="zh", jobs=1).model


@pytest.mark.parametrize(
    ("word", "relation", "phrase", "count"),
    [
        ("责任", "verb-object", "承担 责任", 3),
        ("責任", "verb-object", "承擔 責任", 3),
        ("问题", "verb-object", "解决 问题", 2),
        ("电话", "verb-object", "打 电话", 3),
        ("研究", "measure-noun", "一项 研究", 2),
        ("书", "measure-noun", "一本 书", 3),
        ("负责", "coverb-verb", "对 … 负责", 2),
        ("学习", "adverb-verb", "认真 学习", 2),
        ("电子 邮件", "verb-object", "收到 电子邮件", 2),
    ],
)
def test_relations(model, word, relation, phrase, count):
    found = model.collocations(word, relation=relation).collocations
    assert [(each.phrase, each.count) for each in found] == [(phrase, count)]


def test_a_sketch_refuses_only_what_it_must(model):
    assert model.collocations("话题").collocations == ()
    with pytest.raises(QueryError, match="more than one word"):
        model.collocations("承担责任")
    with pytest.raises(QueryError, match="no relation phrasal-verb"):
        model.collocations("打", relation="phrasal-verb")


@pytest.mark.parametrize("query", ["承担责任", "承担 责任", "承 擔 責任", "承担…责任"])
def test_script_and_spaces_change_no_count(model, query):
    assert model.patterns(query).hits == 3


@pytest.mark.parametrize("query", ["打电话", "打 電話"])
def test_a_verb_and_its_object_are_found_joined_and_apart(model, query):
    found = model.patterns(query)
    assert {each.distance: each.count for each in found.distances} == {0: 2, 3: 1}


def test_words_are_shown_in_the_readers_script_and_examples_as_written(model):
    def phrases(pattern, **options):
        return [each.text for each in model.search(pattern, **options).phrases]

    assert phrases("承担n.") == ["承担 责任"]
    assert phrases("承擔 n.") == ["承擔 責任"]
    assert phrases("头发 很 _", lang="zh-TW") == ["頭髮 很 長"]
    assert phrases("他 很 _") == ["他 很 著名"]
    example = model.collocations("問題", relation="verb-object").collocations[0].example
    assert example.text in TEXT


@pytest.mark.parametrize(
    ("text", "script"),
    [
        ("學習", "Hant"),
        ("学习", "Hans"),
        ("机", "Hans"),
        ("作用", None),
        ("著名", None),
        ("皇后", None),
    ],
)
def test_scripts(text, script):
    assert CHINESE.spelling.script_of(text) == script


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("提出/提起 问题", "提出/提起 问题"),
        ("~重要 问 题", "~重要 问题"),
        ("P(对) _ 负 责", "P(对) _ 负责"),
        ("一m.书", "一 m. 书"),
        ("T恤 很好", "T恤 很好"),
    ],
)
def test_respacing_keeps_a_searchs_items(typed, read):
    assert CHINESE.spelling.respaced(typed) == read


def test_the_thesaurus_reads_chinese(sample_model):
    assert sample_model.synonym("角色", ["咖啡", "作用", "水"]).answer == "作用"
    assert "決策" in [each.word for each in sample_model.similar("决定", lang="zh-Hant").similar]
    assert sample_model.hits("扮演 NEAR 角色").hits > 30


def test_upgrading_gives_untagged_text_what_a_new_build_has(write, tmp_path, monkeypatch, model):
    with monkeypatch.context() as patch:
        patch.setitem(vars(CHINESE), "tagset", without_tags(CHINESE).tagset)
        text = write("text.txt", "\n\n".join(TEXT))
        xgrasp.index_corpus(text, tmp_path / "old", lang="zh", jobs=1)
    old = xgrasp.open(shutil.copytree(tmp_path / "old", tmp_path / "kept"))
    assert old.search("承担 责任").hits == 1
    for ask in (old.collocations, old.patterns, old.similar, lambda word: old.search(f"v. {word}")):
        with pytest.raises(ModelError, match="xgrasp upgrade"):
            ask("责任")
    xgrasp.upgrade(tmp_path / "old", jobs=1)
    upgraded = xgrasp.open(tmp_path / "old")
    assert upgraded.collocations("电话") == model.collocations("电话")
    assert upgraded.patterns("承担责任") == model.patterns("承担责任")

"""The fitted model, the paper's way without it, and the counts of a part."""

from pathlib import Path

import numpy as np
import pytest
from linked_bitexts import linked_model, numbered, texts

import xgrasp
from xgrasp.errors import QueryError
from xgrasp.store.phrases import PhraseTable
from xgrasp.translate.rank.model import fitted_weights, listed

DEVELOPMENT = Path(__file__).parents[2] / "benchmarks" / "data" / "translation-dev.tsv"
PART = [
    *numbered(6, "他/1 扮演/2 重要/3 角色/4 。", "he/1 plays/2 an important/3 role/4 ."),
    *numbered(3, "她/1 扮演/2 角色/4 。", "she/1 plays/2 a role/4 ."),
    *numbered(8, "我/1 打开/2 灯/3 。", "I/1 turn/2 on/2 the light/3 ."),
    *numbered(12, "我/1 关/2 灯/3 。", "I/1 turn/2 off/2 the light/3 ."),
]
REST = [
    *numbered(40, "你/1 扮演/2 角色/4 。", "you/1 play/2 a part/4 ."),
    *numbered(7, "你/1 发挥/2 作用/4 。", "you/1 play/2 a role/4 ."),
]


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    linked_model(folder, *PART)
    return linked_model(folder, *REST, name="rest", add=True)


@pytest.fixture(scope="module")
def part(tmp_path_factory):
    return linked_model(tmp_path_factory.mktemp("part"), *PART)


def test_the_trees_are_walked_as_one_would_by_hand():
    trees, draw = fitted_weights().scores, np.random.default_rng(0)
    features = {name: draw.normal(0.5, 2, 4).astype(np.float32) for name in trees.names}
    expected = np.zeros(4)
    count = len(trees.columns) // (2**trees.depth - 1)
    rows = (each.reshape(count, -1) for each in trees.arrays)
    for columns, thresholds, leaves in zip(*rows, strict=True):
        for candidate in range(4):
            node = 0
            while node < len(columns):
                value = features[trees.names[columns[node]]][candidate]
                node = 2 * node + (2 if value > thresholds[node] else 1)
            expected[candidate] += leaves[node - len(columns)]
    assert trees.sums(features) == pytest.approx(expected)


def test_the_weights_keep_their_score_on_the_sample(sample_model):
    scores = sample_model.evaluate_translations(DEVELOPMENT)
    assert scores.first_right > 0.3
    assert scores.first_right / scores.answered > 0.7


def test_a_lower_confidence_only_lengthens_the_list(sample_model):
    usual = sample_model.translate_query("问题").translations
    longer = sample_model.translate_query("问题", min_confidence=0.05, top=20).translations
    assert longer[0].text == usual[0].text
    assert {each.text for each in usual} < {each.text for each in longer}
    confidences = [each.confidence for each in longer]
    assert confidences == sorted(confidences, reverse=True)
    assert confidences[-1] >= 0.05


def test_a_usual_second_wording_needs_less_confidence_than_a_rare_one():
    features = {
        "confidence": np.array([0.98, 0.95, 0.8, 0.75, 0.3]),
        "share": np.log([0.4, 0.01, 0.01, 0.25, 0.3]),
        "unattested": np.zeros(5),
    }
    assert listed(features, fitted_weights()) == [0, 1, 3]
    assert listed(features, fitted_weights(), 0.5) == [0, 1, 2, 3]


def test_a_note_says_when_likely_translations_are_left_out(sample_model):
    seen = set()
    for query in ("问题", "打", "重要", "开始", "猫", "扮演角色", "长颈鹿"):
        usual = sample_model.translate_query(query, top=20, patterns=False)
        longer = sample_model.translate_query(query, top=20, patterns=False, min_confidence=0.6)
        has_more = len(longer.translations) > len(usual.translations)
        assert any("--min-confidence 0.6" in note for note in usual.notes) == has_more
        assert not any("--min-confidence" in note for note in longer.notes)
        seen.add(has_more)
    assert seen == {True, False}


def test_a_wording_is_sighted_across_one_article_from_its_rarest_word(part):
    text = part._translator.directions("灯")[0].text
    for lemmas, total in {"turn on light": 8, "play role": 3, "i turn off": 12}.items():
        assert text.sightings(tuple(lemmas.split())).total == total
    assert text.sightings(("turn", "light")).total == 0
    (wording,) = text.wordings(("turn", "on", "light"))
    assert text.written(wording) == "turn on the light"


def test_a_repeated_word_has_the_dictionarys_frame(sample_model):
    dictionaries = sample_model._translator.directions("越")[0].dictionaries
    assert [each.text for each in dictionaries.translations("越…越")] == ["the more … the more"]
    assert dictionaries.translations("就…表决") == []


def test_a_participle_after_an_adverb_keeps_its_ending(tmp_path):
    pairs = numbered(4, "这/1 做/3 得 好/2 。", "this/1 is well/2 done/3 .")
    pairs += numbered(4, "工作/1 做/3 得 好/2 。", "work/1 was well/2 done/3 .")
    model = linked_model(
        tmp_path, *pairs, *numbered(3, "我/1 可以/2 做/3 。", "I/1 may/2 as well do/3 it .")
    )
    assert "well done" in texts(model.translate_query("做得好", min_confidence=0))


@pytest.mark.parametrize("query", ["扮演角色", "play a role", "灯"])
def test_a_part_is_counted_as_a_model_of_that_part(whole, part, query):
    def counts(result):
        return result.occurrences, [
            (each.text, each.count, each.probability, each.significance, each.variants)
            for each in result.translations
        ]

    alone = part.translate_query(query)
    assert alone.translations
    assert counts(whole.translate_query(query, where="input=pairs.tsv")) == counts(alone)


def test_patterns_are_those_of_the_very_wording(whole):
    best = whole.translate_query("打开灯").translations[0]
    assert (best.text, best.patterns.hits) == ("turn on the light", 8)


def test_the_papers_way_gives_rows_of_the_tables_by_significance(whole):
    paper, table = xgrasp.open(whole.path, config="paper"), PhraseTable(whole._snapshot.bitext)
    found = paper.translate_query("扮演角色", top=20).translations
    scores = [each.significance for each in found]
    assert scores == sorted(scores, reverse=True)
    rows = zip(table.sentence_counts[:, 0], table.significance(slice(None)).round(3), strict=True)
    (row,) = [each for each in found if each.text == "play a part"]
    assert (row.count, row.significance) in list(rows)
    assert texts(paper.translate_query("扮演灯")) == []
    with pytest.raises(QueryError, match="whole bitext"):
        paper.translate_query("灯", where="input=pairs.tsv")

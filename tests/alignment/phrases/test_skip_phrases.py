from functools import cache

import phrase_definitions as defined
import pytest
from phrase_definitions import build, lines_of, random_bitext, rows_of

import xgrasp
from xgrasp.errors import ModelError


def skip_rows(model):
    rows = rows_of(model.export_phrase_table, skip_phrases=True)
    return [row for row in rows if row["kind"] == "skip"]


@pytest.mark.parametrize(
    ("seed", "limit", "piece", "words"),
    [(0, 7, 2, "abcde,"), (1, 3, 2, "abc"), (2, 5, 1, "ab,"), (3, 9, 3, "abcd"), (4, 7, 2, "a")],
)
def test_skip_phrases_equal_their_definition(tmp_path, seed, limit, piece, words):
    bitext = random_bitext(seed, 30, words, 10)
    counts = defined.skip_counts(bitext, limit, piece)
    totals = defined.totals(counts, 0), defined.totals(counts, 1)
    having = cache(lambda side, key: defined.sentences_with([p[side] for p in bitext], key, limit))
    expected = {}
    for (pieces, target), count in counts.items():
        sets = having(0, pieces), having(1, tuple((word,) for word in target))
        sentences = len(sets[0] & sets[1]), *map(len, sets)
        expected[pieces, target] = (count, totals[0][pieces], totals[1][target], *sentences)

    model = build(
        tmp_path, bitext, skip_phrases=True, max_phrase_length=limit, max_skip_piece=piece
    )
    columns = "count source_count target_count pair_sentences source_sentences target_sentences"
    found = {
        (
            tuple(tuple(piece.split()) for piece in row["source"].split("…")),
            tuple(row["target"].replace("…", "").split()),
        ): tuple(map(row.get, columns.split()))
        for row in skip_rows(model)
    }
    assert expected
    assert found == expected
    assert model.info().skip_pairs == len(expected)


@pytest.mark.parametrize("limit", [1, 2])
def test_a_limit_with_no_room_for_a_gap(tmp_path, limit):
    model = build(tmp_path, random_bitext(0), skip_phrases=True, max_phrase_length=limit)
    assert skip_rows(model) == []


def test_rare_pairs_pass_the_test_once_pooled_by_lemma(tmp_path):
    uses = [
        ("扮演 重要 角色", "she plays an important role", {(0, 1), (1, 3), (2, 4)}),
        ("扮演 关键 角色", "he played a crucial role", {(0, 1), (1, 3), (2, 4)}),
        ("扮演 不同 角色", "they are playing different roles", {(0, 2), (1, 3), (2, 4)}),
    ]
    bitext = [(source.split(), target.split(), links) for source, target, links in uses]
    bitext += [([f"字{number}"], [f"word{number}"], {(0, 0)}) for number in range(20)]
    model = build(tmp_path, bitext, languages=("zh", "en"), skip_phrases=True, prune="a+e")
    (row,) = skip_rows(model)
    assert (row["source"], row["target"], row["count"]) == ("扮演 … 角色", "play … role", 3)
    assert (row["alignment"], row["pair_sentences"]) == ("0-0 2-2", 3)
    lines = lines_of(model.export_phrase_table, skip_phrases=True)
    assert (
        "扮演 [X] 角色 ||| play [X] role ||| 1 1 1 0.222222 ||| 0-0 2-2 ||| 3 3 3 ||| |||" in lines
    )
    assert not any(
        "角色 |||" in line and "扮演" in line for line in lines_of(model.export_phrase_table)
    )


def test_a_chinese_target_keeps_its_script(tmp_path):
    (tmp_path / "pairs.tsv").write_text("study new law\t學習新法律\n", encoding="utf-8")
    (tmp_path / "links").write_text("0-0 1-1 2-2\n")
    options = {"src_lang": "en", "tgt_lang": "zh", "prune": "none", "links": tmp_path / "links"}
    model = xgrasp.align(tmp_path / "pairs.tsv", tmp_path / "model", **options).model
    assert [row["target"] for row in skip_rows(model)] == ["學習 … 法律"]


def test_a_model_without_skip_phrases_says_so(tmp_path):
    with pytest.raises(ModelError, match="built without skip-phrases"):
        skip_rows(build(tmp_path, random_bitext(0, 3)))

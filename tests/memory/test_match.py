import random

import pytest
from rapidfuzz.distance import Levenshtein

import xgrasp
from xgrasp.index.nearest.memory import units_of


def marked(text, marks):
    return [text[start:end] for start, end in marks]


def test_differences_are_marked_on_both_sides(memory):
    query = "She demanded restitution."
    best = memory.match(query).matches[0]
    assert (best.similarity, best.origin["line"]) == (0.75, 4)
    assert marked(query, best.query_marks) == ["demanded"]
    assert marked(best.target, best.target_marks) == ["got"]
    assert marked(best.source, best.source_marks) == ["得到"]


@pytest.mark.parametrize(
    ("query", "similarity"),
    [("她 得到 損害 賠償 。", 1), ("她得到损害赔偿。", 0.99), ("她得了損害賠償。", 0.875)],
)
def test_only_the_same_text_is_a_full_match(memory, query, similarity):
    assert memory.match(query).matches[0].similarity == similarity


@pytest.mark.parametrize(
    "sentences", [["他請求損害賠償。", "鲸鱼唱歌。"], ["He claimed damages.", "Whales sing!"]]
)
def test_each_sentence_of_a_file_is_matched(memory, write, sentences):
    found = list(memory.match_file(write("new.md", " ".join(sentences)), min_similarity=0.9))
    assert [each.query for each in found] == sentences
    assert [bool(each.matches) for each in found] == [True, False]


def test_a_sentence_with_no_match_keeps_its_row(memory, run, write, tmp_path):
    write("new.txt", "She got restitution. Whales sing!")
    done = run("match", "new.txt", "--top", 1, "--save", "out.csv", "-m", memory.path)
    assert "1 of 2 sentences have a match" in done.stderr
    _, first, second = (tmp_path / "out.csv").read_text("utf-8").splitlines()
    assert first.startswith("She got restitution.,她 得到")
    assert second == "Whales sing!,,,,"


def test_a_part_and_no_match(memory):
    found = memory.match("He claimed damages .", where="law=Labour", top=2).matches
    assert [each.origin["line"] for each in found] == [9, 3]
    assert memory.match("Whales sing").matches == memory.match("").matches == ()


@pytest.mark.parametrize("side", [0, 1])
def test_the_best_match_is_that_of_a_full_search(sample_model, side):
    store, draw = sample_model._snapshot.bitext.sides[side].tokens, random.Random(side)
    stored = [units_of(store.language, text) for text in store.texts.tolist()]
    for units in draw.sample([each for each in stored if len(each) > 6], 25):
        changed = [*units[:2], draw.choice(draw.choice(stored)), *units[4:]]
        query = store.language.join(changed)
        asked = units_of(store.language, query)
        best = max(Levenshtein.normalized_similarity(asked, each) for each in stored)
        found = sample_model.match(query, lang=store.language.code).matches[0]
        assert found.similarity == pytest.approx(min(best, 0.99), abs=1e-4)


def test_the_command(memory, run):
    shown = run("match", "She demanded restitution.", "--top", 1, "-m", memory.path).stdout
    assert shown.splitlines()[0] == "75%  (tm.jsonl:4, law=Labour)"
    assert "She [got] restitution" in shown


def test_unspaced_text_without_a_character_index_is_found_by_its_tokens(write, tmp_path):
    text = write("ja.tsv", "学校 大好き\tI love school", "電車 到着\tThe train is here")
    options = {"src_lang": "ja", "pretokenized": True, "links": write("links", "0-2", "0-1")}
    model = xgrasp.align(text, tmp_path / "model", jobs=1, **options).model
    (found,) = model.match("学校大嫌い").matches
    assert (found.target, found.similarity) == ("I love school", 0.6)

import subprocess
import sys

import pytest
from linked_bitexts import texts


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("扮演角色", "play a role"),
        ("打擊犯罪", "fight crime"),
        ("學習知識", "acquire knowledge"),
        ("下訂單", "place an order"),
        ("保持联系", "keep in touch"),
        ("发脾气", "lose one's temper"),
        ("濃茶", "strong tea"),
        ("heavy rain", "大雨"),
    ],
)
def test_the_sample_answers(sample_model, query, first):
    assert texts(sample_model.translate_query(query))[0] == first


def test_near_synonyms_share_a_group(sample_model):
    found = sample_model.translate_query("扮演角色", min_confidence=0.5).translations
    groups = {each.text: each.group for each in found}
    assert groups["play a role"] == groups["play a part"]


def test_the_text_has_translations_examples_patterns_and_frames(run, sample_model):
    done = run("translate-query", "扮演角色", "-m", sample_model.path)
    assert (done.returncode, done.stderr) == (0, "")
    for expected in (
        "1. play a role",
        "角色]",
        "play DT JJ role (",
        "在 … 中 扮演 … 角色  =  play",
    ):
        assert expected in done.stdout


def test_each_line_of_stdin_gets_one_object(run, sample_model):
    done = run(
        "translate-query",
        "-",
        "--json",
        "--top",
        1,
        "-m",
        sample_model.path,
        stdin="下订单\n\n鑫淼\n",
    )
    assert [len(each["translations"]) for each in done.objects] == [1, 0, 0]
    best = done.objects[0]["translations"][0]
    fixed = {"text", "lemmas", "count", "probability", "significance", "significant", "kind"}
    assert fixed | {"examples", "patterns"} <= best.keys()
    assert "No translation of `鑫淼`" in done.stderr


def test_a_phrase_without_a_likely_translation_leads_to_its_sentences(run, sample_model):
    done = run("translate-query", "扮演角色", "--min-confidence", 1, "-m", sample_model.path)
    assert "is likely enough. `xgrasp concordance` shows its 4" in done.stderr


def test_a_query_imports_no_heavy_library(sample_model):
    program = (
        "import sys, xgrasp; xgrasp.open(sys.argv[1]).translate_query('扮演角色');"
        "print(*{'numba', 'jieba', 'sacremoses', 'scipy', 'pyarrow', 'rich'} & sys.modules.keys())"
    )
    done = subprocess.run(
        [sys.executable, "-c", program, sample_model.path], capture_output=True, check=True
    )
    assert done.stdout.split() == []


def test_eval_compares_lemmas_without_small_words(run, write, sample_model):
    gold = write(
        "gold.tsv",
        "query\tacceptable",
        "保持联系\tkeep in touch",
        "遵守承诺\tkeep promise|keep word",
        "我\tyou",
        "鑫淼\tnothing",
    )
    (scores,) = run("eval", "translation", gold, "--json", "-m", sample_model.path).objects
    shares = [scores[key] for key in ("queries", "answered", "first_right", "first_three_right")]
    assert shares == [4, 0.75, 0.5, 0.5]
    assert [miss["query"] for miss in scores["misses"]] == ["我", "鑫淼"]


def test_eval_names_a_malformed_line(run, write, sample_model):
    done = run("eval", "translation", write("gold.tsv", "茶\ttea", "角色"), "-m", sample_model.path)
    assert done.returncode == 1
    assert "gold.tsv, line 2" in done.stderr

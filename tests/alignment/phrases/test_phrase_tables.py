from collections import Counter, defaultdict
from functools import cache

import numpy as np
import phrase_definitions as defined
import pytest
from phrase_definitions import build, lines_of, random_bitext, rows_of
from scipy.stats import hypergeom

from alignment.phrases.score import probabilities
from xgrasp.build.runtime.workers import Workers
from xgrasp.build.tables import parts as table_parts
from xgrasp.build.tables import stage as tables

# They sort on both sides of "|||" and of the space, and Moses takes NULL for its null word.
AWKWARD = ("a", "A", "a!", "a\x01", "|", "||||", "~", "é", "NULL", "&amp;", "[x]", "'", "a\xa0b")


def phrases_of(row):
    return tuple(row["source"].split()), tuple(row["target"].split())


@pytest.mark.parametrize(
    ("seed", "limit", "words", "longest"),
    [
        (0, 7, "abcde", 9),
        (1, 1, "abcde", 9),
        (2, 3, "ab", 9),
        (3, 7, "a", 12),
        (4, 4, AWKWARD, 7),
        (5, 7, AWKWARD, 9),
        (6, 20, "ab", 24),
    ],
)
def test_moses_files_equal_their_definitions(tmp_path, seed, limit, words, longest):
    bitext = random_bitext(seed, 40, words, longest)
    model = build(tmp_path, bitext, max_phrase_length=limit)
    table = defined.moses_table(bitext, limit)
    assert lines_of(model.export_phrase_table) == table
    assert lines_of(model.export_reordering) == defined.moses_reordering(bitext, limit)
    weights = defined.lexicon(bitext).items()
    assert sorted(lines_of(model.export_lexicon)) == sorted(
        f"{t} {s} {w[1]}" for (s, t), w in weights
    )
    assert sorted(lines_of(model.export_lexicon, direction="e2f")) == sorted(
        f"{s} {t} {w[0]}" for (s, t), w in weights
    )
    assert model.info().phrase_pairs == len(table)


def test_a_pair_with_an_empty_side_counts_in_the_lexicon(tmp_path):
    bitext = [([], ["a"], set()), *random_bitext(7, 10), (["b", "c"], [], set())]
    assert lines_of(build(tmp_path, bitext).export_phrase_table) == defined.moses_table(bitext, 7)


def test_a_sentence_of_thousands_of_tokens(tmp_path):
    words = [f"w{index % 3}" for index in range(3000)]
    model = build(tmp_path, [(words, words, {(index, index) for index in range(3000)})])
    counts = {row["source"]: row["count"] for row in rows_of(model.export_phrase_table)}
    assert (len(counts), counts["w0"], counts["w2 w0"]) == (21, 1000, 999)


@pytest.mark.parametrize("length", [253, 254, 255, 256])
def test_sentences_around_the_length_that_fits_a_byte(tmp_path, length):
    words = [f"w{index}" for index in range(length)]
    bitext = [(words, words, {(0, length - 1), (length - 1, 0), (9, 9)})]
    table = lines_of(build(tmp_path, bitext, max_phrase_length=2).export_phrase_table)
    assert table == defined.moses_table(bitext, 2)


def test_weights_are_rounded_as_printf_does(tmp_path):
    # 1/1280 is just above a half in its eighth decimal, and 1/256 exactly a half.
    bitext = [
        ([word], [f"{word}{index}"], {(0, 0)})
        for word, count in (("a", 1280), ("b", 256))
        for index in range(count)
    ]
    lines = lines_of(build(tmp_path, bitext).export_lexicon)
    assert {line.split()[2] for line in lines} == {f"{1 / 1280:.7f}", "0.0039062"}


def test_counts_past_a_million_are_divided_as_moses_prints_them():
    found = probabilities(np.ones(2, np.float32), np.array([1_234_567, 999_999]))
    assert found.tolist() == [np.float32(1 / 1_234_570), np.float32(1 / 999_999)]


@pytest.mark.parametrize(
    ("source", "target", "links", "expected"),
    [
        ("茶", "the tea", {(0, 1)}, {"茶=tea", "茶=the tea"}),
        ("走", "go away now", {(0, 0)}, {"走=go", "走=go away", "走=go away now"}),
        (
            "我 的 书",
            "my book",
            {(0, 0), (2, 1)},
            {"我=my", "我 的=my", "书=book", "的 书=book", "我 的 书=my book"},
        ),
        ("a b", "x y z", {(0, 0), (0, 2), (1, 1)}, {"b=y", "a b=x y z"}),
        ("a", "x", set(), set()),
    ],
)
def test_small_cases(tmp_path, source, target, links, expected):
    model = build(tmp_path, [(source.split(), target.split(), links)], skip_phrases=True)
    rows = rows_of(model.export_phrase_table)
    assert {f"{row['source']}={row['target']}" for row in rows} == expected
    assert len(lines_of(model.export_phrase_table)) == len(expected)


@pytest.mark.parametrize(("seed", "prune"), [*enumerate(["a+e", "a-e", 1.5, 8.0, "none"])])
def test_pruning_keeps_the_significant_pairs(tmp_path, seed, prune):
    bitext = random_bitext(seed, 60, "abcdefgh", 6)
    least = {"a+e": np.log(60) + 0.001, "a-e": np.log(60) - 0.001, "none": -1}.get(prune, prune)
    having = cache(lambda side, key: defined.sentences_with([p[side] for p in bitext], [key], 3))
    score = cache(lambda both, source, target: -hypergeom.logsf(both - 1, 60, source, target))
    expected = {}
    for source, target in defined.occurrences(bitext, 3):
        sets = having(0, source), having(1, target)
        counts = len(sets[0] & sets[1]), *map(len, sets)
        if score(*counts) >= least:
            expected[source, target] = pytest.approx((*counts, score(*counts)), abs=1e-8)
    model = build(tmp_path, bitext, max_phrase_length=3, prune=prune)
    columns = "pair_sentences", "source_sentences", "target_sentences", "significance"
    rows = rows_of(model.export_phrase_table)
    assert expected
    assert {phrases_of(row): tuple(map(row.get, columns)) for row in rows} == expected
    assert set(lines_of(model.export_phrase_table)) <= set(defined.moses_table(bitext, 3))


@pytest.mark.parametrize("smoothing", ["none", "good-turing", "kneser-ney"])
def test_top_is_applied_before_the_test_and_is_not_refilled(tmp_path, smoothing):
    bitext = random_bitext(1, 150, "abcdef", 6)
    rivals = defaultdict(list)
    for row in rows_of(build(tmp_path, bitext, smoothing=smoothing).export_phrase_table):
        rivals[row["source"]].append(row)
    model = build(tmp_path, bitext, smoothing=smoothing, prune="a+e", top=2)
    kept = rows_of(model.export_phrase_table)
    assert max(Counter(row["source"] for row in kept).values()) == 2
    for rows in rivals.values():
        shares = [*sorted((row["p_target_given_source"] for row in rows), reverse=True), 0, 0]
        for row in rows:
            if row["p_target_given_source"] < shares[1] or row["significance"] < np.log(150) + 1e-3:
                assert row not in kept
            elif row["p_target_given_source"] > shares[2]:
                assert row in kept


def good_turing(counts):
    pairs, factors = Counter(counts.values()), [0.01]
    for c in range(1, 9):
        factor = (c + 1) / c * (pairs[c + 1] + 0.1) / (pairs[c] + 0.1)
        factors.append(max(min(factor, 1), factors[-1]))
    return {key: c * factors[c] if c <= 8 else c for key, c in counts.items()}


def kneser_ney(counts):
    pairs = Counter(counts.values())
    ratio = pairs[1] / (pairs[1] + 2 * pairs[2])
    discounts = {k: min(k - 0.1, k - (k + 1) * ratio * pairs[k + 1] / pairs[k]) for k in (1, 2, 3)}
    sources, targets = (Counter(key[side] for key in counts) for side in (0, 1))
    return {
        (s, t): c - discounts[min(c, 3)] * (1 - sources[s] * targets[t] / len(counts))
        for (s, t), c in counts.items()
    }


@pytest.mark.parametrize(
    ("smoothing", "formula"), [("good-turing", good_turing), ("kneser-ney", kneser_ney)]
)
def test_smoothing_counts_the_pairs_that_are_pruned(tmp_path, smoothing, formula):
    bitext = random_bitext(2, 200, "abcd", 6)
    counts = {key: len(found) for key, found in defined.occurrences(bitext, 7).items()}
    adjusted, sources, targets = (
        formula(counts),
        defined.totals(counts, 0),
        defined.totals(counts, 1),
    )
    rows = rows_of(build(tmp_path, bitext, smoothing=smoothing, prune="a+e").export_phrase_table)
    assert len(counts) > len(rows) > 50
    for row in rows:
        source, target = key = phrases_of(row)
        assert row["count"] == counts[key]
        assert row["p_target_given_source"] == pytest.approx(adjusted[key] / sources[source], 1e-5)
        assert row["p_source_given_target"] == pytest.approx(adjusted[key] / targets[target], 1e-5)


def test_smoothing_a_corpus_too_small_for_its_formula(tmp_path):
    model = build(tmp_path, [(["a"], ["x"], {(0, 0)})] * 5, smoothing="kneser-ney")
    assert lines_of(model.export_phrase_table) == ["a ||| x ||| 1 1 1 1 ||| 0-0 ||| 5 5 5 ||| |||"]


@pytest.mark.parametrize(
    ("threads", "phrases"),
    [
        (True, {"prune": "a+e", "top": 2, "smoothing": "kneser-ney"}),
        (True, {"top": 3}),
        (False, {}),
    ],
)
def test_the_tables_do_not_depend_on_jobs_or_memory(tmp_path, monkeypatch, threads, phrases):
    bitext = random_bitext(3, 200, "aaaabcdefgh")
    whole = build(tmp_path / "whole", bitext, skip_phrases=True, **phrases)
    monkeypatch.setattr(table_parts, "_LEAST_BYTES_PER_PART", 1)
    monkeypatch.setattr(tables, "_PARTS_PER_JOB", 8)
    monkeypatch.setattr(Workers, "is_local", threads)
    divided = build(tmp_path / "divided", bitext, skip_phrases=True, jobs=2, **phrases)
    stages = [model._snapshot.bitext.parts["tables"] for model in (whole, divided)]
    assert stages[0].facts["skip_pairs"] > 0
    assert (stages[0].files, stages[0].facts) == (stages[1].files, stages[1].facts)

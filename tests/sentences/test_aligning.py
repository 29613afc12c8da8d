"""`align-sentences` and `eval sentences`."""

import json

import pytest
from bitext_files import read
from python_calamine import CalamineWorkbook

import xgrasp
from xgrasp.errors import DataError, UsageError


def numbers(alignment):
    return [(group.source, group.target) for group in alignment.groups]


@pytest.fixture
def twins(write, pairs):
    """Forty pairs; the fifth has no translation, and the translations of two are one line."""
    sources, targets = map(list, zip(*pairs[:40], strict=True))
    targets[20:22] = [f"{targets[20][:-1]}, and {targets[21]}"]
    del targets[4]
    return write("a.zh.txt", *sources), write("a.en.txt", *targets)


def test_an_omission_and_a_joined_sentence_are_found(twins):
    assert numbers(xgrasp.align_sentences(*twins, lines=True)) == [
        *(([n], [n]) for n in range(4)),
        ([4], []),
        *(([n], [n - 1]) for n in range(5, 20)),
        ([20, 21], [19]),
        *(([n], [n - 2]) for n in range(22, 40)),
    ]


def test_a_missing_chapter_is_passed_over(write, pairs):
    source = write("a.zh", *(pair[0] for pair in pairs))
    target = write("a.en", *(pair[1] for pair in pairs[:50] + pairs[250:]))
    found = numbers(xgrasp.align_sentences(source, target, lines=True))
    expected = [([n], [n] if n < 50 else [n - 200] if n >= 250 else []) for n in range(300)]
    assert sum(group in found for group in expected) >= 297


def test_two_different_prefaces_give_no_pairs(write, pairs):
    source = write("a.zh", *(pair[0] for pair in pairs[100:140] + pairs[:60]))
    target = write("a.en", *(pair[1] for pair in pairs[200:240] + pairs[:60]))
    groups = xgrasp.align_sentences(source, target, lines=True).groups
    kept = {(group.source_text, group.target_text) for group in groups if not group.doubtful}
    assert len(kept ^ set(pairs[:60])) <= 2


def test_source_is_the_first_file_whatever_its_language(twins):
    alignment = xgrasp.align_sentences(*twins[::-1], lines=True)
    assert (alignment.src_lang, alignment.tgt_lang) == ("en", "zh")
    assert ([19], [20, 21]) in numbers(alignment)


def test_blank_lines_keep_their_numbers(write):
    source = write("a.zh", "我喝茶。", "", "今天下雨了。")
    target = write("a.en", "", "I drink tea.", "", "", "It is raining today.")
    assert numbers(xgrasp.align_sentences(source, target, lines=True)) == [([0], [1]), ([2], [4])]


@pytest.mark.parametrize(
    "texts", [("茶", "tea"), ("茶。" * 3000, "Tea"), ("我喝茶。\n……", "I drink tea.")]
)
def test_odd_texts_are_covered_in_order(write, texts):
    groups = xgrasp.align_sentences(write("a.zh", texts[0]), write("a.en", texts[1])).groups
    assert [number for group in groups for number in group.target] == [0]
    assert "".join(group.source_text for group in groups) == texts[0].replace("\n", "")


def test_a_model_gives_words_that_no_dictionary_has(twins, sample_model):
    alone, helped = (
        xgrasp.align_sentences(*twins, lines=True, no_dictionary=True, model=model).groups
        for model in (None, sample_model)
    )
    assert sum(group.score > 0.9 for group in helped) > sum(group.score > 0.9 for group in alone)


@pytest.mark.parametrize("suffix", ["tsv", "tmx", "xlsx"])
def test_what_is_written_is_read_back(twins, tmp_path, suffix):
    path = tmp_path / f"review.{suffix}"
    groups = xgrasp.align_sentences(*twins, path).groups
    expected = [(each.source_text, each.target_text) for each in groups if each.target]
    assert [pair for pair in read(path) if all(pair)] == expected
    if suffix == "xlsx":
        rows = (
            CalamineWorkbook.from_path(path)
            .get_sheet_by_index(0, load_merged_cells=False)
            .to_python()
        )
        assert rows[0][2:] == ["score", "paragraph", "target_paragraph"]
        assert rows[5][:2] == [groups[4].source_text, ""]


def test_a_least_score_keeps_only_pairs(twins):
    groups = xgrasp.align_sentences(*twins, lines=True, min_score=0.5).groups
    assert (len(groups), all(group.target for group in groups)) == (38, True)


def test_a_text_is_not_written_over(twins, write):
    with pytest.raises(UsageError, match="is being read"):
        xgrasp.align_sentences(*twins, twins[0])
    with pytest.raises(DataError, match="txt has no text in en"):
        xgrasp.align_sentences(twins[0], write("empty.txt"))


def test_the_command_prints_an_object_for_each_group(twins, run):
    done = run("align-sentences", *twins, "--lines", "--json")
    assert [(each["source"], each["target"]) for each in done.objects][3:5] == [
        ([3], [3]),
        ([4], []),
    ]
    assert {"source_text", "target_text", "score"} < done.objects[0].keys()
    assert "Sentences with no match: 1" in done.stderr


def test_another_aligners_groups_are_scored(write, run):
    gold = write("a.gold", "[0]:[0]", "[1, 2]:[1]", "[3]:[]", "[4]:[2]")
    found = write("found", "[0]:[0]:0.1", "[1]:[1]", "[2]:[]", "[3]:[]", "[4]:[2]")
    score = json.loads(run("eval", "sentences", gold, "--groups", found, "--json").stdout)
    assert (score["precision"], score["recall"]) == (pytest.approx(3 / 5), pytest.approx(2 / 3))
    with pytest.raises(DataError, match="line 1: expected sentence numbers"):
        xgrasp.evaluate_sentences(write("bad.gold", "0-0"))


@pytest.mark.parametrize(
    ("name", "codes", "least"), [("novel-*", ("zh", "en"), 0.92), ("alpine", ("de", "fr"), 0.85)]
)
def test_real_documents(shared_data, name, codes, least):
    gold = sorted((shared_data / "documents").glob(f"{name}.gold"))
    assert xgrasp.evaluate_sentences(gold, src_lang=codes[0], tgt_lang=codes[1]).f1 > least

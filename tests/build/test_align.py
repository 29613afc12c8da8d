"""What `align` keeps, leaves out and refuses."""

import gzip
import os
import sys

import pytest

import xgrasp
from xgrasp.errors import DataError, UsageError

PAIRS = ["我 喝 茶\ti drink tea", "我 喝 水\ti drink water", "你 吃 鱼\tyou eat fish"]
LINKS = ["0-0 1-1 2-2"] * 3


def exported(run, what, folder="xgrasp-model"):
    done = run("export", what, "-m", folder)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def test_a_blank_side_is_counted_and_shifts_nothing(run, write):
    source = write("a.zh", "你好", "下雨了", "谢谢")
    target = write("a.en", "Hello", "", "Thanks")
    done = run("align", "--src", source, "--tgt", target, "--json")
    [summary] = done.objects
    assert (summary["pairs"], summary["skipped"]) == (2, {"empty": 1})
    assert "line 2: empty" in done.stderr
    assert exported(run, "bitext") == ["你好\thello", "", "谢谢\tthanks"]
    [left_out] = run("info", "--skipped", "--json").objects
    assert (left_out["line"], left_out["reason"]) == (2, "empty")


@pytest.mark.parametrize("ending", ["", "\n", "\r\n"])
def test_the_last_line_counts_however_it_ends(tmp_path, write, ending):
    path = tmp_path / "pairs.tsv.gz"
    path.write_bytes(gzip.compress(("\n".join(PAIRS) + ending).encode()))
    built = xgrasp.align(path, tmp_path / "model", links=write("links", *LINKS))
    assert built.model.info().pairs == 3


def test_stdin_and_several_files_make_one_bitext(run, write):
    links = write("links", *LINKS)
    done = run("align", write("a.tsv", PAIRS[0]), "-", "--links", links, stdin="\n".join(PAIRS[1:]))
    assert done.returncode == 0, done.stderr
    assert exported(run, "bitext") == PAIRS


def test_duplicates_are_counted_once_but_keep_their_lines(run, write):
    pairs = write("a.tsv", *PAIRS, *[PAIRS[2]] * 5)
    links = write("links", *["0-0 1-1 2-2"] * 6, "2-2", "1-1 2-2")
    [summary] = run("align", pairs, "--links", links, "--json").objects
    assert (summary["pairs"], summary["duplicates"]) == (8, 5)
    assert exported(run, "links") == ["0-0 1-1 2-2"] * 8
    assert not any("鱼" in line for line in exported(run, "phrase-table"))


def test_links_may_index_the_tokens_that_xgrasp_cuts(run, write):
    pairs = write("a.tsv", "我吃鱼。\tI eat fish.")
    assert run("align", pairs, "--links", write("links", "0-0 1-1 2-2 3-3")).returncode == 0
    assert exported(run, "bitext") == ["我 吃 鱼 。\ti eat fish ."]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["0-0", "0-0"], "2 lines of links, but there are 3 pairs"),
        (["0-0"] * 4, "4 lines of links, but there are 3 pairs"),
        (["0-0", "1-1 3-3", "0-0"], "line 2: the link 3-3 is out of range"),
        (["0-0", "0-0", "0:0"], "line 3: expected links"),
    ],
)
def test_bad_links_are_refused(tmp_path, write, lines, message):
    pairs, links = write("a.tsv", *PAIRS), write("links", *lines)
    with pytest.raises(DataError, match=message):
        xgrasp.align(pairs, tmp_path / "model", links=links, pretokenized=True)
    assert not (tmp_path / "model").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--src", "two.zh", "--tgt", "one.en"], "2 lines"),
        (["empty.tsv"], "empty"),
        (["missing.tsv"], "missing.tsv does not exist"),
        (["halves.tsv"], "2 of 3 pairs would be left out"),
    ],
)
def test_bad_input_gives_one_line_and_leaves_the_model(run, write, tmp_path, arguments, cause):
    model = tmp_path / "model"
    xgrasp.align(write("a.tsv", *PAIRS), model, links=write("links", *LINKS))
    write("two.zh", "你好", "谢谢"), write("one.en", "Hello"), write("empty.tsv")
    write("halves.tsv", "你好\tHello", "谢谢\t", "再见\t")
    before = {path: path.read_bytes() for path in model.rglob("*") if path.is_file()}
    done = run("align", *arguments, "-o", model, "--force")
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert cause in done.stderr
    assert {path: path.read_bytes() for path in model.rglob("*") if path.is_file()} == before


def test_adding_gives_the_model_of_both_inputs(run, write, tmp_path):
    first, second = write("a.tsv", *PAIRS[:2]), write("b.tsv", *PAIRS[1:], "\t")
    links = write("two", *LINKS[:2]), write("three", *LINKS[:2], "")
    xgrasp.align(first, tmp_path / "added", links=links[0], prune="none")
    first.unlink()
    added = xgrasp.align(second, tmp_path / "added", links=links[1], add=True).model.info()
    both = write("both.tsv", *PAIRS[:2], *PAIRS[1:], "\t")
    xgrasp.align(
        both, tmp_path / "whole", links=write("five", *["0-0 1-1 2-2"] * 4, ""), prune="none"
    )
    assert (added.pairs, added.duplicates, added.skipped) == (4, 1, {"empty": 1})
    for what in ("bitext", "links", "phrase-table"):
        assert exported(run, what, "added") == exported(run, what, "whole")

    assert xgrasp.align(second, tmp_path / "added", links=links[1], add=True).model.info() == added
    fewer = xgrasp.align(second, tmp_path / "added", add=True, top=1, max_phrase_length=1)
    assert (set(fewer.stage_seconds), fewer.model.info().phrase_pairs) == ({"tables"}, 7)
    with pytest.raises(UsageError, match="--add cannot change"):
        xgrasp.align(both, tmp_path / "added", add=True, src_lang="de")


def test_a_new_threshold_does_not_realign_but_new_input_does(write, tmp_path):
    pairs = write("a.tsv", *PAIRS)
    assert "links" in xgrasp.align(pairs, tmp_path / "model").stage_seconds
    assert set(xgrasp.align(pairs, tmp_path / "model", prune="none").stage_seconds) == {"tables"}
    write("a.tsv", *PAIRS[:2])
    assert xgrasp.align(pairs, tmp_path / "model").model.info().pairs == 2


def test_each_half_leaves_the_other_alone(write, tmp_path):
    model = tmp_path / "model"
    pairs, links = write("a.tsv", *PAIRS), write("links", *LINKS)
    assert xgrasp.align(pairs, model, links=links).model.info().tokens == 9
    indexed = xgrasp.index_corpus(write("a.txt", "We drink strong tea."), model).model.info()
    assert (indexed.pairs, indexed.corpus, indexed.tokens) == (3, "general", 5)
    assert xgrasp.align(pairs, model, links=links, top=1).model.info().tokens == 5


def test_one_bad_link_does_not_change_which_tokens_the_links_index(tmp_path, write):
    pairs = write("a.tsv", *(f"我喝 {number} 杯茶。\tI drink {number}." for number in range(200)))
    links = write("links", *["2-2"] * 199, "3-3")
    with pytest.raises(DataError, match="line 200: the link 3-3 is out of range"):
        xgrasp.align(pairs, tmp_path / "model", links=links)


def test_untranslated_entries_are_listed_and_do_not_fail_the_build(tmp_path, write):
    entries = ['msgid "Save"\nmsgstr ""', '#, fuzzy\nmsgid "Close"\nmsgstr "靠近"']
    catalogue = write("a.po", "\n\n".join([*entries, 'msgid "tea"\nmsgstr "茶"']))
    model = xgrasp.align(catalogue, tmp_path / "model", links=write("links", "", "", "0-0")).model
    assert (model.info().pairs, model.info().skipped) == (1, {"untranslated": 2})
    assert [pair.line for pair in model.skipped()] == [1, 4]


def test_a_segment_past_the_limit_of_characters_is_too_long(tmp_path, write):
    pairs = write("a.tsv", *PAIRS, f"{'茶' * 70_000}\t{'tea ' * 70_000}")
    built = xgrasp.align(pairs, tmp_path / "model", links=write("links", *LINKS, ""))
    assert built.model.info().skipped == {"too_long": 1}


def test_a_model_inside_an_input_folder_is_not_read_as_input(run, write):
    write("a.tsv", *PAIRS)
    done = run("align", ".", "--links", "-", stdin="\n".join(LINKS))
    assert (done.returncode, "Passed over" in done.stderr) == (0, False)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_file_names_need_not_be_utf8(tmp_path, write):
    for stem, pair in zip("一二", PAIRS, strict=False):
        for suffix, text in zip(("zh", "en"), pair.split("\t"), strict=True):
            write(f"texts/{os.fsdecode(stem.encode('gbk'))}.{suffix}", text)
    folder = tmp_path / os.fsdecode(b"\xff")
    info = xgrasp.align(tmp_path / "texts", folder, links=write("links", *LINKS[:2])).model.info()
    assert (info.pairs, info.path[-4:]) == (2, r"\xff")


def test_a_failed_first_build_leaves_the_users_empty_folder(tmp_path, write):
    (tmp_path / "mine").mkdir()
    with pytest.raises(DataError, match="empty"):
        xgrasp.align(write("a.tsv"), tmp_path / "mine")
    assert list((tmp_path / "mine").iterdir()) == []


def test_an_unusable_glossary_is_refused_before_any_stage(run, write):
    done = run("align", write("a.tsv", *PAIRS), "--dictionary", write("terms", "茶"))
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert "no line of the form" in done.stderr


def test_an_export_never_overwrites_a_model(tmp_path, write):
    folder = tmp_path / "model"
    model = xgrasp.align(write("a.tsv", *PAIRS), folder, links=write("links", *LINKS)).model
    for path in (folder / "xgrasp-model.json", next(folder.rglob("*.npy"))):
        with pytest.raises(UsageError, match="part of a model"):
            model.export_links(path)
    model.export_links(folder / "links.txt")
    assert (folder / "links.txt").read_text().splitlines() == LINKS

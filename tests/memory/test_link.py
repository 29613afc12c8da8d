import json
import subprocess
import sys

import pytest

from xgrasp.cli.shared.printing import NoticesOnly
from xgrasp.errors import QueryError, UsageError
from xgrasp.link import linker

PAIR = ("老師 喜歡 Zork 茶 。", "Teachers liked Zork tea .")
LINKS = ((0, 0), (1, 1), (2, 2), (3, 3), (4, 4))


def test_known_words_and_equal_strings_are_linked_in_any_order(memory):
    assert memory.link(*PAIR).links == LINKS
    moved = memory.link("喜欢 老师 茶 。", "Teachers liked tea .")
    assert {(0, 1), (1, 0), (2, 2)} <= set(moved.links)


def test_a_pair_gets_the_same_answer_alone_and_among_others(memory):
    pairs = [("", "tea"), ("鯨 " * 1001, "whale"), PAIR, ("他 買 魚", "She saw books")]
    empty, long, found, mismatched = memory.link(pairs)
    assert found == memory.link(*PAIR)
    assert (empty.links, empty.score, long.links, long.score) == ((), 0, (), 0)
    assert mismatched.score < 0.5 < found.score
    for bad in (pairs[1], ("茶",)):
        with pytest.raises(QueryError):
            memory.link(*bad)


def test_threads_and_blocks_change_no_answer(memory, monkeypatch):
    pairs = [PAIR, ("", "tea"), ("他 買 魚", "She saw books"), ("Zorks 茶", "tea Zorkish")] * 5
    expected = [memory.link(*pair) for pair in pairs[:4]] * 5
    monkeypatch.setattr(linker, "_PAIRS_WORTH_THREADS", 2)
    monkeypatch.setattr(linker, "_CELLS_AT_ONCE", 50)
    assert memory.link(pairs) == expected


def test_raw_text_is_cut_as_the_exports_are(sample_model):
    found = sample_model.link("他扮演了重要的角色。", "He played an important role.")
    assert found.target == ("he", "played", "an", "important", "role", ".")
    linked = {(found.source[i], found.target[j]) for i, j in found.links}
    assert {("扮演", "played"), ("重要", "important"), ("角色", "role")} <= linked


def test_a_file_keeps_in_step_and_is_not_overwritten(memory, write, tmp_path):
    path = write("new.tsv", "\t".join(PAIR), "", "他 買 魚\tShe saw books")
    memory.link_file(path, tmp_path / "links", min_score=0.5)
    assert (tmp_path / "links").read_text() == "0-0 1-1 2-2 3-3 4-4\n\n\n"
    with pytest.raises(UsageError, match="is being read"):
        memory.link_file(path := path.rename(tmp_path / "new.txt"), path)


def test_text_that_is_not_cut_as_the_models_was_gets_a_notice(memory, write, tmp_path, capsys):
    path = write("raw.tsv", *["老師喜歡茶。\tTeachers liked tea."] * 30)
    memory.link_file(path, tmp_path / "links", progress=NoticesOnly())
    assert "lacks most of these words" in capsys.readouterr().err


def test_a_pipe_is_answered_a_line_at_a_time(memory):
    command = [sys.executable, "-m", "xgrasp", "link", "-", "--json", "-m", memory.path]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes) as linker:
        for line in ("\t".join(PAIR), " ||| ".join(PAIR[::-1])):
            print(line, file=linker.stdin, flush=True)
            assert json.loads(linker.stdout.readline())["links"] == list(map(list, LINKS))
    assert linker.returncode == 0

"""`align` where eflomal is not installed, as on Windows and macOS."""

import sys

import pytest
from corpus_building import Notices

import xgrasp
from xgrasp.errors import BuildError
from xgrasp.resources import shipped

SAMPLE = shipped("corpora") / "sample.zh-en.tsv"


@pytest.fixture
def absent(monkeypatch):
    monkeypatch.setitem(sys.modules, "eflomal", None)


def test_the_warm_starts_links_are_taken_and_the_model_says_so(absent, tmp_path):
    progress = Notices()
    model = xgrasp.align(SAMPLE, tmp_path / "model", jobs=1, progress=progress).model
    assert sum("eflomal" in message for message in progress.messages) == 1
    assert model.info().aligner == "warm start"
    assert model.translate_query("扮演角色").translations[0].text == "play a role"


def test_links_are_made_anew_once_eflomal_is_there(absent, monkeypatch, write, tmp_path):
    pairs = write("a.tsv", *SAMPLE.read_text("utf-8").splitlines()[:50])
    xgrasp.align(pairs, tmp_path / "model", jobs=1)
    monkeypatch.delitem(sys.modules, "eflomal")
    pytest.importorskip("eflomal")
    assert xgrasp.align(pairs, tmp_path / "model", jobs=1).model.info().aligner == "eflomal"


def test_settings_that_need_eflomal_say_what_to_install(absent, write, tmp_path):
    pairs, progress = write("a.tsv", "我喝茶。\tI drink tea."), Notices()
    with pytest.raises(BuildError, match="extra `eflomal`"):
        xgrasp.align(pairs, tmp_path / "model", config="paper")
    xgrasp.align(pairs, tmp_path / "model", config="best", progress=progress)
    assert any("extra `eflomal`" in message for message in progress.messages)

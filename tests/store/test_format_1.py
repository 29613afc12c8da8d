"""A model that the first release wrote. Never make the archive again: users have such models."""

import shutil
from pathlib import Path

import pytest

import xgrasp

ARCHIVE = Path(__file__).with_name("format-1.tar.xz")


@pytest.fixture
def folder(tmp_path):
    shutil.unpack_archive(ARCHIVE, tmp_path)
    return tmp_path / "format-1"


def test_both_halves_answer(folder):
    model = xgrasp.open(folder)
    model.verify()
    info = model.info()
    assert (info.format_version, info.pairs, info.skipped) == (1, 5, {"empty": 1})
    assert (info.documents, info.tokens) == (2, 37)
    assert [(pair.file, pair.line) for pair in model.skipped()] == [("pairs.tsv", 6)]

    [best] = model.translate_query("扮演角色").translations
    assert (best.text, best.count, best.patterns.corpus) == ("play a role", 3, "general")
    assert model.translate_query("tea").translations[0].text == "茶"
    assert model.patterns("play role").between[0].pattern == "play DT JJ role"
    strong = model.collocations("tea", relation="adjective-noun").collocations[0]
    assert (strong.collocate, strong.count) == ("strong", 2)
    assert model.hits("tea AND NOT role").hits == 1
    assert model.synonym("tea", ["coffee", "role"], method="lsa").answer == "coffee"


def test_its_tables_export(folder, tmp_path):
    model = xgrasp.open(folder)
    model.export_links(tmp_path / "links")
    assert (tmp_path / "links").read_text().splitlines()[3:] == ["0-0 1-1 2-2", "0-0 1-1 2-2", ""]
    model.export_phrase_table(tmp_path / "table", skip_phrases=True)
    table = (tmp_path / "table").read_text(encoding="utf-8").splitlines()
    assert "茶 ||| tea ||| 1 1 1 1 ||| 0-0 ||| 2 2 2 ||| |||" in table
    assert any(line.startswith("扮演 [X] 角色 ||| play [X] role |||") for line in table)


def test_it_can_be_extended(folder, write):
    pairs, links = write("more.tsv", "水\twater"), write("more.links", "0-0")
    xgrasp.align(pairs, folder, links=links, add=True)
    info = xgrasp.index_corpus(write("more.txt", "Tea is hot."), folder, add=True).model.info()
    assert (info.pairs, info.documents, info.tokens) == (6, 3, 41)

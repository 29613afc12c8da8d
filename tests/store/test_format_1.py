"""A model that the first release wrote. Never make the archive again: users have such models."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import xgrasp
from xgrasp.errors import ModelError, UsageError
from xgrasp.store import format1
from xgrasp.store.folder import Folder
from xgrasp.store.manifest import read_manifest
from xgrasp.store.snapshot import Snapshot
from xgrasp.store.strings import pack_strings
from xgrasp.store.writing import save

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


def rename_inputs(folder, **names):
    """Give a half the inputs that 0.2.0 would have recorded for other paths."""
    manifest = json.loads((folder / "xgrasp-model.json").read_text())
    for half, paths in names.items():
        manifest[half]["inputs"] = [{"name": str(path), "sha256": str(path)[-5:]} for path in paths]
    (folder / "xgrasp-model.json").write_text(json.dumps(manifest))


def test_upgrading_adds_origins_and_keeps_links_and_tables(folder):
    before = Snapshot(folder)
    assert before.generals["en"].origin(0) is None
    with pytest.raises(ModelError, match="xgrasp upgrade"):
        before.generals["en"].select("input=a.txt")

    model = xgrasp.upgrade(folder, jobs=1).model
    model.verify()
    after = Snapshot(folder)
    assert model.info().format_version == 2
    assert after.bitext.parts["tables"].path == before.bitext.parts["tables"].path
    assert after.bitext.links.values.tolist() == before.bitext.links.values.tolist()
    assert after.generals["en"].select("input=b.txt").tolist() == [False, True]
    assert after.bitext.english.origin(3) == {"input": "pairs.tsv", "record": 4}
    assert after.generals["en"].tokens.arcs.any()
    assert len(after.bitext.source.inner_starts) == 0
    assert [(pair.file, pair.line) for pair in model.skipped()] == [("pairs.tsv", 6)]
    assert model.translate_query("扮演角色").translations[0].text == "play a role"
    assert model.collocations("tea", relation="adjective-noun").collocations[0].count == 2
    assert xgrasp.upgrade(folder).stage_seconds == {}


def test_its_inputs_can_be_replaced_and_removed(folder, write):
    xgrasp.index_corpus(write("a.txt", "Milk is white."), folder, add=True, jobs=1)
    assert Snapshot(folder).generals["en"].tokens.texts.take(np.arange(2)) == [
        "Milk is white.",
        "We drink strong tea.",
    ]
    assert xgrasp.open(folder).translate_query("tea").translations[0].text == "茶"
    xgrasp.remove_inputs(["b.txt", "pairs.tsv"], folder, jobs=1)
    content = b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())
    assert [word for word in (b"Milk", b"coffee", b"role", b"b.txt") if word in content] == [
        b"Milk"
    ]


def test_pairs_of_several_inputs_go_only_together(folder, write, tmp_path):
    rename_inputs(folder, bitext=["/home/x/Client NDA/one.tsv", tmp_path / "two.tsv"])
    assert xgrasp.open(folder).info().inputs["bitext"] == ["one.tsv", "two.tsv"]
    with pytest.raises(UsageError, match=r"one.tsv, two.tsv, so they can be replaced or removed"):
        xgrasp.remove_inputs("one.tsv", folder, jobs=1)
    with pytest.raises(UsageError, match="only together"):
        xgrasp.align(write("two.tsv", "水\twater"), folder, links=write("links", "0-0"), add=True)
    xgrasp.remove_inputs(["one.tsv", "two.tsv"], folder, jobs=1)
    assert list(xgrasp.open(folder).info().inputs) == ["corpus"]


@pytest.mark.parametrize(
    ("files", "documents", "places"),
    [
        (
            ["/x/a.txt", "/x/b.jsonl", "/y/a.txt"],
            ["/x/a.txt, passage 1", "id-1", "/x/b.jsonl:2", "id-3", "/y/a.txt"],
            [("a.txt", 0), ("b.jsonl", 0), ("b.jsonl", 2), ("b.jsonl", 0), ("y/a.txt", 0)],
        ),
        (
            ["a.jsonl", "b.jsonl", "c.txt", "d.zip"],
            ["id-1", "id-2", "c.txt", "d.zip/e.jsonl:7"],
            [("a.jsonl, b.jsonl", 0), ("a.jsonl, b.jsonl", 0), ("c.txt", 0), ("d.zip", 7)],
        ),
    ],
)
def test_a_document_s_input_is_told_from_its_name(folder, tmp_path, files, documents, places):
    rename_inputs(folder, corpus=files)
    save(tmp_path / "names", document_names=pack_strings(documents))
    half = read_manifest(folder).corpora["en"]
    assert list(format1.Recovered(half, Folder(tmp_path / "names"), False).places()) == places
    assert not any(format1.renamed(name, half.renamed).startswith("/") for name in documents)

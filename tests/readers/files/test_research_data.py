"""Parquet, tar archives and WMT's XML."""

import io
import tarfile

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from bitext_files import PAIRS, TSV, read, records, save
from corpus_building import indexed
from document_files import random_texts

from xgrasp.errors import DataError


def tarred(members, mode="w"):
    with tarfile.open(fileobj=(content := io.BytesIO()), mode=mode) as archive:
        link = tarfile.TarInfo("link.tsv")
        link.type, link.linkname = tarfile.SYMTYPE, "../outside.tsv"
        archive.addfile(link)
        for name, text in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    return content.getvalue()


def test_any_rows_of_parquet_come_back(tmp_path):
    pairs = [(f"茶{text[3:9]}茶茶", text) for text in random_texts(0, [*'\t\n"\\\u2028😀'], 600)]
    rows = [
        {"translation": {"en": en, "zh": zh}, "id": at, "audio": {"bytes": b"\xff"}}
        for at, (zh, en) in enumerate([*pairs, (None, "Alone.")])
    ]
    pq.write_table(pa.Table.from_pylist(rows), tmp_path / "train", row_group_size=100)
    *found, last = records(tmp_path / "train")
    assert [(each.source, each.target) for each in found] == pairs
    assert (last.source, last.line, last.is_record, last.fields) == ("", 601, True, {"id": "600"})


def test_parquet_is_a_corpus(tmp_path):
    table = pa.table({"text": ["I drink tea.", None, "It rains."], "url": ["a", "b", "c"]})
    pq.write_table(table, tmp_path / "a.parquet")
    corpus = indexed(tmp_path / "a.parquet")
    assert corpus.documents == [("a", ["I drink tea."]), ("c", ["It rains."])]
    assert corpus.stage.facts["skipped"] == {"no_text": 1}


@pytest.mark.parametrize("mode", ["w", "w:gz", "w:xz"])
def test_a_tar_archive_is_read_as_a_folder(tmp_path, mode):
    sides = ["\n".join(side) for side in zip(*PAIRS, strict=True)]
    members = {"./d/b.zh": sides[0], "./d/b.en": sides[1], "./d/._a.tsv": "?", "./d/a.tsv": TSV}
    save(tmp_path, "outside.tsv", TSV)
    found = records(save(tmp_path, "in/data", tarred(members, mode)))
    assert [(each.source, each.target) for each in found] == 2 * PAIRS
    assert {each.input for each in found} == {"d/a.tsv", "d/b.zh"}


@pytest.mark.parametrize("size", [1100, 1536, 1700])
def test_a_tar_archive_that_is_cut_short_is_refused(tmp_path, size):
    with pytest.raises(DataError, match="cut short"):
        read(save(tmp_path, "a.tar", tarred({"a.tsv": TSV, "b.tsv": TSV})[:size]))


WMT = """<?xml version="1.0"?>
<dataset id="test"><collection id="general"><doc id="d1" origlang="en" domain="news">
<src lang="en"><p><seg id="1">I drink tea.</seg><seg id="2">It rains.</seg></p></src>
<ref lang="zh" translator="A"><p><seg id="2">下雨了。</seg></p></ref>
<ref lang="de" translator="B"><p><seg id="1">Ich trinke Tee.</seg></p></ref>
<hyp lang="zh" system="x"><p><seg id="1">我喝查。</seg></p></hyp></doc></collection></dataset>"""


def test_wmt_s_references_are_joined_by_id_and_systems_are_not_read(tmp_path):
    path = save(tmp_path, "a.xml", WMT)
    missing, pair = records(path)
    assert (missing.left_out, pair.source, pair.target) == ("untranslated", "下雨了。", "It rains.")
    assert {"id": "d1", "domain": "news", "translator": "A"}.items() <= pair.fields.items()
    assert indexed(path).documents == [("d1", ["I drink tea.", "It rains."])]
    with pytest.raises(DataError, match="it has de, en, zh"):
        read(path, src_lang="fr")

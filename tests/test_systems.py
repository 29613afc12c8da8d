"""What users do, through the real command, on any system. `make test-windows` runs it under Wine.

It needs only pytest and the base install.
"""

import gzip
import json
import os
import shutil
import subprocess
import sys
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
import xlsxwriter

import xgrasp
from xgrasp import system
from xgrasp.resources import shipped
from xgrasp.store.folder import Folder
from xgrasp.store.writing import save

SAMPLE = shipped("corpora") / "sample.zh-en.tsv"
EXCHANGE = "XGRASP_EXCHANGE"
"""Names a folder that has another system's model of the sample, and gets this one's."""


def first_translation(run, *options):
    [answer] = run("translate-query", "扮演角色", "--json", *options).objects
    return answer["translations"][0]["text"]


@contextmanager
def serving(model):
    command = [
        sys.executable,
        "-m",
        "xgrasp",
        "serve",
        "-m",
        model,
        "--port",
        "0",
        "--workers",
        "1",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def served_pairs(address):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(f"{address}api/info", timeout=120) as response:
        return json.load(response)["pairs"]


def test_the_sample_answers_in_utf_8_and_points_to_quickstart(run, sample_model):
    done = run("translate-query", "扮演角色")
    assert done.returncode == 0, done.stderr
    assert "扮演角色: 42 sentence pairs\n 1. play a role" in done.stdout
    assert "xgrasp quickstart" in done.stderr


@pytest.mark.slow
def test_a_model_is_rebuilt_by_two_jobs_under_a_server_and_exported(run, write, tmp_path):
    model = tmp_path / "模型 one"
    xgrasp.align(write("old.tsv", "茶\ttea"), model, links=write("links", "0-0"))
    old_files = set(model.rglob("*.npy"))
    pairs = [line.split("\t") for line in SAMPLE.read_text("utf-8").splitlines()]
    # Enough for several batches, and so for worker processes.
    lines = [f"{n}{source}\t{n} {target}" for n in range(22) for source, target in pairs]
    with serving(model) as address:
        assert served_pairs(address) == 1
        large = write("語料.tsv", *lines)
        [built] = run("align", large, "-o", model, "--force", "--jobs", 2, "--json").objects
        assert served_pairs(address) == built["pairs"] == len(lines)
        assert not old_files & set(model.rglob("*.npy"))
    assert first_translation(run, "-m", model) == "play a role"

    table = write("table.gz", "An older export.")
    assert run("export", "phrase-table", "-m", model, "-o", table).returncode == 0
    exported = gzip.decompress(table.read_bytes()).decode()
    assert "角色 ||| role ||| " in exported
    assert "\r" not in exported


@pytest.mark.skipif(EXCHANGE not in os.environ, reason="`make test-windows` runs it")
def test_models_pass_between_systems(run, sample_model):
    folder = Path(os.environ[EXCHANGE]).resolve()
    own = folder / sys.platform
    if not own.exists():
        shutil.copytree(sample_model.path, own)
    [other] = set(folder.iterdir()) - {own}
    assert run("info", "--verify", "-m", other).returncode == 0
    assert first_translation(run, "-m", other) == "play a role"
    ours, theirs = (run("export", "bitext", "-m", model).stdout for model in (own, other))
    assert "角色" in ours
    assert ours == theirs


def test_a_workbook_is_read_in_a_confined_process(tmp_path, write):
    with xlsxwriter.Workbook(tmp_path / "詞.xlsx") as book:
        book.add_worksheet().write_row(0, 0, ["茶", "tea"])
    built = xgrasp.align(tmp_path / "詞.xlsx", tmp_path / "model", links=write("links", "0-0"))
    assert built.model.translate_query("茶").translations[0].text == "tea"


def test_a_corpus_is_indexed_and_extended(write, tmp_path):
    xgrasp.index_corpus(write("a.txt", "We drink strong tea."), tmp_path / "model", vectors=False)
    more = write("b.txt", "They drink coffee.")
    assert xgrasp.index_corpus(more, tmp_path / "model", add=True).model.hits("drink").hits == 2


def test_a_mapped_file_is_deleted_and_its_name_used_again(tmp_path):
    save(tmp_path / "stage", numbers=np.arange(10_000))
    numbers = Folder(tmp_path / "stage")["numbers"]
    system.delete_tree(tmp_path / "stage")
    assert not list(tmp_path.rglob("*.npy"))
    save(tmp_path / "stage", numbers=np.arange(3))
    assert Folder(tmp_path / "stage")["numbers"].tolist() == [0, 1, 2]
    assert numbers[-1] == 9999


def test_a_first_build_that_fails_leaves_no_folder(write, tmp_path):
    with pytest.raises(xgrasp.XgraspError):
        xgrasp.align(write("empty.tsv"), tmp_path / "model")
    assert not (tmp_path / "model").exists()


def test_a_cache_that_cannot_be_written_names_its_variable(write, monkeypatch):
    monkeypatch.setenv("XGRASP_CACHE", str(write("a-file")))
    with pytest.raises(xgrasp.XgraspError, match="set XGRASP_CACHE"):
        xgrasp.open()

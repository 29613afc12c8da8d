"""Which model a query reads, and which it refuses."""

import json
import pickle
import shutil

import numpy as np
import pytest

import xgrasp
from xgrasp.errors import ModelError, UsageError
from xgrasp.settings import load_settings, read_config
from xgrasp.store.folder import Folder


@pytest.fixture
def copy(sample_model, tmp_path):
    return shutil.copytree(sample_model.path, tmp_path / "copy")


def words_file(model):
    return next(model.glob("stages/tokens-*/target/words.npy"))


def test_the_sample_answers_when_no_model_is_named(run, sample_model):
    done = run("translate-query", "扮演角色", "--json")
    assert done.objects[0]["translations"][0]["text"] == "play a role"
    assert "sample" in done.stderr


@pytest.mark.parametrize(("options", "env"), [(["-m", "gone"], {}), ([], {"XGRASP_MODEL": "gone"})])
def test_a_named_model_that_is_missing_is_never_the_sample(run, options, env):
    done = run("info", *options, env=env)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("Error: there is no model in gone")
    assert len(done.stderr.splitlines()) == 1


def test_a_newer_format_is_neither_read_nor_overwritten(copy, write):
    (copy / "xgrasp-model.json").write_text('{"format_version": 99, "shape": "new"}')
    with pytest.raises(ModelError, match=r"format 99.*upgrade"):
        xgrasp.open(copy)
    with pytest.raises(ModelError, match="format 99"):
        xgrasp.align(write("a.tsv", "茶\ttea"), copy, force=True)


@pytest.mark.parametrize(
    "damage",
    [
        lambda model: words_file(model).unlink(),
        lambda model: words_file(model).write_bytes(b""),
        lambda model: words_file(model).write_bytes(words_file(model).read_bytes()[:-4]),
        lambda model: next(model.glob("stages/links-*/stage.json")).write_text("[]"),
        lambda model: (model / "xgrasp-model.json").write_text("{"),
    ],
)
def test_a_damaged_model_is_refused(copy, damage):
    damage(copy)
    with pytest.raises(ModelError, match="damaged"):
        xgrasp.open(copy)


def test_verify_finds_one_changed_byte(copy, run):
    assert run("info", "--verify", "-m", copy).returncode == 0
    content = bytearray(words_file(copy).read_bytes())
    content[500] ^= 1
    words_file(copy).write_bytes(content)
    done = run("info", "--verify", "-m", copy)
    assert done.returncode == 1
    assert "words.npy does not match its digest" in done.stderr


def test_a_manifest_cannot_point_outside_its_folder(copy):
    manifest = json.loads((copy / "xgrasp-model.json").read_text())
    manifest["bitext"]["parts"]["links"] = "../../elsewhere-0"
    (copy / "xgrasp-model.json").write_text(json.dumps(manifest))
    with pytest.raises(ModelError, match="not a manifest"):
        xgrasp.open(copy)


def test_a_pickle_is_never_loaded(tmp_path, monkeypatch):
    np.save(tmp_path / "words.npy", np.array([{}], object))
    monkeypatch.delattr(pickle, "load")
    with pytest.raises(ModelError, match="not a readable array"):
        Folder(tmp_path)["words"]


def test_queries_write_nothing_and_import_nothing_heavy(copy, run):
    before = {path: path.stat().st_mtime_ns for path in [copy, *copy.rglob("*")]}
    heavy = {"numba", "jieba", "sacremoses", "scipy", "eflomal", "pyarrow", "rich"}
    for query in (["translate-query", "扮演角色"], ["patterns", "play role"], ["info"]):
        done = run(*query, "-m", copy, env={"PYTHONPROFILEIMPORTTIME": "1"})
        assert done.returncode == 0
        imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
        assert imported & {"numpy", *heavy} == {"numpy"}
    assert {path: path.stat().st_mtime_ns for path in [copy, *copy.rglob("*")]} == before


def test_options_outrank_a_config_which_outranks_the_defaults(write):
    config = read_config(write("mine.toml", "[phrases]", "top = 5", "prune = 20"))
    phrases = load_settings(config, {"phrases": {"top": 7, "prune": None}}).phrases
    assert (phrases.top, phrases.prune, phrases.max_phrase_length) == (7, 20, 7)


@pytest.mark.parametrize(
    ("lines", "named"),
    [
        (["[phrases]", "tpo = 5"], "tpo"),
        (["top = 5"], "top"),
        (["[phrase]"], "phrase"),
        (["[phrases]", "top = -1"], "phrases.top"),
        (["[phrases"], "not TOML"),
    ],
)
def test_a_bad_setting_is_named(write, lines, named):
    with pytest.raises(UsageError, match=named):
        load_settings(read_config(write("mine.toml", *lines)))


@pytest.mark.parametrize("name", ["paper", "moses", "best"])
def test_each_shipped_config_changes_something(name):
    assert load_settings(read_config(name)) != load_settings()

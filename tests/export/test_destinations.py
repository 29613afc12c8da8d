"""What an export may replace, and what its name promises."""

import gzip
import shutil
import tarfile
from pathlib import Path

import pytest
from phrase_definitions import build, lines_of

import xgrasp
from xgrasp.errors import UsageError

EXPORTS = ("phrase_table", "reordering", "lexicon", "links", "bitext", "terms")
BITEXT = [(["a", "b"], ["x"], {(0, 0), (1, 0)}), (["c"], ["y"], {(0, 0)})]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return build(tmp_path_factory.mktemp("destinations"), BITEXT, languages=("de", "en"))


@pytest.fixture
def model(built, tmp_path):
    """A copy of the model with its inputs, as when a project is moved."""
    shutil.copytree(built.path.parent, tmp_path, dirs_exist_ok=True)
    return xgrasp.open(tmp_path / "model")


def refusal(export, *arguments, **options):
    with pytest.raises(UsageError) as raised:
        export(*arguments, **options)
    return raised.value.code


@pytest.mark.parametrize("export", EXPORTS)
def test_no_export_replaces_an_input(model, tmp_path, monkeypatch, export):
    monkeypatch.chdir(tmp_path)
    Path("symbolic").symlink_to("source")
    Path("hard").hardlink_to("source")
    Path("links").rename("moved")
    for name in ("source", tmp_path / "target", "model/../source", "symbolic", "hard", "moved"):
        assert refusal(getattr(model, f"export_{export}"), name) == "output-is-input"
    assert Path("source").read_text() == "a b\nc\n"


def test_an_edited_input_is_kept_and_its_namesake_is_not(model, tmp_path, write):
    assert refusal(model.export_links, write("source", "edited")) == "output-is-input"
    model.export_links(write("elsewhere/source", "an earlier export"))
    assert (tmp_path / "elsewhere/source").read_text() == "0-0 1-0\n0-0\n"


def test_a_format_1_model_knows_an_input_by_the_name_that_was_typed(tmp_path, monkeypatch):
    with tarfile.open(Path(__file__).parents[1] / "store/format-1.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    (manifest,) = tmp_path.rglob("xgrasp-model.json")
    old = xgrasp.open(manifest.parent)
    monkeypatch.chdir(tmp_path)
    typed = Path(old._snapshot.manifest.bitext.inputs[0].files[0].old_name)
    assert not typed.is_absolute()
    typed.parent.mkdir(parents=True, exist_ok=True)
    typed.write_text("edited")
    assert refusal(old.export_links, typed) == "output-is-input"


def test_no_export_goes_among_a_models_files(model, built, tmp_path):
    (tmp_path / "model/stages").rename(tmp_path / "other-disk")
    (tmp_path / "model/stages").symlink_to(tmp_path / "other-disk")
    (tmp_path / "link").symlink_to("model/xgrasp-model.json")
    array = next((tmp_path / "other-disk").rglob("*.npy"))
    for path in (array, tmp_path / "link", tmp_path / "model/stages/x", built.path / "stages/x"):
        assert refusal(model.export_links, path) == "output-in-model"
    model.export_links(tmp_path / "model/links.txt")
    assert (tmp_path / "model/links.txt").exists()


@pytest.mark.parametrize("mode", [0o600, 0o664, 0o755])
def test_a_replaced_file_keeps_its_mode_and_its_links(model, tmp_path, write, mode):
    old = write("old.txt", "old")
    old.chmod(mode)
    (tmp_path / "link").symlink_to(old)
    model.export_links(tmp_path / "link")
    assert (old.read_text(), old.stat().st_mode & 0o777) == ("0-0 1-0\n0-0\n", mode)
    assert (tmp_path / "link").is_symlink()


@pytest.mark.parametrize(
    ("export", "name", "options", "start"),
    [
        ("terms", "G.XLSX", {}, b"PK"),
        ("terms", "g.xml", {"format": "tbx"}, b"<?xml"),
        ("phrase_table", "B.TSV.GZ", {}, b"source\ttarget"),
        ("phrase_table", "pt.Parquet", {}, b"PAR1"),
        ("phrase_table", "pt.ndjson", {}, b'{"source"'),
        ("phrase_table", "table.de-en.pl", {}, b"a b ||| x"),
        ("bitext", "b.tsv", {"format": "moses"}, b"a b\tx"),
        ("lexicon", "lex.e2f", {}, b"a x "),
        ("lexicon", "lex.f2e", {}, b"x a "),
    ],
)
def test_the_name_says_what_the_content_is(model, tmp_path, export, name, options, start):
    getattr(model, f"export_{export}")(tmp_path / name, **options)
    content = (tmp_path / name).read_bytes()
    assert (gzip.decompress(content) if name.endswith("GZ") else content).startswith(start)


@pytest.mark.parametrize(
    ("export", "name", "options", "code"),
    [
        ("terms", "g.json", {}, "unwritable-format"),
        ("terms", "g.tsv", {}, "unwritable-format"),
        ("terms", "g.csv", {"format": "xlsx"}, "misleading-name"),
        ("phrase_table", "pt.csv", {}, "unwritable-format"),
        ("phrase_table", "pt.csv", {"format": "tsv"}, "unwritable-format"),
        ("phrase_table", "pt.tar.gz", {}, "unwritable-format"),
        ("phrase_table", "pt.TSV.gz", {"format": "moses"}, "misleading-name"),
        ("phrase_table", "pt.txt", {"format": "parquet"}, "misleading-name"),
        ("lexicon", "lex.e2f", {"direction": "f2e"}, "misleading-name"),
    ],
)
def test_a_name_that_promises_something_else_is_refused(
    model, tmp_path, export, name, options, code
):
    assert refusal(getattr(model, f"export_{export}"), tmp_path / name, **options) == code
    assert not (tmp_path / name).exists()


def test_through_a_link_the_linked_files_name_decides(model, tmp_path):
    (tmp_path / "latest").symlink_to("links.jsonl")
    model.export_links(tmp_path / "latest")
    expected = lines_of(model.export_links, format="jsonl")
    assert (tmp_path / "links.jsonl").read_text().splitlines() == expected

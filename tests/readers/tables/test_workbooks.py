"""Workbooks of each kind. pairs.xls was written with xlwt, and has a hidden second sheet."""

import io
from pathlib import Path

import pytest
import xlsxwriter
from bitext_files import PAIRS, ods, ods_row, read, records, save
from corpus_building import indexed

from xgrasp.errors import BuildError, DataError

XLS = Path(__file__).with_name("pairs.xls")


def test_xls_gives_its_visible_cells_by_their_own_rows_and_columns():
    notices = []
    pairs = records(XLS, notices, columns="2,3")
    assert [(pair.source, pair.target, pair.line) for pair in pairs] == [
        ("我喝茶。", "I drink the tea.", 3),
        ("二〇二〇", "2020", 4),
    ]
    assert [notice.endswith("is hidden.") for notice in notices] == [True]


def test_xls_may_be_a_corpus(tmp_path):
    corpus = indexed(save(tmp_path, "a.xls", XLS.read_bytes()), columns="en")
    assert corpus.texts == ["I drink the tea.", "2020"]


def test_ods_with_the_empty_rows_that_libreoffice_adds(tmp_path):
    rows = [ods_row(*pair) for pair in [("zh", "en"), *PAIRS]]
    assert read(save(tmp_path, "a.ods", ods(*rows, ods_row("", repeats=1_048_000)))) == PAIRS


def test_formulas_give_their_values_and_errors_nothing(tmp_path):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        sheet = book.add_worksheet()
        sheet.write_column("A1", ["茶", "书"])
        sheet.write_formula("B1", "=LOWER(C1)", value="tea")
        sheet.write_formula("B2", "=NA()", value="#N/A")
    assert read(save(tmp_path, "a.xlsx", content.getvalue())) == [("茶", "tea"), ("书", "")]


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.xls", XLS.read_bytes()[:1500]), ("a.ods", ods("<table:table-row>"))],
    ids=["xls", "ods"],
)
def test_a_damaged_workbook_stops_even_a_folder(tmp_path, name, content):
    save(tmp_path, "0.tsv", "茶\ttea")
    save(tmp_path, name, content)
    with pytest.raises(DataError, match=rf"{name} is not a readable workbook \(.+\); save it"):
        read(tmp_path)


def test_a_damaged_workbook_is_left_out_of_a_folder_of_english(tmp_path):
    save(tmp_path, "texts/a.txt", "I drink the tea.")
    save(tmp_path, "texts/b.xls", XLS.read_bytes()[:1500])
    # A workbook with a password is a compound file, as an .xls is.
    locked = save(tmp_path, "texts/c.xlsx", XLS.read_bytes()[:8] + bytes(2000))
    corpus = indexed(tmp_path / "texts")
    assert (corpus.texts, corpus.stage.facts["skipped"]) == (["I drink the tea."], {"not_text": 2})
    with pytest.raises(DataError, match="with no password"):
        indexed(locked)


@pytest.mark.parametrize(
    ("module", "cause"),
    [("import lost", "No module named 'lost'"), ("import os; os.kill(os.getpid(), 9)", "Killed")],
)
@pytest.mark.parametrize("name", ["a.xls", "unnamed"])
def test_a_broken_installation_is_not_blamed_on_the_file(
    tmp_path, monkeypatch, name, module, cause
):
    monkeypatch.setenv("PYTHONPATH", str(save(tmp_path, "python_calamine.py", module).parent))
    with pytest.raises(BuildError, match=cause):
        read(save(tmp_path, name, XLS.read_bytes()))


def test_a_failure_to_write_is_not_blamed_on_the_file(tmp_path):
    resource = pytest.importorskip("resource")
    path = save(tmp_path, "a.ods", ods(ods_row("茶" * 500, "tea", repeats=20_000)))
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (20 << 20, limits[1]))
    try:
        with pytest.raises(BuildError, match="File too large"):
            read(path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)

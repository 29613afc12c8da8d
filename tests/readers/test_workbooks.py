"""Workbooks of each kind. pairs.xls was written with xlwt, and has a hidden second sheet."""

import io
from pathlib import Path

import pytest
import xlsxwriter
from bitext_files import PAIRS, ods, ods_row, read, save
from corpus_building import indexed

from xgrasp.errors import DataError
from xgrasp.readers.pairs import ReadOptions, read_pairs

XLS = Path(__file__).with_name("pairs.xls")


def test_xls_gives_its_visible_cells_by_their_own_rows_and_columns():
    assert list(read_pairs(XLS, "a", ReadOptions(columns="2,3"), print)) == [
        ("我喝茶。", "I drink the tea.", "a", 3),
        ("二〇二〇", "2020", "a", 4),
    ]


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

"""Input past a limit is refused by a process that has little memory and CPU time."""

import gzip
import io
import json
import subprocess
import sys
import tarfile
import tracemalloc
import zipfile
from itertools import islice

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter
from bitext_files import ods, ods_row, read, save, tmx, unit, zipped

from xgrasp.errors import DataError
from xgrasp.readers.bitext.inputs import read_pairs
from xgrasp.readers.bitext.pairs import ReadOptions

pytestmark = pytest.mark.posix

READ_UNDER_CAPS = """
import resource, sys
from pathlib import Path
from xgrasp.errors import DataError
from xgrasp.readers.bitext.inputs import read_pairs
from xgrasp.readers.bitext.pairs import ReadOptions
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64))
resource.setrlimit(resource.RLIMIT_DATA, (500 << 20, 500 << 20))
try:
    print(sum(1 for _ in read_pairs(Path(sys.argv[1]), "input", ReadOptions("zh", "en"), print)))
except DataError as error:
    print(error)
"""


def laughs():
    entities = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 11))
    return tmx(unit(zh="哈", en="&e10;"), f'<!DOCTYPE tmx [<!ENTITY e0 "ha">{entities}]>')


def workbook(cells):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        sheet = book.add_worksheet()
        for place, text in {"A1": "茶", "B1": "tea", **cells}.items():
            sheet.write(place, text)
    return content.getvalue()


def far_cell_in_any_part():
    with zipfile.ZipFile(io.BytesIO(workbook({"XFD1048576": "stray"}))) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    return zipped(
        {
            name.replace("worksheets/sheet1", "a/b"): text.replace("worksheets/sheet1", "a/b")
            for name, text in parts.items()
        }
    )


def far_cell_in_ods():
    return ods(ods_row("茶", "tea"), ods_row("", repeats=5000), ods_row("stray", gap=16_000))


def tar_of_zeros():
    member = tarfile.TarInfo("a.tsv")
    member.size = 1 << 30
    return gzip.compress(member.tobuf()) + gzip.compress(bytes(1 << 24)) * 64


def one_text_in_many_rows():
    column = pa.DictionaryArray.from_arrays([0] * 100_000, ["tea " * 10_000])
    pq.write_table(pa.table({"en": column}), content := io.BytesIO())
    return content.getvalue()


SHEET_LIMIT = "limit of 25,000,000 cells"
CASES = {
    "gzip": (lambda: gzip.compress(b"\n" * (1 << 24)) * 60, "expands past the limit"),
    "zip": (lambda: zipped({"a.tsv": b"\n" * (100 << 20)}), "expands past the limit"),
    "line": (lambda: "茶\ttea\n茶\t" + "tea " * (5 << 20), "line 2: longer than the limit"),
    "entities": (laughs, "past a limit"),
    "one large entity": (
        lambda: tmx(
            unit(zh="哈", en="&e;" * 50_000), f'<!DOCTYPE tmx [<!ENTITY e "{"a" * 50_000}">]>'
        ),
        "past a limit",
    ),
    "XML depth": (lambda: tmx(unit(zh="茶", en="<hi>" * 100_000)), "past a limit"),
    "XML breadth": (lambda: tmx("<a/>" * 5_000_000), "limit of 1,000,000 tags"),
    "JSON depth": (lambda: "[" * 1_000_000, "nested past the limit"),
    "JSON string": (lambda: '{"zh": "' + "a" * (70 << 20), "past the limit of 64 MiB"),
    "JSON record": (lambda: "[[" + f'"{"a" * 1020}", ' * 70_000, "past the limit of 64 MiB"),
    "PO entry": (
        lambda: 'msgid "a"\nmsgstr ""\n' + f'"{"a" * 999}"\n' * 17_000,
        "an entry is longer",
    ),
    "tar": (tar_of_zeros, "expands past the limit"),
    "DOCX": (lambda: zipped({"word/document.xml": b" " * (100 << 20)}), "expands past the limit"),
    "DOCX tags": (
        lambda: zipped({"word/document.xml": "<a><p>" + "<r/>" * 2_000_000}),
        "limit of 1,000,000 tags",
    ),
    "HTML depth": (lambda: "<html>" + "<div>" * 100_000, "limit of 2,048 levels"),
    "subtitles": (lambda: "WEBVTT\n" * 3_000_000, "limit of 16,000,000 characters"),
    "Parquet": (one_text_in_many_rows, "passes the limit of"),
    "far cell": (lambda: workbook({"XFD1048576": "stray"}), SHEET_LIMIT),
    "far margin": (
        lambda: ods(ods_row("", repeats=5000), ods_row("茶", "tea", gap=9000)),
        SHEET_LIMIT,
    ),
    "far cell in a part of any name": (far_cell_in_any_part, SHEET_LIMIT),
    "far cell in ODS": (far_cell_in_ods, SHEET_LIMIT),
    "one text in many cells": (lambda: ods(ods_row("a" * 30_000, repeats=100_000)), SHEET_LIMIT),
}


def read_under_caps(path):
    command = [sys.executable, "-c", READ_UNDER_CAPS, path]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("case", CASES)
def test_input_past_a_limit_is_refused(tmp_path, case):
    make, cause = CASES[case]
    assert cause in read_under_caps(save(tmp_path, "input", make()))


def test_marks_that_never_close_a_cell_take_linear_time(tmp_path):
    assert read_under_caps(save(tmp_path, "a.csv", '茶","tea\n' * 100_000)).endswith("100000\n")


def test_a_workbook_is_capped_although_its_reader_is_not(tmp_path, monkeypatch):
    path = save(tmp_path, "a.ods", ods(ods_row("茶" * 5000, "tea", repeats=10_000)))
    monkeypatch.setattr("xgrasp.readers.files.confined.FREE_MEMORY_BYTES", 100 << 20)
    with pytest.raises(DataError, match="100 MiB of memory"):
        read(path)


def test_a_folder_may_have_more_archives_than_can_be_open(tmp_path):
    for number in range(100):
        save(tmp_path, f"{number}.zip", zipped({"a.zh": "茶", "a.en": "tea"}))
    assert read_under_caps(tmp_path) == "100\n"


def test_a_folder_s_twins_are_let_go_once_read(tmp_path):
    for number in range(30):
        save(tmp_path, f"{number}.zh", "茶")
        save(tmp_path, f"{number}.en", "tea " * 25_000)
    pairs = read_pairs(tmp_path, "a", ReadOptions("zh", "en", encoding="utf-8"), print)
    tracemalloc.start()
    try:
        assert sum(1 for _ in islice(pairs, 30)) == 30
        assert tracemalloc.get_traced_memory()[0] < 2 << 20
    finally:
        tracemalloc.stop()


PAIR = "茶" * 300, "tea " * 300
LONG_INPUTS = {
    "array": lambda count: json.dumps([PAIR] * count),
    "mapping": lambda count: json.dumps({f"{PAIR[0]}{n}": PAIR[1] for n in range(count)}),
    "by id": lambda count: json.dumps({n: {"zh": PAIR[0], "en": PAIR[1]} for n in range(count)}),
    "by id, with many links": lambda count: json.dumps(
        {n: {"zh": PAIR[0], "en": PAIR[1], "links": [[0, 0]] * 60} for n in range(count)}
    ),
    "columns": lambda count: json.dumps({"zh": [PAIR[0]] * count, "en": [PAIR[1]] * count}),
    "pandas": lambda count: json.dumps(
        {"zh": dict.fromkeys(range(count), PAIR[0]), "en": dict.fromkeys(range(count), PAIR[1])}
    ),
    "beside notes": lambda count: json.dumps({"data": [PAIR] * count, "notes": [PAIR[1]] * count}),
    "PO with no blank line": lambda count: f'msgid "{PAIR[1]}"\nmsgstr "{PAIR[0]}"\n' * count,
}


@pytest.mark.parametrize("shape", LONG_INPUTS)
def test_a_long_file_is_not_held_to_the_limit_of_one_value(write, monkeypatch, shape):
    monkeypatch.setattr("xgrasp.readers.files.json_parsing.MAX_VALUE_BYTES", 600_000)
    monkeypatch.setattr("xgrasp.readers.bitext.tools.po.MAX_ENTRY_CHARACTERS", 600_000)
    pairs = read(write("a", LONG_INPUTS[shape](1000)))
    assert [(source[:300], target) for source, target in pairs] == [PAIR] * 1000


def test_xml_reads_no_other_file(write):
    secret = write("secret.txt", "secret").as_uri()
    definitions = write("a.dtd", '<!ENTITY e "secret">').as_uri()
    for doctype in (f'[<!ENTITY e SYSTEM "{secret}">]', f'SYSTEM "{definitions}"'):
        with pytest.raises(DataError, match="Entity 'e' not defined"):
            read(write("a.tmx", tmx(unit(zh="茶", en="&e;"), f"<!DOCTYPE tmx {doctype}>")))


def test_a_small_internal_entity_is_expanded(write):
    text = tmx(unit(zh="茶", en="&drink;"), '<!DOCTYPE tmx [<!ENTITY drink "tea">]>')
    assert read(write("a.tmx", text)) == [("茶", "tea")]

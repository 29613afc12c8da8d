"""Input past a limit is refused by a process that has little memory and CPU time."""

import gzip
import io
import subprocess
import sys

import pytest
import xlsxwriter
from bitext_files import read, save, tmx, unit, zipped

from xgrasp.errors import DataError

READ_UNDER_CAPS = """
import resource, sys
from pathlib import Path
from xgrasp.errors import DataError
from xgrasp.readers.pairs import ReadOptions, read_pairs
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
resource.setrlimit(resource.RLIMIT_DATA, (500 << 20, 500 << 20))
try:
    print(sum(1 for _ in read_pairs(Path(sys.argv[1]), "input", ReadOptions(), print)))
except DataError as error:
    print(error)
"""


def laughs():
    entities = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 11))
    return tmx(unit(zh="哈", en="&e10;"), f'<!DOCTYPE tmx [<!ENTITY e0 "ha">{entities}]>')


def far_cell():
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["茶", "tea"])
        sheet.write("XFD1048576", "stray")
    return content.getvalue()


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
    "sheet": (far_cell, "limit of 25,000,000 cells"),
}


@pytest.mark.parametrize("case", CASES)
def test_input_past_a_limit_is_refused(tmp_path, case):
    make, cause = CASES[case]
    command = [sys.executable, "-c", READ_UNDER_CAPS, save(tmp_path, "input", make())]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert cause in done.stdout


def test_xml_reads_no_other_file(write):
    secret = write("secret.txt", "secret").as_uri()
    definitions = write("a.dtd", '<!ENTITY e "secret">').as_uri()
    for doctype in (f'[<!ENTITY e SYSTEM "{secret}">]', f'SYSTEM "{definitions}"'):
        with pytest.raises(DataError, match="Entity 'e' not defined"):
            read(write("a.tmx", tmx(unit(zh="茶", en="&e;"), f"<!DOCTYPE tmx {doctype}>")))


def test_a_small_internal_entity_is_expanded(write):
    text = tmx(unit(zh="茶", en="&drink;"), '<!DOCTYPE tmx [<!ENTITY drink "tea">]>')
    assert read(write("a.tmx", text)) == [("茶", "tea")]

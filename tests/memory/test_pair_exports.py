import io
import json
import random
import zipfile

import pytest
from lxml import etree
from python_calamine import CalamineWorkbook
from translate.storage import tmx

import xgrasp
from xgrasp.export.units import Unit, write_units

# The rules of TMX 1.4 for the elements and attributes that xgrasp writes.
TMX_RULES = """
<!ELEMENT tmx (header, body)> <!ATTLIST tmx version CDATA #FIXED "1.4">
<!ELEMENT header EMPTY>
<!ATTLIST header creationtool CDATA #REQUIRED creationtoolversion CDATA #REQUIRED
  segtype (block|paragraph|sentence|phrase) #REQUIRED o-tmf CDATA #REQUIRED
  adminlang CDATA #REQUIRED srclang CDATA #REQUIRED datatype CDATA #REQUIRED>
<!ELEMENT body (tu*)> <!ELEMENT tu ((note|prop)*, tuv+)>
<!ATTLIST tu tuid CDATA #IMPLIED srclang CDATA #IMPLIED changedate CDATA #IMPLIED>
<!ELEMENT note (#PCDATA)> <!ELEMENT prop (#PCDATA)> <!ATTLIST prop type CDATA #REQUIRED>
<!ELEMENT tuv (seg)> <!ATTLIST tuv xml:lang CDATA #REQUIRED> <!ELEMENT seg (#PCDATA)>
"""
LONG = (
    "這是一個很長的句子，" * 8 + "結束了。",
    "This is a rather long sentence, " * 8 + "and it ends.",
)
PAIRS = [
    ("我喝茶。", "I drink tea."),
    ("我 喝茶。", "I drink TEA."),
    ("下雨了", ""),
    ("=1+1 <茶> & 書", "=1+1 <tea> & books"),
    (LONG[0] * 2, f"{LONG[1]} {LONG[1]}"),
]
KEPT = [pair for pair in PAIRS if all(pair)]


def written(export, **options):
    stream = io.BytesIO()
    export(stream, **options)
    return stream.getvalue()


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("originals")
    fields = {"changedate": "20240131T120000Z", "client": 'A&"B"', "note": "<seen>"}
    units = [Unit(*pair, fields | {"tuid": f"u{n}"}) for n, pair in enumerate(KEPT[:3])]
    with (folder / "a.tmx").open("wb") as file:
        write_units(units, ("zh-HK", "en-GB"), [], "tmx", file)
    (folder / "b.tsv").write_text("".join("\t".join(PAIRS[n]) + "\n" for n in (2, 4)), "utf-8")
    inputs = [folder / "a.tmx", folder / "b.tsv"]
    return xgrasp.align(inputs, folder / "model", jobs=1).model


def test_tmx_is_valid_and_is_read_back(model):
    content = written(model.export_bitext, format="tmx")
    root = etree.fromstring(content)
    etree.DTD(io.StringIO(TMX_RULES)).assertValid(root)
    assert [(each.source, each.target) for each in tmx.tmxfile.parsestring(content).units] == KEPT
    first = root.find("body/tu")
    assert dict(first.attrib) == {"tuid": "u0", "changedate": "20240131T120000Z"}
    assert [list(each.attrib.values()) for each in first.iter("tuv")] == [["zh-HK"], ["en-GB"]]
    assert first.findtext("prop[@type='client']") == 'A&"B"'
    assert (first.findtext("note"), first.findtext("prop[@type='x-input']")) == ("<seen>", "a.tmx")


def test_a_workbook_has_text_fields_and_no_formula(model):
    content = written(model.export_bitext, format="xlsx")
    assert b"<f>" not in zipfile.ZipFile(io.BytesIO(content)).read("xl/worksheets/sheet1.xml")
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    header, *rows = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert header[:5] == ["zh-HK", "en-GB", "score", "input", "line"]
    assert [tuple(row[:2]) for row in rows] == KEPT
    assert rows[1][header.index("tuid")] == "u1"


def test_rows_go_on_in_another_sheet(monkeypatch):
    monkeypatch.setattr("xgrasp.export.spreadsheet._ROWS_PER_SHEET", 2)
    file, units = io.BytesIO(), [Unit(f"<r>{n}&</r>", "b", {}) for n in range(3)]
    write_units(units, ("zh", "en"), [], "xlsx", file)
    book = CalamineWorkbook.from_filelike(io.BytesIO(file.getvalue()))
    assert book.sheet_names == ["Pairs", "Pairs 2"]
    assert book.get_sheet_by_index(1, load_merged_cells=False).to_python() == [
        ["zh", "en"],
        ["<r>2&</r>", "b"],
    ]


def test_json_lines_keep_in_step_with_the_links(model):
    for where, count in ((None, 5), ("input=b.tsv", 2)):
        rows = written(model.export_bitext, format="jsonl", where=where).splitlines()
        assert len(rows) == len(written(model.export_links, where=where).splitlines()) == count
    blank, long = map(json.loads, rows)
    assert (blank["source"], blank["score"]) == ("", 0)
    assert (long["target"], long["origin"]) == (PAIRS[4][1], {"input": "b.tsv", "line": 2})


@pytest.mark.parametrize("format", ["tsv", "jsonl", "parquet", "tmx", "xlsx"])
def test_nothing_may_be_selected(model, format):
    assert b"tea" not in written(model.export_bitext, format=format, min_score=1)


def test_mismatched_pairs_score_lowest(sample_model, tmp_path):
    rows = map(json.loads, written(sample_model.export_bitext, format="jsonl").splitlines())
    pairs = [[row["source"], row["target"]] for row in rows if row["source"]]
    swapped = random.Random(0).sample(range(len(pairs)), 120)
    swapped.sort(key=lambda row: len(pairs[row][1].split()))
    for one, other in zip(swapped[::2], swapped[1::2], strict=True):
        pairs[one][1], pairs[other][1] = pairs[other][1], pairs[one][1]
    (tmp_path / "a.tsv").write_text("".join("\t".join(pair) + "\n" for pair in pairs), "utf-8")
    model = xgrasp.align(tmp_path / "a.tsv", tmp_path / "model", jobs=1).model
    lines = written(model.export_links, format="jsonl").splitlines()
    scores = [json.loads(line)["score"] for line in lines]
    lowest = sorted(range(len(scores)), key=scores.__getitem__)[:120]
    # A thousand pairs teach few words; docs/alignment.md has the figure for a real corpus.
    assert len({*lowest} & {*swapped}) > 60
    kept = written(model.export_bitext, min_score=0.6).splitlines()
    assert len(kept) == sum(score >= 0.6 for score in scores)

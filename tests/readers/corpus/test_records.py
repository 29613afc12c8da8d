"""Each record is stored whole, with its origin and fields, or is left out and counted."""

import json

import pytest
import xlsxwriter
from corpus_building import indexed, records

from xgrasp.errors import DataError

TEA = "She drinks strong tea at the café."
ROLE = "He played a key role in the film."


def read(path, **options):
    return [start.fault or text for start, text in records(path, **options)]


def fields(path, **options):
    return [dict(start.fields) for start, _ in records(path, **options)]


def test_other_keys_are_fields(write):
    record = {"text": TEA, "body": ROLE, "meta": {"year": 2001, "ok": True}, "tags": ["a", 1]}
    path = write("a.jsonl", "", json.dumps(record | {"none": None, "links": [{"text": "home"}]}))
    own = {"body": ROLE, "meta.year": "2001", "meta.ok": "true", "tags": "a|1"}
    assert fields(path) == [own]
    assert indexed(path).origins == [{"input": "a.jsonl", "line": 2, **own}]


@pytest.mark.parametrize(
    ("document", "found"),
    [
        ([TEA, ROLE], [TEA, ROLE]),
        ({"train": [TEA], "test": [ROLE]}, [TEA, ROLE]),
        ({"text": [TEA, ROLE], "label": [0, 1]}, [TEA, ROLE]),
        ({"text": [TEA, ROLE]}, [f"{TEA}\n\n{ROLE}"]),
        ([{"links": [{"text": "home"}], "text": TEA}], [TEA]),
        ([{"text": "", "body": TEA}], [TEA]),
        ([{"other": 1}, {"text": TEA}, {"text": None}], ["no_text", TEA, "no_text"]),
        ({"labels": ["good"], "data": [{"text": TEA}]}, ["other_data", TEA]),
        ({"data": [{"text": TEA}], "note": {"text": ROLE}}, [TEA, ROLE]),
        ({"story": TEA, "tags": ["tea"]}, ["no_text"]),
    ],
)
def test_the_records_of_a_json_document(write, document, found):
    assert read(write("a.json", json.dumps(document, indent=1))) == found


def test_a_json_record_knows_its_array(write):
    path = write("a.json", json.dumps({"train": [{"text": TEA}], "test": [{"text": ROLE}]}))
    assert indexed(path).origins == [
        {"input": "a.json", "record": 1, "part": "train"},
        {"input": "a.json", "record": 2, "part": "test"},
    ]


@pytest.mark.parametrize(
    ("name", "lines", "found"),
    [
        (
            "a.csv",
            ["text", "It rained; we slept.", '"A cat, a dog."'],
            ["It rained; we slept.", "A cat, a dog."],
        ),
        ("a.csv", ["id,text", f"1,{TEA}", f"2,{ROLE}", "3,Well, no."], [TEA, ROLE, "Well, no."]),
        ("a.csv", ["text,id", f"{TEA},1", f"{ROLE},2", "Well, no.,3"], [TEA, ROLE, "extra_cells"]),
        (
            "a.csv",
            ["Reviews", "id,text", f"1,{TEA}", "id,text", "2"],
            ["above_header", TEA, "no_text"],
        ),
        ("a.csv", ["review,score", f"{TEA},1", f"{ROLE},2"], [TEA, ROLE]),
        (
            "a.csv",
            ["Sheet", ",review,score", f"0,{TEA},1", f"1,{ROLE},2"],
            ["above_header", TEA, ROLE],
        ),
        ("a.csv", ["type,message", f"text,{TEA}", f"text,{ROLE}"], [TEA, ROLE]),
        (
            "a.txt",
            [*[f"1.\t{TEA}"] * 20, "2.\tA b.\tC d.", ROLE],
            [*[TEA] * 20, "A b.\tC d.", ROLE],
        ),
    ],
)
def test_a_row_is_whole_or_counted(write, name, lines, found):
    assert read(write(name, *lines)) == found


def test_other_columns_are_fields_by_label_or_number(write):
    assert fields(write("a.csv", "review,score", f"{TEA},5")) == [{"score": "5"}]
    assert fields(write("a.txt", f"7\t{TEA}", f"8\t{ROLE}")) == [{"1": "7"}, {"1": "8"}]


def test_a_sheet_without_text_is_counted(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        book.add_worksheet("Sums").write_column(0, 0, [1, 2])
        book.add_worksheet("Texts").write_column(0, 0, ["text", TEA])
    corpus = indexed(tmp_path / "a.xlsx")
    assert corpus.origins == [{"input": "a.xlsx", "line": 2, "sheet": "Texts"}]
    assert corpus.left_out == [("a.xlsx", 1, "other_data"), ("a.xlsx", 2, "other_data")]


def test_all_that_is_left_out_is_listed_by_input(write, tmp_path):
    write("in/a.jsonl", *(json.dumps({"text": text}) for text in (TEA, "\u200b", ROLE)), "{")
    write("in/b.xml", "<TEI>")
    write("in/c.txt")
    write("in/d.vrt", "<doc>", "</doc>", "<doc>", "A stray title", *["tea\tNN"] * 3, "</doc>")
    assert sorted(indexed(tmp_path / "in").left_out) == [
        ("a.jsonl", 2, "empty"),
        ("a.jsonl", 4, "not_json"),
        ("b.xml", 0, "not_text"),
        ("c.txt", 0, "empty"),
        ("d.vrt", 1, "empty"),
        ("d.vrt", 4, "not_a_token"),
    ]


def test_an_input_s_documents_do_not_depend_on_the_others(write):
    paths = [
        write("a.vrt", '<doc id="empty" genre="x">'),
        write("b.vrt", "<text>", "It\tPRP", "'s\tVBZ", "been\tVBN"),
        write("c.vrt", *["Tea\tNN"] * 4, "cups\t??"),
        write("d.txt", "No stop, and signi-"),
        write("e.txt", "ficant, they said."),
    ]
    together, alone = indexed(*paths), [indexed(paths[at]) for at in (1, 3, 4)]
    others = [0, 2, 3]
    assert [together.documents[at] for at in others] == [each.documents[0] for each in alone]
    assert [together.origins[at] for at in others] == [each.origins[0] for each in alone]
    assert [together.annotation(at) for at in others] == [each.annotation(0) for each in alone]


def test_a_corpus_in_another_language(write):
    path = write("a.tsv", "1\t他在电影中扮演重要角色。我喝茶。", "2\t這是少數組織的看法。")
    corpus = indexed(path, lang="zh")
    assert corpus.documents[0] == ("a.tsv:1", ["他在电影中扮演重要角色。", "我喝茶。"])
    assert "角色" in corpus.written(0)
    with pytest.raises(DataError, match="not in the language `zh`"):
        indexed(write("b.txt", TEA), lang="zh")

"""Each record is stored with its origin, or else counted or named."""

import json

import pytest
from bitext_files import PAIRS, TSV, read, records, save, zipped

from xgrasp.errors import DataError
from xgrasp.readers.bitext.inputs import find_inputs, read_inputs
from xgrasp.readers.bitext.pairs import ReadOptions

OPTIONS = ReadOptions("zh", "en")


def test_each_file_or_pair_of_twins_is_an_input_that_can_be_read_alone(tmp_path):
    save(tmp_path, "a/pairs.tsv", TSV)
    save(tmp_path, "b.zip", zipped({"ui.zh_TW": "茶", "ui.en": "tea"}))
    table, twins = find_inputs(tmp_path, None, OPTIONS, print)
    assert (table.name, twins.name) == ("a/pairs.tsv", "b.zip/ui.zh_TW")
    [pair] = read_inputs([twins], OPTIONS, print)
    assert (pair.target, pair.input, pair.line, pair.tags) == ("tea", twins.name, 1, ("zh-TW", ""))
    assert records(tmp_path / "a/pairs.tsv")[0].input == "pairs.tsv"


def test_linked_folders_are_read_once_and_a_broken_link_is_named(tmp_path):
    save(tmp_path, "in/own/a.tsv", "茶\ttea")
    save(tmp_path, "out/b.tsv", "书\tbook")
    save(tmp_path, "beside.tsv", "水\twater")
    links = {"in/alias": "in/own", "in/out": "out", "out/back": "in", "in/up": ".", "in/x": "gone"}
    for link, folder in links.items():
        (tmp_path / link).symlink_to(tmp_path / folder)
    notices = []
    assert [pair.input for pair in records(tmp_path / "in", notices)] == ["out/b.tsv", "own/a.tsv"]
    assert [notice.endswith("x is a broken link, or not a file.") for notice in notices] == [True]


def test_a_bitext_is_read_whatever_its_name_and_all_else_is_named(tmp_path):
    save(tmp_path, "license.tsv", TSV)
    save(tmp_path, "licence.txt", TSV)
    save(tmp_path, "README.txt", "A corpus.\nIts columns:\n中文\tsome English\n")
    others = [save(tmp_path, f"picture{number}.png", "").name for number in range(12)]
    notices = []
    assert read(tmp_path, notices) == PAIRS * 2
    assert [name for name in ["README.txt", *others] if name not in " ".join(notices)] == []


@pytest.mark.parametrize("columns", [None, "1,2"])
def test_a_row_with_a_stray_tab_is_left_out_and_a_quoted_tab_is_text(tmp_path, columns):
    rows = '第一条\t喝茶。\tDrink tea.\n好\t"very\tgood"\n茶\ttea\t\n'
    pairs = records(save(tmp_path, "a.tsv", TSV * 2 + rows), columns=columns)[-3:]
    expected = [("", "malformed"), ("very\tgood", None), ("tea", None)]
    assert [(pair.target, pair.left_out) for pair in pairs] == expected


def test_other_columns_are_fields(write):
    path = write("a.csv", "id,zh_TW,en,,id", "1,茶,tea,x,9", ",書,book,,")
    assert [(pair.fields, pair.tags) for pair in records(path)] == [
        ({"id": "1", "column 4": "x", "column 5": "9"}, ("zh-TW", "")),
        ({}, ("zh-TW", "")),
    ]


def test_other_keys_are_fields_however_late_they_appear(write):
    late = {
        "zh": ["一。", "二。"],
        "en": ["One.", "Two."],
        "meta": {"year": 2020},
        "links": [[0, 0]],
    }
    values = [{"zh": "茶", "en": "tea"}] * 2500 + [late]
    for name, text in {"a.json": json.dumps(values), "a.jsonl": map(json.dumps, values)}.items():
        last = records(write(name, *[text] if name == "a.json" else text))[-1]
        assert (last.target, last.line, last.is_record) == ("One. Two.", 2501, name == "a.json")
        assert last.fields == {"meta.year": "2020", "links": "[[0, 0]]"}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.ass": "[Script Info]\nDialogue: 0,Default,茶\\Ntea\n"}, "not valid SRT, ASS or VTT"),
        ({"zh.json": '{"saveErr": "无法保存", "closeAll": "全部关闭"}'}, "keys such as saveErr"),
        ({"a.po": 'msgid "btn_close"\nmsgstr "关闭"\n'}, "keys such as btn_close"),
        ({"zh.ini": "open=打开\nshut=关闭", "en.ini": "open=Open\nshut=Shut"}, "such as open="),
    ],
)
def test_cues_and_keys_are_refused_with_the_cause(tmp_path, files, cause):
    for name, text in files.items():
        save(tmp_path, name, text)
    with pytest.raises(DataError, match=cause):
        read(tmp_path)


@pytest.mark.parametrize(
    ("language", "encoding", "text"),
    [
        ("pl", "cp1250", "Mały chłopiec śpi w łóżku, a książka leży na stole."),
        ("pl", "iso8859-2", "Mały chłopiec śpi w łóżku, a książka leży na stole."),
        ("ru", "cp1251", "Маленький мальчик спит, а книга лежит на столе."),
        ("ja", "shift_jis", "男の子が寝ていて、本が机の上にあります。"),
    ],
)
def test_the_old_encodings_of_the_given_language_are_found(tmp_path, language, encoding, text):
    pair = text, "The boy is asleep and the book is on the table."
    assert read(save(tmp_path, "a.tsv", "\t".join(pair).encode(encoding)), src_lang=language) == [
        pair
    ]

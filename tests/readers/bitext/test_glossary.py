import pytest

from xgrasp.errors import DataError
from xgrasp.readers.bitext.glossary import read_glossary


def read(path):
    notices = []
    return read_glossary(path, ("zh", "en"), notices.append), notices


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("plain.tsv", ["茶\ttea\t2.5", "", "下订单\tplace an order"]),
        ("comment.tsv", ["# My terms", "茶\ttea\t2.5", "下订单\tplace an order\t"]),
        ("swapped.tsv", ["tea\t茶\t2.5", "place an order\t下订单\t1"]),
        ("named.csv", ["note,en,Weight,zh", "a drink,tea,2.5,茶", ",place an order,,下订单"]),
        ("roles.tsv", ["source\ttarget\tweight", "茶\ttea\t2.5", "下订单\tplace an order\t1"]),
    ],
)
def test_layouts(write, name, lines):
    entries = [("茶", "tea", 2.5), ("下订单", "place an order", 1)]
    assert read(write(name, *lines)) == (entries, [])


def test_a_column_of_comments_is_no_weight(write):
    path = write("terms.tsv", "茶\ttea\tnoun", "喝\tdrink\tverb")
    assert read(path) == ([("茶", "tea", 1), ("喝", "drink", 1)], [])


@pytest.mark.parametrize("weight", ["many", "-1", "nan", "inf", "1e30"])
def test_a_bad_weight_is_skipped_by_file_and_line(write, weight):
    path = write("terms.tsv", "茶\ttea", "喝\tdrink", f"书\tbook\t{weight}")
    entries, [notice] = read(path)
    assert [entry.target for entry in entries] == ["tea", "drink"]
    assert notice.startswith(f"{path}, line 3: the weight '{weight}' is not a number")
    assert "skipped" in notice


def test_a_term_alone_is_skipped(write):
    entries, [notice] = read(write("terms.tsv", "茶\ttea", "喝", "书\tbook"))
    assert len(entries) == 2
    assert "line 2: a term or its translation is missing" in notice


@pytest.mark.parametrize("lines", [[], ["茶", "书"], ["茶\ttea\tmany"]])
def test_a_glossary_without_entries_is_refused(write, lines):
    with pytest.raises(DataError, match=r"terms\.tsv"):
        read(write("terms.tsv", *lines))


def test_a_real_term_list(shared_data):
    entries, _ = read(shared_data / "formats" / "tico19-terms.en-zhTW.csv")
    assert entries[0] == ("具傳染性", "contagious", 1)

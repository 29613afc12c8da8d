import json

import pytest

import xgrasp
from xgrasp.errors import QueryError, UsageError
from xgrasp.store.snapshot import Snapshot

RECORDS = [
    {"genre": "news", "year": 1999, "date": "1999-12-31", "stamp": "19991231T235959Z"},
    {"genre": "fiction", "year": 2004, "date": "2004-05-31", "stamp": "20040531T120000Z"},
    {"genre": "news [old]", "year": 2010, "date": "2010-12-31", "line": "x", "tags": ["a", "b"]},
    {"year": 900, "tags": ["b"], "client": "own"},
]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    file = tmp_path_factory.mktemp("origins") / "texts.jsonl"
    file.write_text("\n".join(json.dumps({"text": "Tea is hot."} | each) for each in RECORDS))
    return xgrasp.index_corpus(
        file, file.with_name("model"), vectors=False, fields="client=X"
    ).model


@pytest.fixture
def corpus(model):
    return Snapshot(model.path).generals["en"]


@pytest.mark.parametrize(
    ("where", "documents"),
    [
        ("genre=news", [0]),
        ("genre=news|fiction", [0, 1]),
        ("genre=news*", [0, 2]),
        ("genre=news [old]", [2]),
        ("year=2000..2010", [1, 2]),
        ("year=..1999", [0, 3]),
        ("year=900|2005..", [2, 3]),
        ("date=2000..2010", [1, 2]),
        ("date=2004-05..2004-06", [1]),
        ("stamp=2000..2010", [1]),
        ("stamp=2004-05-01..2004-05-31", [1]),
        ("tags=b", [2, 3]),
        ("client=X", [0, 1, 2, 3]),
        (["genre=news*", "year=2000.."], [2]),
        ({"input": "*.jsonl", "year": 900}, [3]),
    ],
)
def test_records_are_selected(corpus, where, documents):
    assert corpus.select(where).nonzero()[0].tolist() == documents


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ("kind=news", "the fields are client, date, genre, input, "),
        ("genre=news|poetry", r"genre=poetry; the values are fiction, news, news \[old\]"),
        ("genre", "expected KEY=VALUE"),
    ],
)
def test_what_is_unknown_lists_what_there_is(corpus, where, message):
    with pytest.raises(QueryError, match=message):
        corpus.select(where)


def test_an_origin_has_the_place_and_the_fields(corpus, model):
    origin = corpus.origin(2)
    assert (origin["input"], origin["line"], origin["line_field"]) == ("texts.jsonl", 3, "x")
    assert (origin["tags"], origin["client"]) == ("a|b", "X")
    origins = corpus.origins
    genres = [origins.value(entry) if entry >= 0 else None for entry in origins.column("genre")]
    assert genres == [each.get("genre") for each in RECORDS]
    [tags] = (field for field in model.info().halves[0].fields if field.key == "tags")
    assert (tags.distinct, tags.values) == (2, ["a", "b"])


def test_set_cannot_give_a_reserved_key(model):
    with pytest.raises(UsageError, match="cannot give `input`"):
        xgrasp.index_corpus(model.path.with_name("texts.jsonl"), model.path, fields=["input=x"])

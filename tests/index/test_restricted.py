"""A part of a text answers as a model of only that part does."""

import json
import pickle
from collections import Counter

import numpy as np
import pytest

import xgrasp
from xgrasp.errors import QueryError
from xgrasp.index import restricted


def build(folder, name, records):
    path = folder / f"{name}.jsonl"
    path.write_text("".join(f"{json.dumps(record)}\n" for record in records), encoding="utf-8")
    return xgrasp.index_corpus(path, folder / name, vectors=False, jobs=1).model


@pytest.fixture(scope="module")
def records(sample_model):
    texts = sample_model._corpus().tokens.texts.tolist()
    return [
        {"text": " ".join(texts[number::150]), "genre": "abc"[number % 3], "year": 1900 + number}
        for number in range(150)
    ]


@pytest.fixture(scope="module")
def whole(records, tmp_path_factory):
    return build(tmp_path_factory.mktemp("whole"), "whole", records)


@pytest.fixture(
    scope="module",
    params=[
        (["genre=a|b"], lambda record: record["genre"] != "c"),
        ({"genre": "c", "year": "1950.."}, lambda it: it["genre"] == "c" and it["year"] >= 1950),
    ],
)
def part(request, records, tmp_path_factory):
    where, is_wanted = request.param
    return where, build(tmp_path_factory.mktemp("part"), "part", filter(is_wanted, records))


def counts(found):
    entries = (*found.between, *found.before, *found.after)
    patterns = {(each.pattern, each.count) for each in entries}
    return found.lemmas, found.hits, set(found.distances), patterns


def test_every_query_answers_as_the_part_does(whole, part):
    where, alone = part
    for query in ("play role", "the of", "important", "make a decision"):
        options = {"top": 1000, "examples": 0, "noun_classes": False}
        found = whole.patterns(query, where=where, **options)
        assert counts(found) == counts(alone.patterns(query, **options))
        assert 0 < found.hits < whole.patterns(query).hits
        assert not found.collocations
        lines = [
            [(line.left, line.match, line.right) for line in model.concordance(query, **own).lines]
            for model, own in ((whole, {"where": where}), (alone, {}))
        ]
        assert lines[0] == lines[1]
    for pattern in ("adj. n.", "play * role", "MD _"):
        phrases = whole.search(pattern, top=9999, where=where).phrases
        expected = alone.search(pattern, top=9999).phrases
        assert Counter((each.count, each.share) for each in phrases) == Counter(
            (each.count, each.share) for each in expected
        )
        assert {each.text.lower() for each in phrases} == {each.text.lower() for each in expected}
    for expression in ("role", "NOT role", "play NEAR role", '"a role" OR decision'):
        assert whole.hits(expression, where=where) == alone.hits(expression)


def test_the_store_has_the_totals_of_the_part(whole, part, monkeypatch):
    monkeypatch.setattr(restricted, "_TOKENS_AT_ONCE", 1000)
    store = pickle.loads(pickle.dumps(whole._corpus(where=part[0]).tokens))
    alone = part[1]._corpus().tokens
    for total in ("document_count", "sentence_count", "token_count"):
        assert getattr(store, total) == getattr(alone, total)
    lengths = store.postings.lengths
    assert lengths[lengths > 0].tolist() == alone.postings.lengths[1:].tolist()
    counted = np.bincount(store.words[store.postings.values], minlength=len(store.word_counts))
    assert counted.tolist() == store.word_counts.tolist()


def test_lines_say_where_they_are_from(whole, run):
    (found,) = run("search", "role", "--where", "genre=b", "--json", "-m", whole.path).objects
    assert {line["origin"]["genre"] for line in found["lines"]} == {"b"}
    assert whole.patterns("role", where=["genre=a", "year=1901"]).hits == 0
    with pytest.raises(QueryError, match="genre"):
        whole.search("role", where="kind=a")

"""A part of a text answers as a model of only that part does."""

import pickle
import re
from collections import Counter
from operator import attrgetter

import numpy as np
import pytest

import xgrasp
from xgrasp.errors import QueryError
from xgrasp.index import restricted


def build(folder, documents):
    (folder / "text").mkdir()
    for name, text in documents.items():
        (folder / "text" / name).write_text(text, encoding="utf-8")
    return xgrasp.index_corpus(folder / "text", folder / "model", vectors=False, jobs=1).model


@pytest.fixture(scope="module")
def documents(sample_model):
    texts = sample_model._corpus().tokens.texts.tolist()
    return {f"{n:02}{'abc'[n % 3]}.txt": " ".join(texts[n::60]) for n in range(60)}


@pytest.fixture(scope="module")
def whole(documents, tmp_path_factory):
    return build(tmp_path_factory.mktemp("whole"), documents)


@pytest.fixture(
    scope="module",
    params=[("input=*a.txt|*b.txt", r"..[ab]"), (["input=*c.txt", "input=*[345]?c*"], r"[345].c")],
)
def part(request, documents, tmp_path_factory):
    where, names = request.param
    chosen = {name: text for name, text in documents.items() if re.match(names, name)}
    return where, build(tmp_path_factory.mktemp("part"), chosen)


def counts(found):
    entries = (*found.between, *found.before, *found.after)
    patterns = {(each.pattern, each.count) for each in entries}
    main = [(each.pattern, each.count) for each in found.main]
    return found.lemmas, found.hits, set(found.distances), patterns, found.uses, sorted(main)


def scores(collocations):
    """Examples are ranked by how common their words are in the whole text, so they may differ."""
    measures = attrgetter("count", "mi", "log_dice", "log_likelihood", "t_score")
    return [(each.relation, each.collocate, *measures(each)) for each in collocations]


def test_collocations_are_those_of_the_part(whole, part):
    where, alone = part
    names = {line.document for line in alone.search("det.", lines=1000).lines}
    for word in ("role", "make", "take", "important", "in", "very"):
        options = {"top": 1000, "min_count": 1}
        found = whole.collocations(word, where=where, **options)
        expected = alone.collocations(word, **options)
        assert (found.count, found.pos) == (expected.count, expected.pos)
        assert scores(found.collocations) == scores(expected.collocations)
        assert {each.example.document for each in found.collocations} <= names
    assert whole.collocations("make", where=where).collocations


def test_every_query_answers_as_the_part_does(whole, part):
    where, alone = part
    for query in ("play role", "the of", "be", "make a decision"):
        options = {"top": 1000, "examples": 0, "noun_classes": False}
        found = whole.patterns(query, where=where, **options)
        assert counts(found) == counts(alone.patterns(query, **options))
        assert found.hits < whole.patterns(query).hits
        assert scores(found.collocations) == scores(alone.patterns(query, **options).collocations)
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


def test_lists_comparisons_and_synonyms_are_those_of_the_part(whole, part):
    where, alone = part
    for options in ({}, {"forms": True, "top": 0}, {"n": 3}, {"pos": "verb _", "tags": True}):
        assert whole.frequencies(where=where, **options) == alone.frequencies(**options)
    assert whole.keywords(where=where, against=whole) == alone.keywords(against=whole)
    by_input = whole.search("*ing", by="input", where=where).groups
    assert by_input == alone.search("*ing", by="input").groups
    for words in (("make", "take"), ("good", "well"), ("much", "many")):
        found, expected = whole.compare(*words, where=where), alone.compare(*words)
        assert (found.counts, found.totals) == (expected.counts, expected.totals)
        for name in ("first", "second", "both"):
            assert scores(getattr(found, name)) == scores(getattr(expected, name))
    for method in ("best", "score1", "score2", "score3", "score4"):
        question = "role", ["part", "decision", "rain"]
        options = {"method": method, "context": "Parents play an important role."}
        assert whole.synonym(*question, where=where, **options) == alone.synonym(
            *question, **options
        )
    for word in ("make", "important"):
        assert whole.similar(word, where=where) == alone.similar(word)
    with pytest.raises(QueryError, match="whole corpus"):
        whole.synonym("role", ["part"], method="lsa", where=where)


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
    (found,) = run("search", "role", "--where", "input=*b.txt", "--json", "-m", whole.path).objects
    assert {line["origin"]["input"][-5:] for line in found["lines"]} == {"b.txt"}
    assert whole.patterns("role", where=["input=*a.txt", "input=*b.txt"]).hits == 0
    with pytest.raises(QueryError, match="fields are input"):
        whole.search("role", where="kind=a")


def test_a_bitext_is_restricted_by_its_pairs(write, tmp_path):
    old = write("old.tsv", "我喝茶。\tI drink tea.", "他喝水。\tHe drinks water.")
    new = write("new.tsv", "她喝咖啡。\tShe drinks coffee.", "我喝茶。\tI drink tea.")
    model = xgrasp.align([old, new], tmp_path / "model", jobs=1).model
    lines = model.concordance("drink", where={"input": "new.tsv"}).lines
    assert [(line.right, line.origin["input"], line.origin["line"]) for line in lines] == [
        (" tea.", "new.tsv", 2),
        (" coffee.", "new.tsv", 1),
    ]
    assert model.search("咖啡 _", lang="zh", where="input=new.tsv").hits == 1
    assert [model.patterns("咖啡", where=f"input={n}.tsv").hits for n in ("new", "old")] == [1, 0]

"""Word lists and keywords, against counts made by hand."""

import csv
import random
from collections import Counter, defaultdict

import pytest
from python_calamine import CalamineWorkbook
from tagged_corpus import random_sentences, tagged_model, token

import xgrasp
from xgrasp.budget import costs
from xgrasp.errors import QueryError
from xgrasp.grasp.frequencies import grams
from xgrasp.index import restricted

WORDS = [
    *("the/DT", "in/IN", "big/JJ", "bigger/JJR/big", "dog/NN", "dogs/NNS/dog", "dog/VB"),
    *("saw/VBD/see", "saw/NN", "see/VB", ",/,", "=1+1/NN"),
]
SENTENCES = random_sentences(random.Random(1), WORDS, 300, 9)
CLASSES = {"noun": ("NN", "NNS"), "adj": ("JJ", "JJR"), "verb": ("VB", "VBD"), "IN": ("IN",)}


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    cell = "a/DT stem/NN cell/NN is/VBZ/be big/JJ"
    sentences = [each for other in SENTENCES[:40] for each in (cell, other)]
    return tagged_model(tmp_path_factory.mktemp("lists"), SENTENCES + sentences)


def by_hand(n, pos=None, forms=False, tags=False):
    counts, documents = Counter(), defaultdict(set)
    classes = [CLASSES.get(name) for name in (pos or "").split()]
    named = classes if len(classes) == n else (classes or [None]) * n
    for number, sentence in enumerate(SENTENCES):
        tokens = [token(each) for each in sentence.split()]
        for gram in zip(*(tokens[at:] for at in range(n)), strict=False):
            fits = [
                not wanted or tag in wanted for (_, tag, _), wanted in zip(gram, named, strict=True)
            ]
            if (all if len(classes) == n else any)(fits) and all(form != "," for form, *_ in gram):
                text = " ".join(
                    tag if tags and tag not in ("IN", *(wanted or ())) else form if forms else lemma
                    for (form, tag, lemma), wanted in zip(gram, named, strict=True)
                )
                counts[text] += 1
                documents[text].add(number // 10)
    return {text: (count, len(documents[text])) for text, count in counts.items()}


@pytest.mark.parametrize("is_cramped", [False, True])
@pytest.mark.parametrize(
    "options",
    [
        {"n": 1},
        {"n": 1, "forms": True},
        {"n": 1, "pos": "noun"},
        {"n": 1, "tags": True},
        {"n": 2, "pos": "adj noun", "forms": True},
        {"n": 3, "pos": "verb"},
        {"n": 3, "pos": "verb _ _", "tags": True},
        {"n": 2, "pos": "noun", "tags": True},
        {"n": 6},
    ],
    ids=str,
)
def test_counts_and_documents(model, options, is_cramped, monkeypatch):
    if is_cramped:
        monkeypatch.setattr(restricted, "_TOKENS_AT_ONCE", 100)
        monkeypatch.setattr(grams, "_KEYS_AT_ONCE", 7)
        monkeypatch.setattr(grams, "_WORDS_BY_POSTINGS", 0)
        monkeypatch.setattr(costs, "COUNTED_GRAMS", costs.Cost(7_000_000))
    where = "id=doc?|doc[12]?"
    found, expected = model.frequencies(top=0, where=where, **options), by_hand(**options)
    assert {each.text: (each.count, each.documents) for each in found.items} == expected
    assert (found.total, found.distinct) == (len(" ".join(SENTENCES).split()), len(expected))
    assert found.items[0].per_million == round(1e6 * found.items[0].count / found.total, 3)
    top = model.frequencies(top=3, where=where, **options).items
    assert [each.count for each in top] == sorted((n for n, _ in expected.values()), reverse=True)[
        :3
    ]


def test_keywords_against_the_rest_and_another_model(model, sample_model):
    where = "id=doc3?"
    words = model.keywords(where=where).items
    assert {each.text for each in words} == {"a", "stem", "cell", "be"}
    assert {(each.count, each.reference_count, each.documents) for each in words} == {(40, 0, 8)}
    phrases = model.keywords(where=where, n=2).items
    assert [each.text for each in phrases] == ["stem cell"]
    found = model.keywords(against=sample_model.path, top=0)
    big = next(each for each in found.items if each.text == "big")
    assert (big.count, big.reference_count) == (
        model.search("big").hits,
        sample_model.search("big").hits,
    )
    assert not model.keywords(against=xgrasp.open(model.path), n=2).items


@pytest.mark.parametrize(
    ("method", "options", "code"),
    [
        ("frequencies", {"n": 7}, "out-of-range"),
        ("frequencies", {"n": 3, "pos": "adj noun"}, "classes-and-words"),
        ("frequencies", {"pos": "nown"}, "not-a-choice"),
        ("frequencies", {"where": "genre=news"}, "unknown-field"),
        ("keywords", {}, "no-reference"),
        ("keywords", {"where": "id=*"}, "no-reference"),
    ],
)
def test_refusals(model, method, options, code):
    with pytest.raises(QueryError) as refusal:
        getattr(model, method)(**options)
    assert refusal.value.code == code


def test_an_empty_part_has_no_items(model):
    for n in (1, 2):
        assert model.frequencies(n=n, where=["id=doc1", "id=doc2"]).items == ()
        assert model.keywords(n=n, where=["id=doc1", "id=doc2"]).items == ()


def test_a_list_is_saved_with_its_text_as_text(model, run, tmp_path):
    count = model.search(r"=1+1").hits
    done = run("frequencies", "--save", "words.csv", "-m", model.path)
    assert (done.stdout, done.stderr) == ("", "Saved 11 rows to words.csv.\n")
    with (tmp_path / "words.csv").open(encoding="utf-8-sig", newline="") as file:
        assert {row["text"]: row["count"] for row in csv.DictReader(file)}["'=1+1"] == str(count)
    done = run("search", "-", "--save", "hits.xlsx", "-m", model.path, stdin="=1+1\n_\nstem\n")
    assert done.returncode == 2
    workbook = CalamineWorkbook.from_path(tmp_path / "hits.xlsx")
    assert workbook.get_sheet_by_name("search", load_merged_cells=False).to_python() == [
        ["query", "phrase", "count", "share"],
        ["=1+1", "=1+1", count, 1],
        ["stem", "stem", 40, 1],
    ]
    refused = run("keywords", "--save", "words.docx", "-m", model.path)
    assert "formats are csv, xlsx" in refused.stderr

"""Wildcard search and the concordance."""

import pytest
from tagged_corpus import tagged_model

import xgrasp
from xgrasp.errors import QueryError
from xgrasp.grasp.search.phrases import search_phrases
from xgrasp.grasp.search.syntax import parse

SENTENCES = [
    "We/PRP discuss/VBP the/DT issue/NN often/RB ./.",
    "They/PRP discuss/VBP the/DT issue/NN again/RB ./.",
    "I/PRP discussed/VBD/discuss the/DT issue/NN",
    "Ann/NNP discuss/VBP about/IN the/DT issue/NN badly/RB ./.",
    "a/DT big/JJ old/JJ house/NN",
    "a/DT large/JJ house/NN in/IN London/NNP",
    "do/VBP n't/RB/not go/VB and|or/CC stay/VB ?/.",
    "(/-LRB- home/NN )/-RRB-",
]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return tagged_model(tmp_path_factory.mktemp("search"), SENTENCES)


@pytest.mark.parametrize(
    ("pattern", "phrases"),
    [
        (
            "discuss ?about the issue",
            {"discuss the issue": 2, "discussed the issue": 1, "discuss about the issue": 1},
        ),
        ('"discuss" det. n.', {"discuss the issue": 2}),
        ("discussed _ issue", {"discussed the issue": 1}),
        ("a * house", {"a big old house": 1, "a large house": 1}),
        ("a * * house", {"a big old house": 1, "a large house": 1}),
        ("?adj. ?adj. adj. house", {"big old house": 1, "old house": 1, "large house": 1}),
        ("big/large/RB _", {"big old": 1, "large house": 1, "often .": 1, "again .": 1,
                            "badly .": 1, "n't go": 1}),
        ("house prep. NNP", {"house in London": 1}),
        ("IN(about) DT", {"about the": 1}),
        ("house _ _ _", {}),
        ("issue * Ann", {}),
        ("don’t v.", {"do n't go": 1}),
        (r"and\/or stay ?", {"and/or stay ?": 1}),
        ("?don't go", {"do n't go": 1, "go": 1}),
        ("don't/we v.", {"do n't go": 1, "we discuss": 1}),
        ("(home)", {"( home )": 1}),
        ("unicorn", {}),
        ("dis*ed", {"discussed": 1}),
        ("*se/ho?e", {"house": 2, "home": 1}),
        ("*S* *en", {"issue often": 1}),
        ("ag?in", {"again": 1}),
        ("stay？", {"stay ?": 1}),
        ('"discuss the issue"', {"discuss the issue": 2}),
        ('?"big old"/large house', {"big old house": 1, "large house": 1, "house": 2}),
        ("“discuss” ？about det n", {"discuss the issue": 2, "discuss about the issue": 1}),
        ("a ～ house／issue", {"a big old house": 1, "a large house": 1}),
    ],
)  # fmt: skip
def test_phrases_and_counts(model, pattern, phrases):
    found = model.search(pattern, lines=100)
    assert {each.text: each.count for each in found.phrases} == phrases
    assert found.hits == sum(phrases.values()) == model.concordance(pattern, pattern=True).hits
    assert [each.share for each in found.phrases] == [
        each.count / found.hits for each in found.phrases
    ]
    assert bool(found.lines) == bool(phrases)


def test_similar_words_come_from_the_caller(model):
    corpus = model._snapshot.require_english()
    items = parse(corpus.tokens, "a ~big", 4, {"big": ["large", "huge"]}.get)
    found = search_phrases(corpus, "a ~big", items, 10, 0)
    assert {each.text for each in found.phrases} == {"a big", "a large"}


def test_similar_words_widen_a_search_of_the_sample(sample_model):
    narrow, wide = sample_model.search("a key role"), sample_model.search("a ~key role")
    assert {each.text for each in wide.phrases} >= {"a key role", "an important role"}
    assert wide.hits > narrow.hits


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        ("", "needs a word"),
        ("_ * ?a", "needs a word"),
        ("a * * * * * house", "over 256 variants"),
        ("~a/~b/~c ?~d ~e ~f", "similar to more than 5"),
        ("IN(on", r"cannot read `IN\(on`"),
        ("a/", "cannot read"),
        ("/a", "cannot read"),
        ("a/_", "cannot read"),
        ("a ??big", "cannot read"),
        ('"big old', "cannot read"),
        ("house\\", "cannot read"),
        ("ZZ(on)", "ZZ is not a tag"),
        ("NN[DRAGON]", "take one of TOPS, ACT"),
        ("VB[ACT]", "tags of nouns take"),
        ("a " * 600, "longer than"),
    ],
)
def test_malformed_patterns_are_refused(model, pattern, message):
    with pytest.raises(QueryError, match=message):
        model.search(pattern)


@pytest.mark.parametrize(
    ("sort", "subjects"),
    [
        ("corpus", ["We ", "They ", "I ", "Ann "]),
        ("left", ["Ann ", "I ", "They ", "We "]),
        ("right", ["I ", "They ", "Ann ", "We "]),
    ],
)
def test_the_concordance_is_sorted_and_paged(model, sort, subjects):
    pages = [
        model.concordance("issue discuss", sort=sort, page=page, page_size=3) for page in (1, 2, 3)
    ]
    assert [(page.hits, page.pages, len(page.lines)) for page in pages] == [
        (4, 2, 3),
        (4, 2, 1),
        (4, 2, 0),
    ]
    assert [line.left for page in pages for line in page.lines] == subjects


def test_the_concordance_of_an_instance_and_for_a_learner(model):
    (line,) = model.concordance("DT JJ house", instance="a large house").lines
    assert (line.left, line.match, line.right) == ("", "a large house", " in London")
    assert model.concordance("discuss", sort="learner").lines[-1].left == "I "
    with pytest.raises(QueryError, match="one word for each item"):
        model.concordance("DT JJ house", instance="house")


def test_the_command(model, run):
    shown = run("search", "discuss ?about the issue", "-m", model.path).stdout.splitlines()
    assert shown[2].split() == ["2", "50.0%", "discuss", "the", "issue"]
    assert len({line.index("[") for line in shown if "[" in line}) == 1
    (bracketed,) = run("search", "-LRB- home -RRB-", "--json", "-m", model.path).objects
    assert bracketed["phrases"] == [{"text": "( home )", "count": 1, "share": 1}]
    refused = run("search", "_ _", "-m", model.path)
    assert refused.returncode == 2
    assert refused.stderr == "Error: a search needs a word, class or tag that is not optional\n"


def test_a_word_is_cut_as_the_corpus_mostly_has_it(tmp_path):
    sentences = [
        *["do/VBP n't/RB/not go/VB"] * 2,
        "the/DT don'ts/NNS/don't",
        "learn/VB C++/NNP",
        *["C/NN and/CC +/SYM"] * 3,
    ]
    model = tagged_model(tmp_path, sentences)
    assert [model.search(pattern).hits for pattern in ("don't v.", "v. C++")] == [2, 1]
    assert model.patterns("learn C++").hits == 1
    assert model.patterns("don't go").between[0].instances[0].wording == "don't go"


def test_hits_by_a_field_are_those_of_each_part(write, tmp_path):
    records = [
        '{"text": "We get it. They got one.", "year": 2010, "topic": ["a", "b"]}',
        '{"text": "We obtain it.", "year": 999, "topic": "c"}',
        '{"text": "Get out", "year": 2010, "topic": "b"}',
    ]
    model = xgrasp.index_corpus(
        write("a.jsonl", *records), tmp_path / "m", vectors=False, jobs=1
    ).model

    def groups(key, **options):
        found = model.search("get", by=key, **options).groups
        return [(each.value, each.hits, each.per_million) for each in found]

    assert groups("year") == [("999", 0, 0), ("2010", 3, 300_000)]
    assert groups("topic") == [("b", 3, 300_000), ("a", 2, 250_000), ("c", 0, 0)]
    assert groups("year", where="topic=a") == [("2010", 2, 250_000)]


def test_chinese_is_typed_without_spaces(sample_model):
    def hits(pattern):
        return sample_model.search(pattern, lang="zh").hits

    assert hits("扮演～角色") == hits("扮演 ~ 角色") > 0
    assert hits("扮演＊角色") == hits("扮演 * 角色")
    assert hits("角*") >= hits("角色") > 0

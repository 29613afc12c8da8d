"""Every count opens to exactly that many lines."""

import pytest


@pytest.fixture
def hits(sample_model):
    return lambda query, **options: sample_model.concordance(query, page_size=1, **options).hits


@pytest.mark.parametrize("word", ["role", "take", "problem", "问题", "打"])
def test_collocations(sample_model, hits, word):
    found = sample_model.collocations(word, top=2).collocations
    assert found
    counts = [hits(" ".join(each.lemmas), relation=each.relation) for each in found]
    assert counts == [each.count for each in found]


@pytest.mark.parametrize("words", [("make", "take"), ("problem", "decision")])
def test_comparisons(sample_model, hits, words):
    found = sample_model.compare(*words, top=2)
    assert found.first
    for each in (*found.first, *found.second, *found.both):
        own = {name: getattr(each, name) for name in ("relation", "collocate", "collocate_first")}
        counts = [hits(word, versus=other, **own) for word, other in (words, words[::-1])]
        assert counts == [each.first_count, each.second_count]


@pytest.mark.parametrize("query", ["play role", "make", "扮演 角色"])
def test_patterns(sample_model, hits, query):
    found = sample_model.patterns(query)
    assert found.main
    assert hits(query, every_hit=True) == found.hits
    for each in found.main:
        assert hits(query, main=each.pattern) == each.count
        assert (
            hits(query, main=each.pattern, instance=each.instances[0].text)
            == each.instances[0].count
        )


def test_phrases(sample_model, hits):
    for pattern in ("adj n", "play * role", "*化"):
        phrases = sample_model.search(pattern, top=3).phrases
        assert [hits(pattern, phrase=each.text) for each in phrases] == [p.count for p in phrases]


@pytest.mark.parametrize(
    ("n", "options"),
    [(1, {}), (1, {"pos": "noun"}), (2, {"forms": True}), (3, {"pos": "verb", "tags": True})],
)
def test_items(sample_model, hits, n, options):
    items = sample_model.frequencies(n=n, top=4, **options).items
    assert [hits(each.text, item="frequency", **options) for each in items] == [
        each.count for each in items
    ]

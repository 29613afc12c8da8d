import pytest

from xgrasp.errors import QueryError


def marked(line):
    return [line.translation[start:end] for start, end in line.translation_marks]


@pytest.mark.parametrize("query", ["損害賠償", "损害 赔偿"])
def test_every_pair_is_listed_with_its_counterpart_and_origin(memory, query):
    found = memory.concordance(query, lines=0)
    assert [line.match.replace(" ", "") for line in found.lines] == ["損害賠償"] * 4
    assert list(map(marked, found.lines)) == [["damages"]] * 3 + [["restitution"]]
    assert [line.origin["line"] for line in found.lines] == [1, 2, 3, 4]
    assert [(each.text, each.count) for each in found.renderings] == [
        ("damages", 3),
        ("restitution", 1),
    ]


def test_the_other_language_and_patterns_have_translations_too(memory):
    assert marked(memory.concordance("restitution").lines[0]) == ["損害 賠償"]
    assert memory.concordance("claimed n.").hits == memory.search("claimed n.").hits == 3
    assert memory.concordance("請求…賠償").hits == 3


def test_lines_are_chosen_by_rendering_and_by_field(memory):
    (odd,) = memory.concordance("損害賠償", rendering="Restitution").lines
    assert odd.left == "她 得到 "
    part = memory.concordance("損害賠償", where="law=Labour", sort="rendering")
    assert [line.origin["line"] for line in part.lines] == [9, 3, 4]
    with pytest.raises(QueryError, match="the renderings are damages, restitution"):
        memory.concordance("損害賠償", rendering="fine")


@pytest.mark.parametrize("query", ["扮演角色", "解決問題", "take action", "important"])
def test_a_translations_count_opens_just_its_pairs(sample_model, query):
    found = sample_model.translate_query(query, patterns=False)
    assert sample_model.concordance(query, as_translated=True).hits == found.occurrences > 0
    for each in filter(lambda each: each.count and each.usage != "unattested", found.translations):
        lines = sample_model.concordance(query, rendering=each.text, as_translated=True)
        assert lines.hits == each.count


def test_past_the_limit_only_the_page_is_read(memory, monkeypatch):
    monkeypatch.setattr("xgrasp.memory.concordance.MOST_COUNTED", 2)
    found = memory.concordance("損害賠償", lines=3, page=2)
    assert (found.hits, found.renderings, marked(found.lines[0])) == (4, (), ["restitution"])


def test_a_fixed_phrase_keeps_its_order_and_no_use_comes_twice(memory):
    assert [line.match for line in memory.concordance("in the end").lines] == ["In the end"]
    assert memory.patterns("in the end").hits == 1
    assert [line.match for line in memory.concordance("play role").lines] == ["played a role"]


@pytest.mark.parametrize("query", ["", "…", "鯨", "whale", "鯨…茶"])
def test_nothing_found(memory, query):
    assert memory.concordance(query).lines == ()


def test_the_command(memory, run):
    shown = run("concordance", "損害賠償", "--rendering", "restitution", "-m", memory.path).stdout
    assert "She got [restitution] .\n  (tm.jsonl:4, law=Labour)" in shown

"""On every view, a number, the sentences that it opens to and its download are the same thing."""

from collections import Counter
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

import pytest
from web.reading import cards_of, having, numbers_in, page_of, rows_of, words_of

from xgrasp.resources import shipped
from xgrasp.web.page import lists
from xgrasp.web.page.exercises import Sentence, _only

COUNTING = [
    "/?q=扮演角色",
    "/?q=解決問題&usage=zh",
    "/?q=make up&proximity=2",
    "/?q=role&where=genre=news",
    "/?q=问题",
    "/concordance?q=角色",
    "/concordance?q=role&corpus=bitext",
    "/search?q=adj. n.&by=genre",
    "/search?q=play ?a * role&where=year=..2300",
    "/search?q=v. 问题",
    "/compare?q=heavy&second=strong&corpus=bitext",
    "/words?n=2",
    "/words?lang=zh&pos=verb&forms=1",
    "/words?keywords=1&where=genre=news",
    "/glossary",
]
LINKS_OF_A_KIND = 3


def some_of_each_kind(links):
    """Links are of a kind if they have the same options."""
    seen = Counter()
    for link in links:
        seen[kind := frozenset(parse_qs(urlsplit(link.get("href")).query))] += 1
        if seen[kind] <= LINKS_OF_A_KIND:
            yield link


@pytest.mark.parametrize("address", COUNTING)
def test_each_count_opens_to_that_many_lines_and_downloads_them(library, address):
    page = page_of(library.get(address))
    links = having(page, "lines")
    assert links
    for row in page.xpath("//details[summary/*[@class='count']]"):
        own = row.xpath("./div/a[@class='more lines'] | ./div/div/a[@class='more lines']")
        shown = numbers_in(row.xpath("./summary/*[@class='count']")[0])
        assert [numbers_in(link)[0] for link in own] == ([n for n in shown if n] or [0])
    for link in some_of_each_kind(links):
        opened, count = link.get("href"), numbers_in(link)[-1]
        assert len(rows_of(library.get(f"{opened}&download=csv"))) == count, opened
        totals = having(page_of(library.get(opened)), "total")
        assert [numbers_in(each)[0] for each in totals] == [count] * bool(count), opened


def test_a_noun_class_opens_to_nouns_of_that_class(library):
    page = page_of(library.ask("/", "the", corpus="bitext"))
    links = [each for each in having(page, "lines") if "clear_classes" in each.get("href")]
    [link, *_] = [each for each in links if "PERSON" in each.get("href")]
    lines = rows_of(library.get(link.get("href") + "&download=csv"))
    assert len(lines) == numbers_in(link)[0]
    every = library.model.concordance(
        parse_qs(urlsplit(link.get("href")).query)["q"][0], corpus="bitext"
    )
    assert len(lines) < every.hits


def test_a_download_has_all_pages_or_says_where_it_stops(library, monkeypatch):
    hits = library.model.concordance("the").hits
    address = "/concordance?q=the&page=3"
    assert f"Download all {hits:,} lines" in library.get(address).text
    assert len(rows_of(library.get(f"{address}&download=csv"))) == hits > 3 * lists.PAGE_LINES

    phrases = rows_of(library.ask("/search", "adj. n.", download="csv"))
    assert sum(int(row["count"]) for row in phrases) == library.model.search("adj. n.").hits
    assert "These are the first 20." in library.ask("/search", "adj. n.").text
    assert len(rows_of(library.get("/words?download=csv"))) == library.model.frequencies().distinct

    monkeypatch.setattr(lists, "MOST_DOWNLOADED", 30)
    assert "Download the first 30 lines" in library.get(address).text
    assert len(rows_of(library.get(f"{address}&download=csv"))) == 30


@pytest.mark.parametrize("query", ["扮演角色", "make up", "role", "问题", "犰狳"])
def test_the_spreadsheet_of_a_lookup_has_what_the_page_shows(library, query):
    page = page_of(library.ask("/", query))
    rows = rows_of(library.ask("/", query, download="csv"))

    def of(*kinds):
        return [row for row in rows if row["kind"] in kinds]

    cards = page.xpath("//ul[@class='translations']/li")
    assert [(row["text"], row["labels"]) for row in of("translation")] == [
        (words_of(card.find(".//b")), ", ".join(map(words_of, having(card, "flag"))))
        for card in cards
    ]
    assert [row["example"] for row in of("example")] == [
        each.text_content() for each in page.xpath("//*[@id='examples']//p[@class='target']")
    ]
    counted = of("collocation", "main", "between", "after", "before", "phrase", "class")
    assert sorted(int(row["count"]) for row in counted) == sorted(
        numbers_in(each)[0] for each in page.xpath("//summary/*[@class='count']")
    )


def test_nothing_drills_a_wording_that_the_page_warns_against(library, monkeypatch):
    def warning(*arguments, **options):
        found = translate(*arguments, **options)
        entries = {each.text: each for each in found.translations}
        avoided = replace(entries["question"], usage="unattested")
        return replace(found, translations=(entries["problem"], avoided))

    translate = library.model.translate_query
    address = "/?q=问题&t=question&download="
    assert "<b>question</b>" in library.get(address + "anki").text
    monkeypatch.setattr(library.model, "translate_query", warning)
    cards = cards_of(library.get(address + "anki"))
    answers = {back.partition("</div>")[0] for _, back in cards}
    assert answers & {"<div>problem", "<div>question"} == {"<div>problem"}
    assert "question" not in words_of(
        page_of(library.get(address + "worksheet")).get_element_by_id("key")
    )


def test_a_patterns_card_asks_for_the_word_that_follows(library):
    cards = cards_of(library.ask("/", "play role", download="anki"))
    fronts = [front for front, back in cards if back.startswith("<div>play … role + in")]
    assert fronts
    assert all("role _____" in front for front in fronts)
    sentence = Sentence("a point of view of ours", [(2, 23)])
    assert _only(sentence, "of", 1, "en").spans == [(16, 18)]


def test_known_parts_make_cards(library):
    query = "下雨角色"
    assert page_of(library.ask("/", query)).get_element_by_id("parts") is not None
    assert any("角色" in front for front, _ in cards_of(library.ask("/", query, download="anki")))


@pytest.mark.parametrize("address", ["/concordance?q=play role", "/words?pos=noun", "/?q=role"])
def test_a_worksheets_key_fills_its_gaps(library, address):
    page = page_of(library.get(f"{address}&download=worksheet"))
    questions, keys = (page.xpath(f"//*[@id='{name}']//li") for name in ("questions", "key"))
    assert len(questions) == len(keys) > 5
    sentences = (shipped("corpora") / "sample.zh-en.tsv").read_text("utf-8")
    for question, key in zip(questions, keys, strict=True):
        for blank, words in zip(having(question, "blank"), key.text.split(" … "), strict=True):
            blank.text = words
        assert question.find("p").text_content() in sentences

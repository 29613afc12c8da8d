"""Errors by their codes: in the page's words, in the API's objects, and with no path in them."""

import ast
from functools import cache
from pathlib import Path
from string import Formatter

import pytest
from web.reading import having, page_of, words_of

import xgrasp
from xgrasp.errors import ModelError, QueryError
from xgrasp.languages import get_language
from xgrasp.store.folder import damaged
from xgrasp.web.errors import Error
from xgrasp.web.page.address import path_of
from xgrasp.web.page.messages import LANGUAGES, messages
from xgrasp.web.page.views import VIEWS


def fields(wording):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(wording) if name}


@cache
def errors_in_source():
    """Return the class, code and parameters of each error that the source makes."""
    sources = (path.read_text("utf-8") for path in Path(xgrasp.__file__).parent.rglob("*.py"))
    return [
        (node.func.id, node.args[0].value, {keyword.arg for keyword in node.keywords})
        for source in sources
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "").endswith("Error")
        if len(node.args) == 2 and isinstance(node.args[0], ast.Constant)
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_worded_code_is_raised_with_the_parameters_that_it_uses(language):
    for code, wording in messages(language)["reasons"].items():
        raised = [parameters for _, each, parameters in errors_in_source() if each == code]
        assert raised, code
        assert all({name for name, _ in fields(wording)} <= each for each in raised), code
        assert "--" not in wording


def test_the_page_words_every_error_of_a_query():
    codes = {code for kind, code, _ in errors_in_source() if kind == "QueryError"}
    assert codes - messages("en")["reasons"].keys() == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_every_message(language):
    def all_fields(text):
        return {
            (section, key): fields(message)
            for section, entries in text.items()
            if section not in ("tags", "classes")
            for key, message in entries.items()
            if not key.endswith("_one")
        }

    assert all_fields(messages(language)) == all_fields(messages("en"))


@pytest.mark.parametrize("language", list(LANGUAGES)[1:])
def test_each_tag_and_noun_class_is_translated(language):
    text = messages(language)
    for code in ("en", "zh"):
        assert text["tags"][code].keys() == get_language(code).tagset.glosses.keys()
    assert text["classes"].keys() == get_language("en").usage.noun_classes.keys()


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        ("/search?q=play XYZ(a)&ui=zh-Hans", "“XYZ(a)”有误：XYZ 不是"),
        ("/search?q=[<b>&ui=zh-Hans", "无法理解“[&lt;b&gt;”。"),
        ("/compare?q=big&ui=zh-Hant", "請輸入兩個要對比的詞"),
        ("/synonym?q=role,part,rain&ui=zh-Hans", "当前模型没有词向量"),
        ("/synonym?q=role,part,rain&method=score4&ui=en", "Write one, or choose another method."),
        ("/compare?q=heavy&second=重要", "“heavy” and “重要” are in different languages"),
        ("/missing?ui=zh-Hant", "請檢查網址"),
        ("/concordance?q=a&page=0&ui=zh-Hans", "页码必须"),
        ("/?q=" + "a" * 1001 + "&ui=en", "at most 1,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_an_error_or_note_is_given_in_the_readers_language(site, address, shown):
    assert shown in site.get(address).text


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        ("/search?q=Привет", "no text in the language of “Привет”"),
        ("/search?q=heavy 问题", "“heavy” is in another language"),
        ("/compare?q=heavy&second=strnog", "does not have “strnog”."),
        ("/concordance?q=play zzrole", "does not have “zzrole”."),
        ("/concordance?q=rain role", "has each of the words"),
        ("/concordance?q=play important&proximity=1", "further apart"),
        ("/concordance?q=role&where=year=2700", "the whole text has some"),
        ("/concordance?q=角色&corpus=general", "lacks the general corpus in Chinese"),
        ("/synonym?q=role&choices=part,rain&context=He plays a role in it.", "Shared translations"),
    ],
)
def test_the_real_cause_is_named(library, address, shown):
    page = page_of(library.get(address))
    assert shown in words_of(page.get_element_by_id("answer"))
    assert "Other evidence" not in words_of(page)
    for remedy in page.xpath("//*[@role='status']//a/@href"):
        assert having(page_of(library.get(remedy)), "total")


def test_what_is_too_long_or_unreadable_is_refused_on_the_page(library):
    chinese = {"Accept-Language": "zh-CN"}
    pasted = library.post(
        "/concordance", data={"q": "长" * 40_000, "sort": "left"}, headers=chinese
    )
    assert "查询不能超过 1,000 个字符" in pasted.text
    assert "长" * 40_000 in pasted.text
    assert 'name="sort" value="left"' in pasted.text
    picture = {"file": ("cat.png", b"\x89PNG\r\n\x1a\n" + bytes(99))}
    assert "无法读取“cat.png”" in library.post("/check", files=picture, headers=chinese).text
    large = library.post("/check", files={"file": ("a.txt", bytes(9 << 20))}, headers=chinese)
    assert (large.status_code, "一次最多只能发送" in large.text) == (413, True)


def test_the_api_gives_a_code_and_parameters(site):
    assert site.ask("/api/patterns", "a" * 1001).json() == {
        "error": "the query is longer than 1,000 characters",
        "code": "long-query",
        "parameters": {"limit": 1000},
    }
    assert site.get("/api/info", headers={"Host": "a.example"}).json()["code"] == "host-not-served"


def test_an_error_loses_its_folders_unless_it_quotes_the_query():
    told = Error.of(damaged(Path("/home/x/Client NDA/model/words.npy"), "is missing"))
    assert told.parameters["path"] == "words.npy"
    assert "damaged: words.npy is missing" in told.error
    assert Error.of(ModelError("a", "{cause}", cause="no '/home/x/m'")).error == "no 'm'"
    assert Error.of(QueryError("a", "{item}", item="/in/on")).error == "/in/on"


def test_no_answer_shows_where_the_model_or_its_inputs_are(hostile_site, tmp_path_factory):
    addresses = [
        *map(path_of, VIEWS.keys() - {"glossary", "check"}),
        "/sentences",
        "/api/concordance",
        "/api/translate-query",
    ]
    answers = [hostile_site.ask(address, "drink").text for address in addresses]
    answers.append(hostile_site.ask("/concordance", "drink", download="csv").text)
    answers.append(hostile_site.ask("/api/patterns", "drink", corpus="general").text)
    answers.append(hostile_site.get("/api/info").text)
    assert "pairs.tsv" in answers[-1]
    assert not [each for each in answers if str(tmp_path_factory.getbasetemp()) in each]

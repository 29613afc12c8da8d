"""Pages, downloads and messages, without a browser."""

import html
import io
import os
import re
import signal
import subprocess
import sys
import time
from typing import get_args
from urllib.parse import unquote_plus

import docx
import psutil
import pytest
from tagged_corpus import tagged_model
from web.reading import cards_of, having, page_of, rows_of, words_of

import xgrasp
from xgrasp.check.results import Caveat, Fault
from xgrasp.grasp.concordance import BY_RENDERING, SORTS
from xgrasp.grasp.patterns.complements import GLOSSES
from xgrasp.index.words import COLLOCATING
from xgrasp.languages import get_language
from xgrasp.store.collocations import RELATIONS
from xgrasp.web.page.address import path_of
from xgrasp.web.page.messages import browser_language, messages
from xgrasp.web.page.pieces import Piece, joined, pattern_items, token_runs
from xgrasp.web.page.views import VIEWS


def offered(site, path):
    tries = re.search(r'class="chips tries">(.*?)</p>', site.get(path).text, re.DOTALL)
    return [html.unescape(each) for each in re.findall('href="(.*?)"', tries[1] if tries else "")]


@pytest.mark.parametrize("view", [name for name in VIEWS if VIEWS[name].needs_query])
def test_each_example_has_an_answer_that_downloads(site, view):
    examples = offered(site, path_of(view))
    assert examples
    for address in examples:
        assert 'class="downloads"' in site.get(address).text
        rows = rows_of(site.get(f"{address}&download=csv"))
        assert rows
        assert not [row for row in rows if None in (*row, *row.values())]
        assert {len(card) for card in cards_of(site.get(f"{address}&download=anki"))} == {2}


def test_a_misspelling_is_answered_as_its_correction(site):
    page = site.ask("/", "knowlege", ui="en").text
    assert "These are those of “knowledge”" in page
    assert "Patterns of “knowledge”" in page


def test_a_word_that_only_the_dictionary_has_is_flagged_so_and_not_as_weak(site):
    page = site.ask("/", "犰狳", ui="en").text
    assert set(re.findall('class="flag">(.*?)<', page)) - {"doubtful"} == {"dictionary"}
    assert "armadillo" in page
    assert "qiú yú" in page


def test_an_example_names_its_input_and_line(hostile_site):
    assert "<cite>&lt;i&gt;pairs.tsv:2</cite>" in hostile_site.ask("/", "绿茶").text


def test_downloads_hold_no_formula_and_no_markup(hostile_site):
    rows = rows_of(hostile_site.ask("/concordance", "drink", download="csv"))
    assert "'=1+1 is why they " in [row["left"] for row in rows]
    cards = hostile_site.ask("/concordance", "drink", download="anki").text
    assert set(re.findall("<(.*?)>", cards)) == {"div", "/div", "b", "/b"}
    assert "&lt;script&gt;" in cards


@pytest.mark.parametrize(
    "query", ["\0", "…", "*", "\\", "'", "ＡＢ", "🙂", "a\nb", " ", "的" * 999]
)
def test_no_query_breaks_a_page(library, query):
    for view in VIEWS.keys() - {"words", "glossary"}:
        for options in ({}, {"download": "csv"}, {"download": "worksheet"}):
            response = library.ask(path_of(view), query, choices=query, second=query, **options)
            assert response.status_code in (200, 303, 400), (view, options)


@pytest.mark.posix
def test_a_rebuilt_model_is_picked_up_and_ctrl_c_leaves_nothing(serve, tmp_path, write):
    sentences = ["Old/JJ ships/NNS/ship sail/VBP ./.", "The/DT old/JJ ships/NNS/ship sank/VBD ./."]
    folder = tagged_model(tmp_path, sentences).path
    site = serve(folder, most_descriptors=64)
    assert offered(site, "/") == ["/?q=old+ships"]
    assert "Patterns of “ship”" in site.ask("/", "ship").text
    refused = site.ask("/api/translate-query", "Schiff")
    assert (refused.status_code, "xgrasp align" in refused.json()["error"]) == (409, True)

    pairs = write("a.tsv", *(f"{n} neue Schiffe\t{n} new ships" for n in range(3)))
    links = write("links", *["0-0 1-1 2-2"] * 3)
    xgrasp.align(pairs, folder, src_lang="de", links=links, jobs=1)
    assert site.get("/api/info").json()["pairs"] == 3
    assert "Patterns of “ship" in site.ask("/", "Schiffe").text

    (folder / "xgrasp-model.json").write_text("damaged")
    assert site.get("/api/info").json()["pairs"] == 3

    workers = psutil.Process(site.process.pid).children()
    site.process.send_signal(signal.SIGINT)
    assert site.process.wait(60) == 0
    _, left = psutil.wait_procs(workers, timeout=1)
    assert all(each.status() == psutil.STATUS_ZOMBIE for each in left)


@pytest.mark.posix
def test_ctrl_c_while_workers_start_is_quiet(sample_model):
    command = [sys.executable, "-m", "xgrasp", "serve", "-m", sample_model.path, "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with psutil.Popen([*command, "--workers", "1"], start_new_session=True, **pipes) as server:
        while server.poll() is None and len(server.children()) < 2:
            time.sleep(0.01)
        time.sleep(0.05)
        os.killpg(server.pid, signal.SIGINT)
        assert server.communicate(timeout=120) == (b"", b"")


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("", "en"),
        ("en-GB,zh;q=0.8", "en"),
        ("fr,zh-CN;q=0.8,en;q=0.5", "zh-Hans"),
        ("zh-HK", "zh-Hant"),
        ("zh-Hans-HK", "zh-Hans"),
        ("zh-Hant", "zh-Hant"),
    ],
)
def test_the_browser_chooses_the_first_language(header, language):
    assert browser_language(header) == language


@pytest.mark.parametrize("query", ["play role", "provide with", "make up", "the"])
def test_plain_words_are_the_engines_glosses(sample_model, query):
    found = sample_model.patterns(query)
    for pattern in (*found.between, *found.before, *found.after):
        items = joined(pattern_items(pattern.pattern, "en", messages("en")))
        assert "".join(joint + item.plain for joint, item in items) == pattern.gloss


@pytest.mark.parametrize(
    ("section", "names"),
    [
        ("faults", get_args(Fault)),
        ("caveats", get_args(Caveat)),
        ("relations", RELATIONS),
        ("pos", COLLOCATING),
        ("sorts", (*SORTS, BY_RENDERING)),
        ("complements", GLOSSES[1:]),
    ],
)
def test_all_that_the_engines_name_has_a_message(section, names):
    assert set(messages("en")[section]) == set(names)


def test_a_mark_may_cross_tokens_or_lie_inside_one():
    runs = token_runs("ab cd e", tokens=[(0, 2), (3, 5), (6, 7)], marks=[(1, 5)])
    assert [run for run in runs if run[1]] == [
        (0, [Piece("a", False), Piece("b", True)]),
        (None, [Piece(" ", True)]),
        (1, [Piece("cd", True)]),
        (None, [Piece(" ", False)]),
        (2, [Piece("e", False)]),
    ]


def test_a_sketch_marks_the_collocate_beside_an_inflected_word(serve_here, tmp_path):
    site = serve_here(tagged_model(tmp_path, ["It/PRP is/VBZ/be far/RB better/JJR/good ./."] * 3))
    assert "<b>far</b> better" in site.ask("/", "good").text
    assert "far <b>better</b>" in site.ask("/", "far").text


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("make up", "/?q=make up"),
        ("CD", "/?q=CD"),
        ("你好，朋友", "/?q=你好，朋友"),
        ("扮演*角色", "/?q=扮演*角色"),
        ("play a adj. role", "/search?q=play a adj. role&"),
        ("depend prep.", "/search?q=depend prep.&"),
        ("make up vs make out", "/compare?q=make up&second=make out&"),
        ("提高、增加", "/compare?q=提高&second=增加&"),
        ("big: red, large", "/synonym?q=big&choices=red, large&"),
        ("父母扮演了重要角色。", "/match?q=父母扮演了重要角色。"),
        ("She played a big role in this project.", "/match?q=She played"),
        ('Nobody said "no" to my aunt.', "/check"),
    ],
)
def test_the_main_box_leads_to_the_right_view(library, typed, address):
    moved = library.post("/", data={"q": typed, "where": ""})
    assert unquote_plus(moved.headers["location"]).startswith(address)
    assert (moved.status_code == 307) == (moved.headers["location"] == "/check")


def test_a_filter_is_applied_to_the_text_that_has_its_field(library):
    page = page_of(library.ask("/", "扮演角色", where="genre=news"))
    hits = library.model.patterns("play role", where="genre=news").hits
    assert f"{hits} hits in the general corpus" in words_of(page)
    assert "was not applied to the parallel text" in words_of(having(page, "notice")[0])
    assert page.xpath("//select[@name='where']/option[@selected]/@value") == ["genre=news"]


def test_pinyin_is_given_on_demand_for_the_word_that_a_character_is_in(library):
    assert "<ruby>" not in library.ask("/match", "我在銀行工作。").text
    page = library.ask("/concordance", "角色", readings="on").text
    assert "<mark><ruby>角<rt>jué</rt></ruby><ruby>色<rt>sè</rt></ruby></mark>" in page
    readings = get_language("zh").pronunciation.readings("銀行A\U0002a6d6行走")
    assert [each for _, each in readings] == ["yín", "háng", None, None, "xíng", "zǒu"]


def test_the_glossary_is_searched_and_narrowed_to_inconsistent_terms(library):
    terms = rows_of(library.get("/glossary?download=csv"))
    wanted = [each for each in terms if each["inconsistent"] == "yes"]
    assert rows_of(library.get("/glossary?inconsistent=1&download=csv")) == wanted
    page = page_of(library.ask("/glossary", terms[0]["target"].upper()))
    assert words_of(having(page, "term")[0]).startswith(terms[0]["source"])
    assert len(having(page, "term")) < len(terms)


def test_a_text_is_mended_as_its_writer_chose_without_scripts(library):
    text = "She plays an important role on this project.\r\nBye."
    for pick, word in (("1", "in"), ("0", "on")):
        mended = library.post("/check", data={"q": text, "pick-1": pick, "download": "text"})
        assert mended.text == f"She plays an important role {word} this project.\nBye."
        assert mended.headers["content-disposition"].endswith("check.txt")
    links = page_of(library.post("/check", data={"q": text})).xpath("//@href | //title/text()")
    assert not [each for each in links if "Bye" in each]


def test_a_file_is_checked_whatever_its_encoding_or_format(library):
    text, document = "She plays an important role on this project’s team.", io.BytesIO()
    (word := docx.Document()).add_paragraph(text)
    word.save(document)
    for file in (("a.txt", text.encode("utf-16")), ("essay.docx", document.getvalue())):
        page = page_of(library.post("/check", files={"file": file}))
        assert page.get_element_by_id("q").text.strip() == text


def test_a_phrase_is_completed_with_its_preposition_and_in_forms_that_occur(sample_model):
    def completions(prefix):
        return [each.text for each in sample_model.complete(prefix, top=50).completions]

    assert "make up for" in completions("make up")
    assert "take care of" in completions("take care")
    assert completions("take care o") == ["take care of"]
    assert "play a role" in completions("play a")
    assert not [each for each in completions("play a ") if each.split()[2][0] in "aeio"]

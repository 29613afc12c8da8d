"""Pages, downloads and messages, without a browser."""

import csv
import html
import os
import re
import signal
import subprocess
import sys
import time
from typing import get_args

import psutil
import pytest
from tagged_corpus import tagged_model

import xgrasp
from xgrasp.check.results import Caveat, Fault
from xgrasp.grasp.concordance import SORTS
from xgrasp.index.words import COLLOCATING
from xgrasp.store.collocations import RELATIONS
from xgrasp.web.page.address import path_of
from xgrasp.web.page.messages import browser_language, messages
from xgrasp.web.page.pieces import Piece, joined, pattern_items, token_runs
from xgrasp.web.page.views import VIEWS


def offered(site, path):
    tries = re.search(r'class="chips tries">(.*?)</p>', site.get(path).text, re.DOTALL)
    return [html.unescape(each) for each in re.findall('href="(.*?)"', tries[1] if tries else "")]


def rows_of(response):
    return list(csv.reader(response.content.decode("utf-8-sig").splitlines()))


@pytest.mark.parametrize("view", VIEWS)
def test_each_example_has_an_answer_that_downloads(site, view):
    examples = offered(site, path_of(view))
    assert examples
    for address in examples:
        assert 'class="toolbar"' in site.get(address).text
        header, *rows = rows_of(site.get(f"{address}&download=csv"))
        assert {len(row) for row in rows} == {len(header)}
        cards = site.get(f"{address}&download=anki").text.splitlines()[3:]
        assert {card.count("\t") for card in cards} == {1}


def test_a_misspelling_is_answered_as_its_correction(site):
    page = site.ask("/", "knowlege", ui="en").text
    assert "These are those of “knowledge”" in page
    assert "Patterns of “knowledge”" in page


def test_a_word_that_only_the_dictionary_has_is_flagged_so_and_not_as_weak(site):
    page = site.ask("/", "犰狳", ui="en").text
    assert re.findall('class="flag">(.*?)<', page) == ["dictionary"]
    assert "armadillo" in page
    assert "qiú yú" in page


def test_an_example_names_its_input_and_line(hostile_site):
    assert "<cite>&lt;i&gt;pairs.tsv:2</cite>" in hostile_site.ask("/", "绿茶").text


def test_downloads_hold_no_formula_and_no_markup(hostile_site):
    rows = rows_of(hostile_site.ask("/concordance", "drink", download="csv"))
    assert "'=1+1 is why they " in [row[0] for row in rows]
    cards = hostile_site.ask("/concordance", "drink", download="anki").text
    assert set(re.findall("<(.*?)>", cards)) == {"div", "/div", "b", "/b"}
    assert "&lt;script&gt;" in cards


@pytest.mark.parametrize(
    "query", ["\0", "…", "*", "\\", "'", "ＡＢ", "🙂", "a\nb", " ", "的" * 999]
)
def test_no_query_breaks_a_page(site, query):
    for view in VIEWS:
        for options in ({}, {"download": "csv"}, {"download": "anki"}):
            response = site.ask(path_of(view), query, choices=query, second=query, **options)
            assert response.status_code in (200, 400), (view, options)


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
        items = joined(pattern_items(pattern.pattern, messages("en")))
        assert "".join(joint + item.plain for joint, item in items) == pattern.gloss


@pytest.mark.parametrize(
    ("section", "names"),
    [
        ("faults", get_args(Fault)),
        ("caveats", get_args(Caveat)),
        ("relations", RELATIONS),
        ("pos", COLLOCATING),
        ("sorts", SORTS),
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


def test_a_sketch_marks_the_collocate_beside_an_inflected_word(serve, tmp_path):
    site = serve(tagged_model(tmp_path, ["It/PRP is/VBZ/be far/RB better/JJR/good ./."] * 3).path)
    assert "<b>far</b> better" in site.ask("/", "good").text
    assert "far <b>better</b>" in site.ask("/", "far").text

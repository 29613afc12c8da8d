import csv
import io
import json
import zipfile
from itertools import product
from xml.etree import ElementTree

import pytest
from translate.storage import tbx

import xgrasp
from xgrasp.errors import ModelError, QueryError
from xgrasp.languages import get_language

# A term's Chinese words, its English words, and the segments that have them.
TERMS = [
    ("主管 機關", "competent authority", 16),
    ("信用 卡", "credit card", 8),
    ("信用 卡", "charge plate", 4),
    ("消費者", "consumers", 3),
    ("消費者", "consumer", 5),
    ("病毒", "coronavirus", 6),
    ("病毒", "coronaviruses", 4),
    ("稅捐", "tax", 2),
    ("日子", "day", 12),
]
VERBS = {"看見": "saw", "需要": "needed", "喜歡": "liked", "發現": "found"}
SUBJECTS = {"=1+1": "=1+1", "<b>&": "<b>&", "他": "He", "她": "She"}


def build(folder, reverse=False):
    pairs, links = [], []
    for chinese, english, count in TERMS:
        frames = list(product(SUBJECTS, VERBS))[:count]
        for subject, verb in frames:
            sides = (
                f"{subject} {verb} {chinese} 。",
                f"{SUBJECTS[subject]} {VERBS[verb]} the {english} .",
            )
            places = [(at, at + (at > 1)) for at in range(len(sides[0].split()))]
            step = -1 if reverse else 1
            pairs.append("\t".join(sides[::step]) + "\n")
            links.append(" ".join("{}-{}".format(*place[::step]) for place in places) + "\n")
    (folder / "pairs.tsv").write_text("".join(pairs), encoding="utf-8")
    (folder / "links").write_text("".join(links))
    languages = {"src_lang": "en", "tgt_lang": "zh"} if reverse else {}
    options = {"pretokenized": True, "links": folder / "links", "jobs": 1, **languages}
    return xgrasp.align(folder / "pairs.tsv", folder / "model", **options).model


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return build(tmp_path_factory.mktemp("terms"))


def entries(glossary):
    return {each.source: (each.target, each.count, each.source_count) for each in glossary.terms}


def test_whole_terms_are_listed_without_their_parts_or_verbs(model):
    glossary = model.terms()
    assert glossary.method == "cohesion"
    assert glossary.terms[0].source == "主管 機關"
    assert entries(glossary) == {
        "主管 機關": ("competent authority", 16, 16),
        "信用 卡": ("credit card", 8, 12),
        "消費者": ("consumer", 8, 8),
        "病毒": ("coronavirus", 10, 10),
        "日子": ("day", 12, 12),
    }
    assert all(each.source in each.source_example for each in glossary.terms)
    assert all(each.target in each.target_example for each in glossary.terms)


def test_the_other_languages_terms_are_those_of_a_model_built_that_way(model, tmp_path):
    glossary = model.export_terms(tmp_path / "terms.tbx", lang="English")
    assert (glossary.source_language, glossary.target_language) == ("en", "zh")
    assert entries(glossary)["competent authority"][1:] == (16, 16)
    assert entries(glossary) == entries(build(tmp_path, reverse=True).terms())
    assert tbx.tbxfile.parsefile(str(tmp_path / "terms.tbx")).units[0].source.isascii()
    with pytest.raises(QueryError, match="not one of zh, en"):
        model.terms(lang="de")


def test_another_translation_is_marked_and_a_plural_is_not(model):
    (marked,) = (each for each in model.terms().terms if each.inconsistent)
    assert marked.source == "信用 卡"
    assert [(each.target, each.count) for each in marked.variants] == [("charge plate", 4)]


def test_processes_give_the_same_glossary(model, monkeypatch):
    monkeypatch.setattr("xgrasp.terms.workers._TERMS_WORTH_A_PROCESS", 1)
    assert model.terms(jobs=2) == model.terms(jobs=1)


def test_terms_agree_with_translate_query_and_cite_an_example(sample_model):
    for term in sample_model.terms(top=10).terms:
        found = sample_model.translate_query(
            term.source, top=50, patterns=False, min_confidence=0.0
        )
        assert any(
            each.text.endswith(term.target) and each.count == term.count
            for each in found.translations
        )
        assert (term.source_count, term.origin["input"]) == (found.occurrences, "sample.zh-en.tsv")


def test_a_part_has_its_own_terms(tmp_path, write):
    lines = (build(tmp_path).path.parent / "pairs.tsv").read_text("utf-8").splitlines()
    inputs = [write("first.tsv", *lines[:16]), write("rest.tsv", *lines[16:])]
    options = {"pretokenized": True, "links": tmp_path / "links", "jobs": 1}
    parts = xgrasp.align(inputs, tmp_path / "parts", **options).model
    assert entries(parts.terms(where="input=first.tsv")) == {
        "主管 機關": ("competent authority", 16, 16)
    }


def test_limits(model):
    assert model.terms(top=2).terms == model.terms(top=0).terms[:2]
    assert set(entries(model.terms(min_count=10))) == {"主管 機關", "病毒", "日子"}
    with pytest.raises(QueryError):
        model.terms(top=-1)


def test_keyness_drops_what_general_english_has_as_often(tmp_path, write):
    build(tmp_path, reverse=True)
    text = write("general.txt", *(f"Day {number} came." for number in range(50)))
    glossary = xgrasp.index_corpus(text, tmp_path / "model", vectors=False, jobs=1).model.terms()
    assert (glossary.method, glossary.source_language) == ("keyness", "en")
    fold = get_language("zh").fold
    assert {each.source: fold(each.target) for each in glossary.terms} == {
        "competent authority": "主管机关",
        "credit card": "信用卡",
        "charge plate": "信用卡",
        "consumer": "消费者",
        "coronavirus": "病毒",
    }


def test_terms_need_a_bitext_and_leave_no_file_without_one(tmp_path, write):
    text = write("general.txt", "A day came.")
    english = xgrasp.index_corpus(text, tmp_path / "model", vectors=False, jobs=1).model
    with pytest.raises(ModelError, match="xgrasp align"):
        english.export_terms(tmp_path / "terms.csv")
    assert not (tmp_path / "terms.csv").exists()


def test_csv_runs_no_formula(model, run):
    done = run("export", "terms", "-m", model.path)
    rows = list(csv.DictReader(io.StringIO(done.stdout.removeprefix("\ufeff"))))
    card = next(row for row in rows if row["target"] == "credit card")
    assert (card["count"], card["inconsistent"], card["variants"]) == (
        "8",
        "yes",
        "charge plate (4)",
    )
    assert card["source_example"] == "'=1+1 看見 信用 卡 。"
    assert "Translated inconsistently: 1" in done.stderr


def test_a_workbook_keeps_text_as_text(model, tmp_path):
    model.export_terms(tmp_path / "terms.xlsx")
    with zipfile.ZipFile(tmp_path / "terms.xlsx") as workbook:
        sheet = ElementTree.fromstring(workbook.read("xl/worksheets/sheet1.xml"))
    assert "=1+1 看見 信用 卡 。" in sheet.itertext()
    assert not sheet.findall(".//{*}f")
    assert sheet.find(".//{*}c[@r='C2']/{*}v").text == "16"


def test_tbx_has_each_language_with_its_variants(model, tmp_path):
    model.export_terms(tmp_path / "terms.tbx")
    found = ElementTree.parse(tmp_path / "terms.tbx").findall("text/body/termEntry")
    (marked,) = (entry for entry in found if "inconsistently" in entry.findtext("note"))
    terms = {
        each.get("{http://www.w3.org/XML/1998/namespace}lang"): [
            term.text for term in each.iter("term")
        ]
        for each in marked.findall("langSet")
    }
    assert (len(found), terms) == (5, {"zh-TW": ["信用 卡"], "en": ["credit card", "charge plate"]})


def test_translate_toolkit_reads_the_tbx_back(model, tmp_path):
    glossary = model.export_terms(tmp_path / "terms.tbx")
    store = tbx.tbxfile.parsestring((tmp_path / "terms.tbx").read_bytes(), "zh-TW", "en")
    pairs = [(unit.source, unit.target) for unit in store.units]
    assert pairs == [(term.source, term.target) for term in glossary.terms]


@pytest.mark.parametrize("min_count", [3, 1000])
def test_tbx_keeps_to_the_xcs_beside_it_even_with_no_terms(model, tmp_path, min_count):
    model.export_terms(tmp_path / "术语 1.tbx", min_count=min_count)
    document = ElementTree.parse(tmp_path / "术语 1.tbx")
    xcs = ElementTree.parse(tmp_path / document.findtext(".//encodingDesc/p[@type='XCSURI']"))
    assert document.findall("text/body/termEntry/langSet/tig/term")
    languages = {tag for each in document.iter("langSet") for tag in each.attrib.values()}
    assert languages == {each.text for each in xcs.iter("langCode")} == {"zh-TW", "en"}
    for each in document.iterfind(".//tig/*[@type]"):
        allowed = xcs.find(f".//{each.tag}Spec[@name='{each.get('type')}']/contents")
        assert allowed.get("datatype") != "picklist" or each.text in allowed.text.split()


def test_json_lines_have_one_term_each(model):
    stream = io.BytesIO()
    glossary = model.export_terms(stream, format="jsonl")
    sources = [json.loads(line)["source"] for line in stream.getvalue().splitlines()]
    assert sources == [each.source for each in glossary.terms]


@pytest.mark.parametrize(
    ("plural", "word"),
    [("covs", "cov"), ("viruses", "virus"), ("losses", "loss"), ("planes", "plane")],
)
def test_only_a_plural_ending_is_taken_off(plural, word):
    singular = get_language("en").terminology.singular
    assert singular(plural) == singular(word) == word

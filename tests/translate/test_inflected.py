"""Japanese, Korean and the European languages, from raw text to cited answers."""

import shutil
import subprocess
import sys
import unicodedata
from importlib.util import find_spec
from pathlib import Path

import pytest

import xgrasp
from xgrasp.errors import UsageError
from xgrasp.languages import get_language
from xgrasp.settings import load_settings

needs_ja = pytest.mark.skipif(not find_spec("sudachipy"), reason="the extra `ja` is absent")
needs_ko = pytest.mark.skipif(not find_spec("kiwipiepy"), reason="the extra `ko` is absent")

# A word's number is that of its translation in the English sentence.
BITEXTS = {
    "de": [
        ("Geld0 spielt1 eine2 wichtige3 Rolle4 .", "Money plays an important role ."),
        ("Das0 hat1 eine3 Rolle4 gespielt2 .", "That has played a role ."),
        ("Kinder0 spielen1 eine2 Rolle3 .", "Children play a role ."),
        ("Wir0 spielen1 ,2 und3 die4 Rolle5 fällt6 .", "We play , and the roll falls ."),
        ("Das0 Fest1 findet2 heute4 statt3 .", "The party takes place today ."),
        ("Es0 hat1 stattgefunden23 .", "It has taken place ."),
        ("Er0 findet1 Wasser2 statt3 Wein5 .", "He finds water instead of wine ."),
    ],
    "es": [
        ("Ella0 tomó1 una2 decisión3 .", "She made a decision ."),
        ("Tomamos01 una2 mala3 decisión4 .", "We made a bad decision ."),
        ("Quiero01 tomar3 una4 decisión5 .", "I want to make a decision ."),
        ("Tomo01 café2 con3 decisión4 .", "I drink coffee with determination ."),
        ("Ana0 tiene1 razón2 .", "Ana is right ."),
        ("Tienes01 razón2 .", "You are right ."),
        ("Hablaríamos012 y3 cantaríamos4 .", "We would talk and sing ."),
        ("Habló01 y2 cantó3 .", "He talked and sang ."),
        ("Se0 va1 .", "He leaves ."),
        ("Voy012 .", "I am going ."),
    ],
    "ja": [
        ("私0 は 薬2 を 飲ん1 だ 。", "I took medicine ."),
        ("彼0 は 薬2 を 毎日3 飲み1 ます 。", "He takes medicine daily ."),
        ("薬2 は 飲ん1 だ 。", "I took medicine ."),
        ("薬4 で 水2 を 飲む1 。", "I drink water with medicine ."),
        ("本2 を 読ん1 で いる 。", "I read books ."),
    ],
    "ko": [
        ("나0 는 사진3 을 찍1 었 다 .", "I took a picture ."),
        ("그0 는 사진3 을 자주4 찍1 어요 .", "He takes a picture often ."),
        ("학교3 에2 갑1 니다 .", "I go to school ."),
    ],
}
KOREAN = ["나는 사진을 찍었다.", "그는 사진을 자주 찍어요.", "학교에 갑니다."]


@pytest.fixture(scope="module")
def model_of(tmp_path_factory):
    """Build from raw text, with links over xgrasp's own tokens."""
    built = {}

    def model_of(code):
        if code not in built:
            folder, pairs, links = tmp_path_factory.mktemp(code), [], []
            for row, (numbered, english) in enumerate(BITEXTS[code]):
                tokens = numbered.split()
                words = [token.rstrip("0123456789") for token in tokens]
                text = KOREAN[row] if code == "ko" else get_language(code).join(words)
                pairs.append(f"{text}\t{get_language('en').join(english.split())}\n")
                own = (f"{i}-{j}" for i, word in enumerate(words) for j in tokens[i][len(word) :])
                stops = f"{len(words) - 1}-{len(english.split()) - 1}"
                links.append(" ".join([*own, stops]) + "\n")
            (folder / "pairs.tsv").write_text("".join(pairs), "utf-8")
            (folder / "links").write_text("".join(links))
            xgrasp.align(
                folder / "pairs.tsv",
                output=folder / "model",
                src_lang=code,
                links=folder / "links",
                jobs=1,
            )
            built[code] = xgrasp.open(folder / "model")
        return built[code]

    return model_of


def lemmas(code, text, tokens="raw"):
    settings = load_settings({"text": {"tokens": tokens}}).text
    found = get_language(code).analysis.analyze([text], settings)
    return " ".join(found.lemmas[word] for word in found.sentences[0]).lower()


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        ("de", "Er findet heute statt.", "er stattfinden heute statt ."),
        ("de", "Er findet Wasser statt Wein.", "er finden wasser statt wein ."),
        ("de", "zunehmende Kosten", "zunehmend kosten"),
        ("es", "Se dio cuenta sin ducharse", "se dar cuenta sin duchar"),
        ("ru", "Мы читали книги", "мы читать книга"),
        ("hu", "a házakban", "a ház"),
        pytest.param("ja", "薬をのんだ\u200b。", "薬 を 飲む た 。", marks=needs_ja),
        pytest.param("ja", "電車に乗り遅れた", "電車 に 乗り遅れる た", marks=needs_ja),
        pytest.param("ko", "학교에 갔어요", "학교 -에 가다 -어요", marks=needs_ko),
        pytest.param(
            "ko", unicodedata.normalize("NFD", "책을 쓴다"), "책 -를 쓰다 -다", marks=needs_ko
        ),
    ],
)
def test_lemmas(code, text, expected):
    assert lemmas(code, text) == expected


@needs_ja
def test_given_japanese_tokens_are_kept_and_get_lemmas():
    assert lemmas("ja", "薬 を 飲 ん だ", "pretokenized") == "薬 を 飲む ん た"


@needs_ja
def test_japanese_longer_than_sudachi_takes_is_cut():
    tokens = get_language("ja").analysis.cut(["㍿" * 6000 + "薬", ""])
    assert (tokens.starts[-1], tokens.sentences.lengths[1]) == (6000, 0)


def test_a_missing_extra_is_named_and_not_needed_for_given_tokens():
    analysis = type(get_language("ja").analysis)(get_language("ja"))
    analysis.modules = ("no_such_module",)
    with pytest.raises(UsageError, match=r'pip install "\.\[ja\]"'):
        analysis.cut(["薬"])
    given = load_settings({"text": {"tokens": "pretokenized"}}).text
    assert analysis.analyze(["飲ん だ"], given).lemmas == ["飲ん", "だ"]


@pytest.mark.parametrize(
    ("code", "query", "uses", "first"),
    [
        ("de", "eine Rolle spielen", 3, "play a role"),
        ("de", "spielt eine Rolle", 3, "play a role"),
        ("de", "stattfinden", 2, "take place"),
        ("de", "findet statt", 2, "take place"),
        ("de", "take place", 2, "stattfinden"),
        ("de", "play a role", 3, "eine Rolle spielen"),
        ("es", "tomar una decisión", 3, "make a decision"),
        ("es", "tomaríamos una decisión", 3, "make a decision"),
        ("es", "tener razón", 2, "be right"),
        ("es", "make a decision", 3, "tomar una decisión"),
        ("es", "irse", 1, "leave"),
        *(
            pytest.param("ja", query, 3, "take medicine", marks=needs_ja)
            for query in ("薬を飲む", "薬 を 飲む", "薬を飲んだ", "薬を飲みます", "薬を飲んでいる")
        ),
        pytest.param("ja", "take medicine", 3, "薬を飲む", marks=needs_ja),
        pytest.param("ko", "사진을 찍다", 2, "take a picture", marks=needs_ko),
        pytest.param("ko", "사진을찍었어요", 2, "take a picture", marks=needs_ko),
        pytest.param("ko", "take a picture", 2, "사진을 찍다", marks=needs_ko),
    ],
)
def test_uses_are_pooled_and_answers_cited(model_of, code, query, uses, first):
    result = model_of(code).translate_query(query)
    assert (result.occurrences, result.translations[0].text) == (uses, first)


@needs_ja
def test_jmdict_answers_what_the_bitext_lacks(model_of):
    result = model_of("ja").translate_query("図書館")
    assert (result.translations[0].text, result.entries[0].reading) == ("library", "としょかん")
    assert model_of("ja").translate_query("lighthouse").translations[0].text == "灯台"


def test_a_format_1_model_answers_and_is_upgraded_to_lemmas(tmp_path):
    """Version 0.2.0 built it from the German pairs and one that was left out as too long."""
    shutil.unpack_archive(Path(__file__).parents[1] / "store/format-1-de.tar.xz", tmp_path)

    def state():
        model = xgrasp.open(tmp_path / "format-1-de")
        result = model.translate_query("Rolle gespielt")
        model.export_lexicon(tmp_path / "lexicon")
        model.export_phrase_table(tmp_path / "phrase-table")
        exports = [(tmp_path / kind).read_text("utf-8") for kind in ("lexicon", "phrase-table")]
        return result.occurrences, "xgrasp upgrade" in " ".join(result.notes), exports

    *old, exports = state()
    xgrasp.upgrade(tmp_path / "format-1-de", jobs=1)
    assert old == [1, True]
    assert state() == (3, False, exports)
    assert "rolle" in exports[0].lower()


def test_a_query_imports_no_analyser(model_of):
    models = {"de": "eine Rolle spielen"} | ({"ja": "薬を飲む"} if find_spec("sudachipy") else {})
    asked = [(str(model_of(code).path), query) for code, query in models.items()]
    program = f"""
import sys, xgrasp
assert all(xgrasp.open(path).translate_query(query).translations for path, query in {asked!a})
print(*{{"simplemma", "sudachipy", "kiwipiepy", "numba", "pyarrow"}} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", program]).strip() == b""

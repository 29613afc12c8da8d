import random
from itertools import islice

import pytest
from xopen import xopen

import xgrasp
from alignment.words import eflomal
from xgrasp.budget import costs
from xgrasp.build.links import stage as link_stage
from xgrasp.index.equivalents import Lexicon
from xgrasp.languages import get_language


class Notices(xgrasp.Progress):
    def __init__(self):
        self.text = ""

    def notice(self, message):
        self.text += message


@pytest.fixture
def align(write, tmp_path):
    def align(lines, **options):
        options = {"jobs": 1, "pretokenized": True} | options
        return xgrasp.align(write("text.tsv", *lines), tmp_path / "model", **options).model

    return align


def links_of(model, pair=0):
    return " ".join(f"{s}-{t}" for s, t in model._snapshot.bitext.links[pair])


def facts_of(model):
    return model._snapshot.bitext.parts["links"].facts


def test_cedict_gives_the_words_of_each_sense():
    glosses = get_language("zh").dictionary.glosses()

    def translations(headword):
        own = glosses.pairs[0] == glosses.headwords.index(headword).as_py()
        words = glosses.english.take(glosses.pairs[1][own]).to_pylist()
        return dict(zip(words, glosses.weights[own].round(2).tolist(), strict=True))

    assert translations("诬赖") == {"accuse": 0.71, "falsely": 0.71}
    assert translations("冰帽") == {"icecap": 1}
    assert translations("茶").keys() == {"tea", "plant"}


@pytest.mark.parametrize(
    ("line", "languages"),
    [
        ("電影 角色\troles films", {}),
        ("roles films\t电影 角色", {"src_lang": "en", "tgt_lang": "zh"}),
    ],
)
def test_cedict_aligns_a_single_pair_with_a_warning(align, line, languages):
    notices = Notices()
    assert links_of(align([line], progress=notices, **languages)) == "1-0 0-1"
    assert "more errors, and this text has 1." in notices.text


def test_equal_strings_attract(align):
    assert links_of(align(["1990 Obama\tobama 1990"], src_lang="de")) == "1-0 0-1"


def test_a_changed_glossary_changes_the_links(align, write):
    for terms, expected in [(["blau\tred", "rot\tblue"], "1-0 0-1"), (["Blau\tBlue"], "0-0 1-1")]:
        glossary = write("terms.tsv", *terms)
        assert (
            links_of(align(["blau rot\tblue red"], src_lang="de", dictionary=glossary)) == expected
        )


def test_adding_text_keeps_the_glossary(align, write):
    glossary = write("terms.tsv", "blau\tred", "rot\tblue")
    align(["blau rot\tblue red"], src_lang="de", dictionary=glossary)
    glossary.unlink()
    assert links_of(align(["blau rot\tblue red", "Tee\ttea"], add=True)) == "1-0 0-1"


def test_a_glossary_is_cut_and_folded_as_the_text_is(align, write):
    glossary = write("terms.tsv", "蘋果\tcomets", "雨傘\tpianos")
    model = align(["苹果雨伞\tpiano comets"], pretokenized=False, dictionary=glossary)
    assert links_of(model) == "1-0 0-1"


def reversed_corpus(size):
    """Pairs of made-up languages in which one has the other's words backwards."""
    generator = random.Random(0)
    rows = [generator.sample(range(26), generator.randint(2, 6)) for _ in range(size)]
    lines = [
        " ".join(chr(ord("a") + n) for n in row) + "\t" + " ".join(str(n) for n in row[::-1])
        for row in rows
    ]
    return lines, [" ".join(f"{len(row) - 1 - t}-{t}" for t in range(len(row))) for row in rows]


@pytest.mark.parametrize("rounds", [0, 8])
@pytest.mark.parametrize("shards", [1, 2])
def test_word_order_is_learnt_from_the_text_alone(align, write, monkeypatch, rounds, shards):
    lines, expected = reversed_corpus(500)
    if shards == 2:
        monkeypatch.setattr(costs, "LINK_CELLS", costs.Cost(100_000))
    config = write(
        "config.toml",
        '[text]\ntokens = "verbatim"\nsrc_lang = "de"\ntgt_lang = "fr"',
        f"[alignment]\nwarm_start_rounds = {rounds}\neffort = 0.3",
    )
    model = align(lines, config=config, pretokenized=False)
    assert facts_of(model)["shards"] == shards
    assert sum(links_of(model, pair) == links for pair, links in enumerate(expected)) >= 490


def test_shards_that_the_early_rounds_pass_over_are_aligned_as_well(align, write, monkeypatch):
    lines, expected = reversed_corpus(2000)
    monkeypatch.setattr(link_stage, "_WARM_SHARD_CELLS", 40_000)
    monkeypatch.setattr(link_stage, "_LEAST_TOKENS_PER_SAMPLE", 2000)
    config = write("config.toml", '[text]\ntokens = "verbatim"\nsrc_lang = "de"\ntgt_lang = "fr"')
    model = align(lines, config=config, pretokenized=False)
    assert facts_of(model)["shards"] == 8
    assert sum(links_of(model, pair) == links for pair, links in enumerate(expected)) >= 1960


def with_gold(training, gold):
    with xopen(training, encoding="utf-8") as file:
        lines = [line.rstrip("\n") for line in islice(file, 2000)]
    return lines + gold.with_suffix(".tsv").read_text("utf-8").splitlines()


@pytest.mark.parametrize("shard_cells", [10**8, 400_000])
def test_chinese_gold_links(align, shared_data, monkeypatch, shard_cells):
    monkeypatch.setattr(link_stage, "_WARM_SHARD_CELLS", shard_cells)
    gold = shared_data / "alignment" / "zh-en.links"
    model = align(with_gold(shared_data / "moses" / "bitext.tsv", gold))
    assert (facts_of(model)["shards"] > 3) == (shard_cells == 400_000)
    assert model.evaluate_alignment(gold).aer < 0.175


def test_french_gold_links(align, shared_data):
    gold = shared_data / "alignment" / "en-fr.links"
    lines = with_gold(shared_data / "bitext" / "europarl-tokenized.en-fr.tsv.xz", gold)
    assert align(lines, src_lang="en", tgt_lang="fr").evaluate_alignment(gold).aer < 0.09


@pytest.mark.eflomal
@pytest.mark.parametrize(("revise", "least", "most"), [("true", 0.05, 0.9), ("false", 1, 1)])
def test_eflomal_aligns_the_doubtful_pieces_or_all(
    align, write, shared_data, monkeypatch, revise, least, most
):
    given, run = [], eflomal.align
    monkeypatch.setattr(eflomal, "align", lambda *all: given.append(all[0]) or run(*all))
    lines = (shared_data / "moses" / "bitext.tsv").read_text("utf-8").splitlines()[:600]
    config = write("own.toml", "[alignment]", f"revise = {revise}", "builtin_dictionary = false")
    tokens = align(lines, config=config)._snapshot.bitext.source.token_count
    assert least <= len(given[0].values) / tokens <= most


def test_a_common_pair_that_the_dictionary_lacks_is_learnt(align, shared_data):
    model = align(with_gold(shared_data / "moses" / "bitext.tsv", shared_data / "alignment/zh-en"))
    bitext = model._snapshot.bitext
    lexicon = Lexicon(bitext, bitext.source)
    assert "have" in lexicon.translations("已经", top=2)
    assert "such" in lexicon.translations("等", top=3)


def test_japanese_is_compared_by_its_readings():
    pytest.importorskip("sudachipy")
    assert get_language("ja").analysis.readings(["室町"]) == ["ムロマチ"]


@pytest.mark.parametrize(("revise", "expected"), [("true", "1-0 0-1"), ("false", "0-0 1-1")])
def test_cognates_attract_unless_revising_is_off(align, write, revise, expected):
    config = write("own.toml", "[alignment]", f"revise = {revise}")
    model = align(["телефон президента\tpresident telephone"], src_lang="ru", config=config)
    assert links_of(model) == expected

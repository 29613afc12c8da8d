"""Collocations, their counts and measures, and `compare`."""

import math
from collections import Counter
from random import Random

import numpy as np
import pytest
from scipy.stats import chi2_contingency
from tagged_corpus import positioned, tagged_model

from xgrasp.build.collocations import stage
from xgrasp.errors import QueryError
from xgrasp.store.collocations import FIRST, SECOND, CollocationTable

PAIRS = {
    ("strong", "tea"): 5, ("strong", "argument"): 3, ("strong", "wind"): 1,
    ("powerful", "engine"): 6, ("powerful", "argument"): 3, ("green", "tea"): 2,
}  # fmt: skip


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    sentences = [f"{left}/JJ {right}/NN" for (left, right), n in PAIRS.items() for _ in range(n)]
    sentences += ["He/PRP likes/VBZ/like green/JJ teas/NNS/tea ./."] * 2
    return tagged_model(tmp_path_factory.mktemp("pairs"), sentences)


def test_five_times_strong_tea_is_enough(tmp_path):
    (found,) = tagged_model(tmp_path, ["strong/JJ tea/NN"] * 5).collocations("tea").collocations
    assert (found.relation, found.collocate, found.count) == ("adjective-noun", "strong", 5)


def test_the_four_measures(model):
    green, strong = model.collocations("teas", relation="adjective-noun").collocations
    assert (green.phrase, green.count, strong.phrase) == ("green tea", 4, "strong tea")
    # Of 22 pairs, 9 have strong and 9 have tea; the corpus has 50 tokens.
    table = chi2_contingency([[5, 4], [4, 9]], correction=False, lambda_="log-likelihood")
    expected = (
        math.log2(5 * 50 / (9 * 9)),
        14 + math.log2(2 * 5 / (9 + 9)),
        table.statistic,
        (5 - 9 * 9 / 22) / math.sqrt(5),
    )
    measured = strong.mi, strong.log_dice, strong.log_likelihood, strong.t_score
    assert measured == pytest.approx(expected, abs=1e-3)
    assert green.example.text == "He likes green teas ."
    assert green.example.spans == ((9, 19),)


def test_the_sketch_and_its_options(model):
    sketch = model.collocations("tea", top=1)
    assert (sketch.pos, sketch.count) == ("noun", 9)
    assert {each.phrase for each in sketch.collocations} == {"green tea", "like tea"}
    assert [each.collocate for each in model.collocations("tea", min_count=5).collocations] == [
        "strong"
    ]
    assert model.collocations("tea", pos="verb").collocations == ()
    assert model.collocations("unicorn").collocations == model.collocations("").collocations == ()


@pytest.mark.parametrize(
    ("word", "options", "message"),
    [
        ("tea", {"relation": "rhyme"}, "not one of verb-object"),
        ("tea", {"pos": "thing"}, "not one of noun"),
        ("tea", {"pos": "noun", "relation": "adverb-verb"}, "has no noun"),
        ("strong tea", {}, "more than one word"),
    ],
)
def test_senseless_queries_are_refused(model, word, options, message):
    with pytest.raises(QueryError, match=message):
        model.collocations(word, **options)


def test_shards_and_merging_keep_counts_exact(tmp_path, monkeypatch):
    monkeypatch.setattr(stage, "_SHARD_TOKENS", 3000)
    monkeypatch.setattr(stage, "_BLOCK_TOKENS", 1100)
    monkeypatch.setattr("xgrasp.build.runtime.sorted_runs._ROWS_AT_ONCE", 1)
    random = Random(3)
    sentences = [f"a{random.randrange(50)}/JJ n{random.randrange(60)}/NN" for _ in range(4000)]
    expected = Counter((left[2], right[2]) for _, (left, right) in positioned(sentences))
    corpus = tagged_model(tmp_path, sentences)._snapshot.require_english()
    store, table = corpus.tokens, CollocationTable(corpus.parts["collocations"])
    firsts, seconds = np.array([list(map(store.lemmas.find, pair)) for pair in expected]).T
    assert table.counts("adjective-noun", firsts, seconds).tolist() == list(expected.values())
    assert not table.counts("adjective-noun", seconds, firsts).any()
    assert table.total("adjective-noun") == len(table.sentence_quality) == 4000
    for side, word in ((FIRST, "a7"), (SECOND, "n7")):
        partners = {pair[1 - side]: n for pair, n in expected.items() if pair[side] == word}
        lemmas, counts = table.collocates("adjective-noun", side, store.lemmas.find(word))
        listed = dict(zip(store.lemmas.take(lemmas), counts, strict=True))
        assert listed == {other: n for other, n in partners.items() if n > 1}
        assert table.totals("adjective-noun", side, store.lemmas.find(word)) == sum(
            partners.values()
        )
    is_listed = np.array(list(expected.values())) > 1
    firsts, seconds = firsts[is_listed], seconds[is_listed]
    shown = store.word_lemmas[store.words[table.examples("adjective-noun", firsts, seconds)]]
    assert (shown == np.column_stack([firsts, seconds])).all()


def test_compare(model):
    found = model.compare("strong", "powerful")
    lists = [
        [(each.collocate, each.first_count, each.second_count) for each in entries]
        for entries in (found.first, found.second, found.both)
    ]
    assert lists == [[("tea", 5, 0)], [("engine", 0, 6)], [("argument", 3, 3)]]
    assert model.compare("strong", "unicorn").first == ()


def test_the_commands(model, run):
    assert "green tea (4), strong tea (5)" in run("collocations", "tea", "-m", model.path).stdout
    table = run("collocations", "tea", "--relation", "verb-object", "-m", model.path).stdout
    assert "He [likes] green [teas] ." in table
    assert "argument (3:3)" in run("compare", "strong", "powerful", "-m", model.path).stdout
    (found,) = run("compare", "-", "--json", "-m", model.path, stdin="strong\tpowerful\n").objects
    assert found["second"][0]["collocate"] == "engine"


def test_signs_are_no_collocates_and_a_sketch_skips_chance_prepositions(tmp_path):
    following = ["of/IN"] * 100 + ["@/IN"] * 30 + ["about/IN"] * 10 + ["per/IN"] * 2
    model = tagged_model(tmp_path, [f"the/DT knowledge/NN {word} it/PRP" for word in following])

    def collocates(**options):
        found = model.collocations("knowledge", **options).collocations
        return [each.collocate for each in found]

    assert collocates(top=2) == collocates() == ["of", "about"]
    assert collocates(relation="noun-preposition") == ["of", "about", "per"]


def test_compare_needs_both_words_in_one_part_of_speech(model, run):
    assert model.compare("strong", "powerful").counts == (9, 9)
    found = model.compare("strong", "like", pos="adjective")
    assert (found.counts, found.first) == ((9, 0), ())
    missing = run("compare", "strong", "like", "--pos", "adjective", "-m", model.path)
    assert (missing.returncode, missing.stdout) == (0, "")
    assert "No uses as adjective for `like`" in missing.stderr


def test_a_phrase_keeps_its_usual_degree_and_capitals(tmp_path):
    sentences = [
        *["It/PRP is/VBZ/be far/RB better/JJR/good ./."] * 3,
        *["very/RB good/JJ"] * 3,
        "It/PRP is/VBZ/be the/DT very/RB best/JJS/good ./.",
        *["We/PRP watch/VBP TV/NN ./."] * 3,
    ]
    model = tagged_model(tmp_path, sentences)
    phrases = {each.collocate: each.phrase for each in model.collocations("good").collocations}
    assert phrases == {"far": "far better", "very": "very good"}
    assert {each.collocate_first for each in model.collocations("good").collocations} == {True}
    assert {each.collocate_first for each in model.collocations("far").collocations} == {False}
    (lead,) = model.patterns("tv").collocations
    assert (lead.phrase, lead.patterns.lemmas) == ("watch TV", ("watch", "tv"))


@pytest.fixture(scope="module")
def verbs(tmp_path_factory):
    uses = {
        "We/PRP carry/VBP out/RP the/DT research/NN": 3,
        "We/PRP carry/VBP the/DT whole/JJ research/NN out/RP": 1,
        "We/PRP carry/VBP on/RP the/DT research/NN": 1,
        "Journals/NNS/journal carry/VBP the/DT research/NN": 2,
        "We/PRP carry/VBP the/DT bag/NN": 4,
        "We/PRP carry/VBP out/RP the/DT plan/NN": 2,
        "We/PRP conduct/VBP the/DT research/NN": 3,
        "We/PRP come/VBP up/RP with/IN it/PRP": 2,
        "We/PRP lie/VBP on/IN it/PRP": 2,
        "We/PRP lay/VBD/lie on/IN it/PRP": 9,
        "They/PRP lay/VBP the/DT eggs/NNS/egg": 2,
        "They/PRP carried/VBD/carry something/NN": 2,
    }
    sentences = [sentence for sentence, count in uses.items() for _ in range(count)]
    return tagged_model(tmp_path_factory.mktemp("verbs"), sentences)


def objects(model, word):
    found = model.collocations(word, relation="verb-object").collocations
    return {each.phrase: each for each in found}


def test_a_phrasal_verb_keeps_its_particle(verbs):
    found = objects(verbs, "research")
    assert {phrase: (each.collocate, each.count) for phrase, each in found.items()} == {
        "carry out research": ("carry out", 4),
        "conduct research": ("conduct", 3),
        "carry research": ("carry", 2),
    }
    assert found["carry research"].example.text == "Journals carry the research"
    example = found["carry out research"].example
    marked = " ".join(example.text[start:end] for start, end in example.spans)
    assert sorted(marked.split()) == ["carry", "out", "research"]
    # "carry out" occurs 6 times, "carry" alone 8 times, and "research" 10 times.
    dice = [found[phrase].log_dice for phrase in ("carry out research", "carry research")]
    assert dice == pytest.approx([14 + math.log2(8 / 16), 14 + math.log2(4 / 18)], abs=1e-3)
    assert [each.phrase for each in verbs.collocations("with").collocations] == ["come up with"]


@pytest.mark.parametrize("typed", ["carry out", "carried out", "to carry sth out"])
def test_a_phrasal_verb_has_its_own_sketch(verbs, typed):
    found = verbs.collocations(typed)
    assert (found.lemma, found.pos, found.count) == ("carry out", "verb", 6)
    counts = {each.collocate: each.count for each in found.collocations}
    assert counts == {"research": 4, "plan": 2}


def test_a_verbs_sketch_shows_its_phrasal_verbs_apart(verbs):
    assert {phrase: each.count for phrase, each in objects(verbs, "carry").items()} == {
        "carry bag": 4,
        "carry out research": 4,
        "carry out plan": 2,
        "carry research": 2,
    }
    with pytest.raises(QueryError, match="more than one word"):
        verbs.collocations("lie on")


def test_every_phrase_finds_its_example(verbs):
    found = verbs.collocations("carry").collocations
    assert found
    for each in found:
        lines = verbs.concordance(each.phrase).lines
        assert each.example.text in {line.left + line.match + line.right for line in lines}


def test_compare_takes_two_different_words(verbs):
    found = verbs.compare("lie", "lay")
    assert found.counts == (11, 2)
    assert [each.phrase for each in (*found.first, *found.second)] == ["lie on", "lay egg"]
    with pytest.raises(QueryError, match="both forms of `carry`"):
        verbs.compare("carry", "carried")
    found = verbs.compare("carry out", "carry", relation="verb-object")
    assert {(each.collocate, each.first_count, each.second_count) for each in found.both} == {
        ("research", 4, 2)
    }
    assert [each.collocate for each in (*found.first, *found.second)] == ["plan", "bag"]


def test_a_listed_pair_has_an_example_that_its_phrase_can_find(tmp_path):
    far = "We/PRP made/VBD/make a/DT very/RB bold/JJ new/JJ {}/NN ./."
    sentences = [far.format("plan"), far.format("move"), far.format("move"), "make/VB a/DT plan/NN"]
    (found,) = objects(tagged_model(tmp_path, sentences), "make").values()
    assert (found.phrase, found.count, found.example.text) == ("make plan", 2, "make a plan")

import random
import subprocess
import sys
from itertools import permutations

import numpy as np
import pytest
from tagged_corpus import tagged_model

import xgrasp
from xgrasp.errors import DataError, QueryError
from xgrasp.languages import get_language
from xgrasp.pmi.terms import Term
from xgrasp.thesaurus.context import Context
from xgrasp.thesaurus.contrast import are_of_other_sorts, is_negation
from xgrasp.thesaurus.model import shares
from xgrasp.thesaurus.term_reader import TermReader

ADJECTIVES = {
    "big large small": "house city room crowd",
    "quick rapid": "growth reply change pace",
    "tasty delicious": "soup cake bread meal",
    "fair unfair impartial": "trial wage verdict rule",
}
VERBS = {"drain": "syrup sap water", "knock": "door window table", "injure wound": "foot soldier"}
PAIRS = [
    ("他 放弃 计划", "he abandoned the plan", "0-0 1-1 2-3"),
    ("他 放弃 计划", "he gave up the plan", "0-0 1-1 1-2 2-4"),
    ("他 推迟 计划", "he postponed the plan", "0-0 1-1 2-3"),
    ("他 推迟 计划", "he put off the plan", "0-0 1-1 1-2 2-4"),
    ("他 推迟 会议", "he delayed the meeting", "0-0 1-1 2-3"),
    ("巨大 房子", "a huge house", "0-1 1-2"),
    ("庞大 军队", "a vast army", "0-1 1-2"),
    ("他 经营 公司", "he runs the company", "0-0 1-1 2-3"),
    ("他 经营 商店", "he manages the shop", "0-0 1-1 2-3"),
    ("他 跑 比赛", "he runs the race", "0-0 1-1 2-3"),
    ("他 跑 一圈", "he jogs the lap", "0-0 1-1 2-3"),
    ("他 借 钱", "he lends the money", "0-0 1-1 2-3"),
    ("他 借 钱", "he borrows the money", "0-0 1-1 2-3"),
    ("红 花", "a red flower", "0-1 1-2"),
]


def sentences():
    found = ["it/PRP is/VBZ/be big/JJ or/CC small/JJ"] * 5
    for adjectives, nouns in ADJECTIVES.items():
        found += [f"a/DT {a}/JJ {n}/NN" for a in adjectives.split() for n in nouns.split()] * 4
    for verbs, nouns in VERBS.items():
        for verb in (*verbs.split(), *["tap"] * (" " not in verbs)):
            found += [f"we/PRP {verb}/VB the/DT {noun}/NN" for noun in nouns.split()] * 4
    found += ["they/PRP wound/VBD/wind the/DT clock/NN"] * 20
    found += ["quickly/RB", "rapidly/RB", "fairly/RB"]
    random.Random(0).shuffle(found)
    return found


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    folder = tmp_path_factory.mktemp("thesaurus")
    bare = tagged_model(folder, sentences())
    return bare, xgrasp.index_corpus(folder / "tagged.conllu", folder / "vectors", jobs=1).model


@pytest.fixture(params=[0, 1], ids=["without vectors", "with vectors"])
def model(request, models):
    return models[request.param]


@pytest.fixture(scope="module", params=["zh-en", "en-zh"])
def bitext_model(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pivot")
    step = 1 if request.param == "zh-en" else -1
    pairs = ["\t".join(pair[:2][::step]) for pair in PAIRS]
    (folder / "pairs.tsv").write_text("\n".join(pairs), encoding="utf-8")
    (folder / "links").write_text("\n".join(pair[2][::step] for pair in PAIRS))
    source, target = request.param.split("-")
    options = {"src_lang": source, "tgt_lang": target, "links": folder / "links", "jobs": 1}
    return xgrasp.align(folder / "pairs.tsv", folder / "model", pretokenized=True, **options).model


@pytest.mark.parametrize(
    ("problem", "choices"),
    [
        ("big", ["large", "small", "rapid"]),
        ("fair", ["impartial", "unfair", "tasty"]),
        ("rapidly", ["quickly", "fairly"]),
        ("tastiness", ["deliciousness", "fairness"]),
        ("drained", ["tapped", "injured"]),
        ("wound", ["injure", "drain"]),
    ],
)
def test_best_finds_the_synonym_in_any_order(model, problem, choices):
    results = [model.synonym(problem, order) for order in permutations(choices)]
    assert {found.answer for found in results} == {choices[0]}
    assert all(found.scores == results[0].scores for found in results)


@pytest.mark.parametrize(
    ("sentence", "answer"),
    [("Farmers tapped the syrup.", "drain"), ("Please [tap] the door.", "knock")],
)
def test_the_context_chooses_the_sense(model, sentence, answer):
    assert model.synonym("tap", ["drain", "knock"], context=sentence).answer == answer


@pytest.mark.parametrize("sentence", ["We ___ the door.", "We 敲 the door.", "The door is shut."])
def test_context_fit_favours_the_usual_company(models, sentence):
    context = Context(TermReader(models[0]._snapshot), sentence)
    drain, knock, unknown = (context.fit(Term((w,), "verb")) for w in ("drain", "knock", "yak"))
    assert knock > max(drain, 0)
    assert unknown == 0


def test_similar_keeps_the_part_of_speech_and_opposites_down(model):
    found = model.similar("Big")
    scores = {each.word: each.score for each in found.similar}
    assert (found.pos, found.similar[0].word) == ("adjective", "large")
    assert scores.get("small", 0) < scores["large"] / 2
    assert [each.word for each in model.similar("fair", top=1).similar] == ["impartial"]
    assert model.similar("big", pos="verb").similar == []


@pytest.mark.parametrize("word", ["zebra", "", "?", "the", "角色", "zebra crossing"])
def test_similar_finds_nothing_for_other_input(model, word):
    assert model.similar(word).similar == []


@pytest.mark.parametrize("options", [{"pos": "name"}, {"top": 0}, {"top": 501}])
def test_similar_refuses_bad_options(models, options):
    with pytest.raises(QueryError):
        models[0].similar("big", **options)


def test_scores_are_probabilities(model):
    scores = model.synonym("big", ["large", "small", "rapid", "large"]).scores
    assert scores["large"] > 0.5
    assert min(scores.values()) >= 0
    assert sum(scores.values()) <= 1
    assert scores["small"] == 0
    assert scores["rapid"] < 0.1


def test_a_share_is_a_softmax_among_the_synonyms_alone():
    assert shares(np.ones(2), np.log([3.0, 1.0])) == pytest.approx([0.75, 0.25], abs=1e-4)
    assert shares(np.array([0.9, 0.1]), np.array([0.0, 50])) == pytest.approx([0.81, 0.1], abs=1e-4)


@pytest.mark.parametrize("sentence", ["It is [big] or small.", "A big house.", "A [big] change."])
def test_a_sentence_never_makes_a_synonym(models, sentence):
    asked = "big", ["large", "small", "rapid"]
    assert models[1].synonym(*asked, context=sentence).scores == models[1].synonym(*asked).scores


def test_what_was_read_lacking_or_ignored_is_named(models, sample_model, run):
    asked = "big", "large", "zebra", "soup big", "--context", "A big house.", "-m", models[1].path
    (found,) = run("synonym", *asked, "--json").objects
    assert (found["corpus"], found["unknown"]) == ("general", ["zebra", "soup big"])
    assert (found["scores"]["zebra"], found["context_ignored"]) == (0, False)
    done = run("synonym", *asked, "--method", "score2")
    assert "score2 ignores the sentence" in done.stderr
    assert "Not found in the general corpus: `zebra`" in done.stderr
    assert sample_model.synonym("big", ["large"]).corpus == "bitext"


def test_wordnet_gives_opposites_both_ways_and_through_like_words():
    opposites = get_language("en").semantics.opposites
    assert "forget" in opposites("remember")
    assert "remember" in opposites("forget")
    assert {"small", "tiny"} <= opposites("huge")
    assert opposites("huge").isdisjoint({"large", "huge"})
    assert opposites("zorble") == opposites("|") == opposites("") == set()


def test_nouns_are_compared_by_what_they_mostly_name():
    english = get_language("en")
    others = [are_of_other_sorts(english, "dog", each) for each in ("kennel", "puppy", "zorble")]
    assert others == [True, False, False]


def test_similar_leaves_out_a_misspelling(tmp_path):
    uses = {"cheap": 60, "inexpensive": 4, "cheep": 2}
    nouns = ["car", "meal", "coat", "flight"]
    lines = [f"a/DT {w}/JJ {n}/NN" for w in uses for n in nouns for _ in range(uses[w])]
    model = tagged_model(tmp_path, [*lines, *["we/PRP sing/VB"] * 2000])
    assert [each.word for each in model.similar("cheap").similar] == ["inexpensive"]


def test_pivoting_joins_words_phrases_and_characters(bitext_model):
    assert bitext_model.synonym("abandon", ["put off", "to give up"]).answer == "to give up"
    assert bitext_model.synonym("put off", ["abandoned", "delayed"]).answer == "delayed"
    evidence = bitext_model.synonym("huge", ["vast", "red"]).evidence
    assert (evidence["vast"]["characters"], evidence["red"]["characters"]) == (0.5, 0)
    assert "delay" in [each.word for each in bitext_model.similar("postponed", top=2).similar]


@pytest.mark.parametrize(
    ("sentence", "meant", "other"),
    [("They run a company.", "manage", "jog"), ("They run a race.", "jog", "manage")],
)
def test_translations_in_like_sentences_choose_the_sense(bitext_model, sentence, meant, other):
    found = bitext_model.synonym("run", [other, meant], context=sentence)
    assert found.evidence[meant]["sense"] > 0 > found.evidence[other]["sense"]
    assert found.answer == meant


@pytest.mark.parametrize("sentence", [None, "He lends the money."])
def test_an_opposite_is_no_answer_even_with_the_same_translation(bitext_model, sentence):
    found = bitext_model.synonym("lend", ["borrow", "delay"], context=sentence)
    assert (found.evidence["borrow"]["translations"], found.scores["borrow"]) == (1, 0)


def test_a_word_that_only_a_left_out_pair_has_is_as_if_unknown(tmp_path, write):
    too_long = "马 " * 300 + "\t" + "zebra " * 300
    pairs = write("pairs.tsv", *("\t".join(pair[:2]) for pair in PAIRS), too_long)
    model = xgrasp.align(pairs, tmp_path / "model", pretokenized=True, jobs=1).model

    def scores(word):
        return model.synonym("run", ["jog", "manage"], context=f"They run a {word} company.").scores

    assert scores("zebra") == scores("yak")


def test_the_sample_answers_and_says_what_it_lacks(sample_model):
    found = sample_model.synonym("big", ["red", "large", "happy"])
    assert found.answer == "large"
    assert "only translations, collocates" in found.note


def test_a_relative_must_be_in_the_text(models):
    reader = TermReader(models[0]._snapshot)
    assert reader.relative(Term(("tastily",), "adverb")) == Term(("tasty",), "adjective")
    assert reader.relative(Term(("only",), "adverb")) is None


@pytest.mark.parametrize(
    ("language", "pairs", "expected"),
    [
        ("en", "useless/useful fair/unfair agree/disagree legal/illegal proper/improper", True),
        ("en", "fair/fair improve/prove discover/cover display/play inform/form", False),
        ("en", "valuable/invaluable flammable/inflammable migrant/immigrant ion/union", False),
        ("zh", "合法/非法 有效/无效 安全/不安全 已婚/未婚", True),
        ("zh", "重要/不要 将来/未来 方法/无法 经常/非常", False),
    ],
)
def test_negations(language, pairs, expected):
    for pair in pairs.split():
        assert is_negation(get_language(language), *pair.split("/")) == expected, pair


@pytest.mark.parametrize(
    "lines",
    [
        ["problem\tanswer\tothers", "big\tlarge\trapid|tasty", "quick\ttasty\trapid", "yak\ta\tb"],
        ["big,large,rapid,tasty", "quick,tasty,rapid,big", "yak,a,b,c"],
        [
            "id,Problem,choice1,choice2,Answer",
            "1,big,rapid,large,large",
            "2,quick,tasty,rapid,tasty",
            "3,yak,a,b,a",
        ],
    ],
)
def test_questions_are_scored(models, write, lines):
    score = models[1].evaluate_synonyms(write("q.tsv" if "\t" in lines[0] else "q.csv", *lines))
    assert (score.questions, score.answered, score.correct, score.accuracy) == (3, 2, 1, 1 / 3)


@pytest.mark.parametrize("header", [[], ["word1\tword2\tscore"]])
def test_ratings_are_ranked(models, write, run, header):
    gold = write("r.tsv", *header, "big\tlarge\t9.5", "big\tsmall\t1", "big\tyak\t2")
    (score,) = run("eval", "synonyms", gold, "--json", "-m", models[1].path).objects
    assert (score["pairs"], score["scored"], score["spearman"]) == (3, 1, pytest.approx(0.75**0.5))


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["problem\tanswer\tothers"], "has no questions"),
        (["big\tlarge\trapid", "big\tlarge\t"], "line 2: expected a problem"),
        (["a\tb\t1", "a\tb\tmany", "a\tc\t2"], "line 2: expected two words"),
    ],
)
def test_a_bad_gold_file_is_named(models, write, lines, message):
    with pytest.raises(DataError, match=message):
        models[0].evaluate_synonyms(write("bad.tsv", *lines))


def test_queries_import_no_heavy_library(models):
    program = f"""
import sys, xgrasp
model = xgrasp.open({str(models[1].path)!r})
model.hits("big NEAR yaks"), model.similar("big")
model.synonym("big", ["large", "very small"], context="A big, old house.")
print(*sorted({{"scipy", "numba", "pyarrow", "sacremoses"}} & sys.modules.keys()))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "\n"


def test_similar_says_when_a_word_is_too_rare_to_judge(models):
    rare, common = (models[1].similar(word) for word in ("tasty", "big"))
    assert rare.similar[0].word == "delicious"
    assert "only guesses" in rare.note
    assert common.note is None


@pytest.mark.parametrize(("laid", "lemma"), [(0, "lie"), (9, "lay")])
def test_a_word_is_its_own_lemma_if_that_is_commoner_in_all_its_forms(tmp_path, laid, lemma):
    forms = ["lay/VBD/lie"] * 6 + ["lay/VB/lay"] * 3 + ["laid/VBD/lay"] * laid
    model = tagged_model(tmp_path, [f"we/PRP {form} the/DT table/NN" for form in forms])
    assert TermReader(model._snapshot).term("lay", "verb") == Term((lemma,), "verb")
    assert "lay" not in [each.word for each in model.similar("lay").similar]

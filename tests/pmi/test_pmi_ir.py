from itertools import permutations
from types import SimpleNamespace

import pytest
from tagged_corpus import tagged_model

from xgrasp.errors import ModelError, QueryError
from xgrasp.pmi.expressions import parse
from xgrasp.pmi.pmi_ir import ratio

TABLE_1 = {
    'imposed AND NOT (imposed NEAR "not")': 1_147_535,
    'believed AND NOT (believed NEAR "not")': 2_246_982,
    'requested AND NOT (requested NEAR "not")': 7_457_552,
    'correlated AND NOT (correlated NEAR "not")': 296_631,
    '(levied NEAR imposed) AND NOT ((levied OR imposed) NEAR "not")': 2_299,
    '(levied NEAR believed) AND NOT ((levied OR believed) NEAR "not")': 80,
    '(levied NEAR requested) AND NOT ((levied OR requested) NEAR "not")': 216,
    '(levied NEAR correlated) AND NOT ((levied OR correlated) NEAR "not")': 3,
}
FAR = "the/DT " * 12
DOCUMENTS = [
    "tap/VB drain/VB syrup/NN",
    f"tap/VB {FAR} drain/VB",
    "drain/VB syrup/NN",
    "drain/VB year/NN",
    "tap/VB knock/VB",
    "tapped/VBD/tap knock/VB year/NN",
    "tap/VB not/RB knock/VB",
    "knock/VB syrup/NN",
    "year/NN",
    "year/NN farmers/NNS/farmer",
    "tap/VB draw/VB off/RP",
]
SENTENCE = "Every year farmers tap the syrup."


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    sentences = [sentence for each in DOCUMENTS for sentence in (each, *["the/DT"] * 9)]
    return tagged_model(tmp_path_factory.mktemp("scores"), sentences)


@pytest.mark.parametrize(
    ("choice", "score"),
    [
        ("imposed", 0.0020034),
        ("believed", 0.0000356),
        ("requested", 0.0000290),
        ("correlated", 0.0000101),
    ],
)
def test_the_queries_and_arithmetic_of_table_1(choice, score):
    counter = SimpleNamespace(hits=lambda query: TABLE_1[str(query)], negation=parse("not"))
    found = ratio(counter, "score3", "levied", choice)
    assert round(found.score, 7) == score
    assert str(parse(found.numerator)) == found.numerator


@pytest.mark.parametrize(
    ("method", "drain", "knock", "answer"),
    [
        ("score1", 2 / 4, 3 / 4, "knock"),
        ("score2", 1 / 4, 3 / 4, "knock"),
        ("score3", 1 / 4, 2 / 3, "knock"),
        ("score4", 1 / 2, 0, "drain"),
    ],
)
def test_each_score_in_any_order(model, method, drain, knock, answer):
    for choices in permutations(["drain", "knock", "rap"]):
        found = model.synonym("tap", choices, method=method, context=SENTENCE)
        assert found.scores == {"drain": drain, "knock": knock, "rap": 0}
        assert found.answer == answer


@pytest.mark.parametrize(
    ("sentence", "word"),
    [
        ("The syrup they [tap] by the year", "syrup"),
        ("They knock and drain the year, and tapped.", "year"),
        ("Tap the barrel.", None),
    ],
)
def test_the_context_word_is_no_choice_or_stop_word(model, sentence, word):
    found = model.synonym("tap", ["drain", "knock"], method="score4", context=sentence)
    assert found.context_word == word
    assert (found.note is None) == (word is not None)


def test_choices_of_several_words_and_exact_forms(model):
    assert model.synonym("tap", ["drain", "draws off"], method="score2").answer == "draws off"
    assert model.synonym("tap", ["knock"], method="score2", exact=True).scores == {"knock": 0.5}


@pytest.mark.parametrize("method", ["score1", "score2", "score3", "score4", "best"])
def test_no_evidence_is_no_answer(model, method):
    for problem, choices in [("zebra", ["drain", "knock"]), ("tap", ["zebra", 'o"k AND ('])]:
        found = model.synonym(problem, choices, method=method, context=SENTENCE)
        assert (found.answer, found.scores) == (None, dict.fromkeys(choices, 0))


def test_a_tie_is_no_answer(model):
    found = model.synonym("tap", ["draw", "draw off"], method="score2")
    assert (found.answer, found.scores) == (None, {"draw": 1, "draw off": 1})


def test_what_a_method_lacks_is_named(model):
    with pytest.raises(QueryError, match="needs a context"):
        model.synonym("tap", ["drain"], method="score4")
    with pytest.raises(ModelError, match="xgrasp index"):
        model.synonym("tap", ["drain"], method="lsa")
    assert "no word vectors" in model.synonym("tap", ["drain"]).note


@pytest.mark.parametrize("choices", [[], [" "], "drain", ["a"] * 51, ["a" * 1001]])
def test_bad_choices_are_refused(model, choices):
    with pytest.raises(QueryError):
        model.synonym("tap", choices)


def test_the_command_explains_and_reads_lines(model, run):
    options = ("--method", "score3", "-m", model.path)
    explained = " ".join(run("synonym", "tap", "knock", "--explain", *options).stdout.split())
    assert '(tap NEAR knock) AND NOT ((tap OR knock) NEAR "not") 2 ' in explained
    assert "p(tap | knock) 2 / 3 0.6666667" in explained
    done = run("synonym", "-", "--json", *options, stdin="tap\tdrain\tdraw off\nzebra\ta\tb\n")
    assert [each["answer"] for each in done.objects] == ["draw off", None]

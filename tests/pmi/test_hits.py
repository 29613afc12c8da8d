import random
import re
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tagged_corpus import random_sentences, store_of, tagged_model, token

from xgrasp.errors import QueryError
from xgrasp.pmi import word_marks
from xgrasp.pmi.expressions import MAX_DEPTH, And, Near, Not, Or, Words, parse
from xgrasp.pmi.hits import HitCounter
from xgrasp.pmi.pmi_ir import context_word
from xgrasp.pmi.word_marks import WordMarks

VOCABULARY = ["cat/NN", "cats/NNS/cat", "dog/NN", "not/RB", "ran/VBD/run", "run/VB", "owl/NN"]
FILLERS = ["the/DT"] * 12 + [",/,"] * 12
SENTENCES = random_sentences(random.Random(5), VOCABULARY + FILLERS, 300, 7)
LEMMAS = {form: lemma for form, _, lemma in map(token, VOCABULARY + FILLERS)} | {"yak": "yak"}

phrases = st.lists(st.sampled_from(sorted(LEMMAS)), min_size=1, max_size=2).map(
    lambda words: Words(" ".join(words))
)
groups = st.lists(phrases, min_size=1, max_size=3).map(tuple)
expressions = st.recursive(
    phrases | st.builds(Near, groups, groups),
    lambda inner: (
        st.builds(Not, inner)
        | st.builds(And, st.tuples(inner, inner))
        | st.builds(Or, st.tuples(inner, inner))
    ),
    max_leaves=4,
)


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return tagged_model(tmp_path_factory.mktemp("hits"), SENTENCES)


def documents():
    """Yield the forms of each document, with None after each sentence."""
    for first in range(0, len(SENTENCES), 10):
        yield [
            form
            for sentence in SENTENCES[first : first + 10]
            for form in (*(token(written)[0] for written in sentence.split()), None)
        ]


def spans(forms, choices, exact):
    read = (lambda form: form) if exact else LEMMAS.get
    for phrase in choices:
        wanted = [read(word) for word in phrase.text.split()]
        for start in range(len(forms)):
            if [read(form) for form in forms[start : start + len(wanted)]] == wanted:
                yield start, start + len(wanted)


def holds(expression, forms, near, exact):
    match expression:
        case Words():
            return any(spans(forms, [expression], exact))
        case Not(operand):
            return not holds(operand, forms, near, exact)
        case And(operands):
            return all(holds(each, forms, near, exact) for each in operands)
        case Or(operands):
            return any(holds(each, forms, near, exact) for each in operands)
    pairs = product(spans(forms, expression.left, exact), spans(forms, expression.right, exact))
    return any(
        end <= start and sum(form not in (None, ",") for form in forms[end:start]) < near
        for (_, end), (start, _) in map(sorted, pairs)
    )


@settings(max_examples=200, deadline=None)
@given(expressions, st.sampled_from([1, 2, 3, 10, 20]), st.booleans())
def test_hits_equal_a_scan(model, expression, near, exact):
    expected = sum(holds(expression, forms, near, exact) for forms in documents())
    assert model.hits(str(expression), near=near, exact=exact).hits == expected


def test_hits_do_not_depend_on_the_size_of_a_block(model, monkeypatch):
    monkeypatch.setattr(word_marks, "_WALKS_AT_ONCE", 12)
    expected = sum(holds(parse("owl NEAR dog"), forms, 3, False) for forms in documents())
    assert model.hits("owl NEAR dog", near=3).hits == expected > 0


@settings(deadline=None)
@given(
    st.sampled_from(["cat", "owl"]),
    st.permutations(["dog", "run", "the", "yak"]),
    st.integers(1, 9),
)
def test_stopping_early_finds_the_same_context_word(model, problem, words, near):
    scores = model.synonym(problem, words, method="score3", near=near).scores
    word = context_word(HitCounter(store_of(model), near, exact=False), problem, words)
    assert scores.get(word, 0) == max(scores.values())


@given(expressions)
def test_an_expression_reads_back_as_it_prints(expression):
    assert parse(str(expression)) == expression


@pytest.mark.parametrize(
    ("between", "expected"),
    [("the/DT " * 9, 1), ("the/DT " * 10, 0), ("the/DT ,/, ,/, ,/, ,/, " * 9, 1)],
)
def test_near_is_ten_words_whatever_the_punctuation(tmp_path, between, expected):
    model = tagged_model(tmp_path, [f"cat/NN {between}", "dog/NN"])
    assert model.hits("cat NEAR dog").hits == model.hits("dog NEAR cat").hits == expected


def test_near_stays_in_a_document_and_a_phrase_in_a_sentence(tmp_path):
    model = tagged_model(tmp_path, ["the/DT"] * 8 + ["owl/NN", "cat/NN", "dog/NN"])
    queries = ("owl NEAR cat", '"owl cat"', "cat NEAR dog", "cat NEAR cat")
    assert [model.hits(query).hits for query in queries] == [1, 0, 0, 0]


def test_a_form_that_the_corpus_lacks_finds_its_lemma(model):
    assert model.hits("Dogs").hits == model.hits("dog").hits > 0
    assert model.hits("dogs", exact=True).hits == 0


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("a OR b AND c", "a OR (b AND c)"),
        ("NOT a NEAR b AND c", "(NOT (a NEAR b)) AND c"),
        ("a NOT b", "a AND NOT b"),
        ("“a b” NEAR not", '"a b" NEAR "not"'),
        ("(a OR (b OR c)) NEAR d", "(a OR b OR c) NEAR d"),
    ],
)
def test_precedence_and_spelling(typed, meant):
    assert parse(typed) == parse(meant)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "a bracket, at character 1: >>>"),
        ("a AND OR b", "a bracket, at character 7: a AND >>> OR b"),
        ("a b", "needs quotes), at character 3: a >>> b"),
        ("a and b", "in capitals), at character 3"),
        ("a OR (b", "never closed, at character 6"),
        ("a) OR b", "never opened, at character 2"),
        ('a OR "b c', "quote is never closed, at character 6"),
        ('" "', "empty, at character 1"),
        ("a NEAR (b AND c)", "OR-groups of them, at character 8"),
        ("a NEAR b NEAR c", "OR-groups of them, at character 1"),
        ("(" * 400 + "a" + ")" * 400, "nested over 32 deep, at character 33"),
        ("NOT " * 200 + "a", "nested over 32 deep"),
    ],
)
def test_a_malformed_expression_is_pointed_at(typed, message):
    with pytest.raises(QueryError, match=re.escape(message)):
        parse(typed)


def test_nesting_up_to_the_limit_is_read():
    assert parse("(" * MAX_DEPTH + "a" + ")" * MAX_DEPTH) == Words("a")


def test_the_command_keeps_in_step_with_its_input(model, run):
    done = run("hits", "-", "--json", "-m", model.path, stdin="cat OR NOT cat\ncat AND\nyak\n")
    first, second, third = done.stdout.splitlines()
    assert first.startswith('{"query":"cat OR NOT cat","hits":30,')
    assert '"error"' in second
    assert '"hits":0' in third
    assert done.returncode == 2


@pytest.mark.parametrize("start", range(0, 40, 7))
def test_long_gaps_are_read_alike_however_often_and_at_any_width(tmp_path, start):
    gaps = [",/, " * 1500, ",/, " * 700 + "the/DT " * 10 + ",/, " * 700, "the/DT " * 1500]
    documents = [[f"{'the/DT ' * start}owl/NN {gap}dog/NN", *["cat/NN"] * 9] for gap in gaps]
    model = tagged_model(tmp_path, [sentence for each in documents for sentence in each])
    assert [model.hits("owl NEAR dog", near=near).hits for near in (10, 11, 10, 11)] == [1, 2, 1, 2]


@pytest.mark.parametrize("words", [1, 10, 16, 17, 300])
@pytest.mark.parametrize("direction", [-1, 1])
def test_a_walk_ends_at_the_nth_word_or_the_edge_of_the_text(model, direction, words):
    store = store_of(model)
    is_word = [form not in ("", ",") for form in store.forms.take(store.word_forms[store.words])]
    places, edge = np.flatnonzero(is_word), 0 if direction < 0 else len(is_word) - 1
    origins = np.arange(1, len(is_word) - 1)
    beyond = (places[(places - origin) * direction > 0][::direction] for origin in origins)
    expected = [each[words - 1] if len(each) >= words else edge for each in beyond]
    limits = np.full(len(origins), edge)
    assert WordMarks(store).walk(origins, limits, direction, words).tolist() == expected

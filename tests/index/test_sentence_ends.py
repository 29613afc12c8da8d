"""No match crosses a sentence end inside a bitext's segment."""

import numpy as np
import pytest

import xgrasp
from xgrasp.index import sentence_ends

PAIRS = [
    ("它们嬉戏。斑马不同。", "They frolic. Zebras differ."),
    ("他说：“我们嬉戏。”斑马跑了。", 'He said, "We frolic." Zebras ran.'),
    ("我们和斑马嬉戏。", "We frolic with zebras."),
    ("史密斯先生问“为什么？”然后走了。", 'Mr. Smith asked "why?" and left.'),
]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ends")
    (folder / "pairs.tsv").write_text("".join(f"{a}\t{b}\n" for a, b in PAIRS), encoding="utf-8")
    return xgrasp.align(folder / "pairs.tsv", folder / "model", jobs=1).model


def test_no_command_crosses_an_end(model):
    assert model.patterns("frolic zebra").hits == model.concordance("frolic zebra").hits == 1
    assert [each.text for each in model.search("frolic * zebra").phrases] == ["frolic with zebras"]
    assert model.hits('"frolic. Zebras"').hits == 0
    assert [model.hits("frolic AND differ").hits, model.patterns("frolic differ").hits] == [1, 0]
    assert model.search("Mr Smith").hits == model.search("why * and").hits == 1


def test_no_context_crosses_an_end(model):
    def contexts(entries):
        return {instance.text for entry in entries for instance in entry.instances}

    assert contexts(model.patterns("frolic").after) == {"frolic with zebras", 'frolic . "'}
    assert contexts(model.patterns("zebra").before) == {"frolic with zebra"}


def test_the_ends_of_format_1_are_told_from_the_tokens(model):
    store = model._corpus().tokens
    starts = sentence_ends._after_stops(store)
    assert store.forms.take(store.word_forms[store.words[starts]]) == ["Zebras", "Zebras"]
    assert starts.tolist() == store.inner_starts.tolist()


@pytest.mark.parametrize("width", [2, 5])
def test_either_way_of_looking_up_agrees_with_the_definition(model, width):
    store = model._corpus().tokens
    firsts, starts = np.arange(len(store.words)), store.inner_starts.tolist()
    expected = [not any(first < start < first + width for start in starts) for first in firsts]
    assert sentence_ends.in_one_sentence(store, firsts, width).tolist() == expected
    assert sentence_ends.in_one_sentence(store, firsts[::-1], width).tolist() == expected[::-1]

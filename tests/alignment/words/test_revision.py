import numpy as np
import pytest

from alignment.arrays.ragged import Ragged
from alignment.words.cells import Grid
from alignment.words.likeness import Letters, likeness_counts
from alignment.words.revision.revise import fitted, revise
from alignment.words.revision.signs import Evidence
from alignment.words.revision.traits import TOKEN_TRAITS, WORD_TRAITS, Side, word_traits
from alignment.words.soft_links import SoftLinks
from alignment.words.symmetrize import symmetrize

KEEP = {"one": -2, "belief": 4}


def numbered(*lengths):
    return Ragged(np.arange(sum(lengths)), np.cumsum([0, *lengths]))


def test_like_spellings_count_within_their_pair_in_any_script():
    source = Letters.of(
        ["philosophy", "d\u2028o\ng", "of", "moscow", "muromachi", "1990", "x" * 99]
    )
    target = Letters.of(["собака", "философия", "of", "philosophy", "ムロマチ", "москва"])
    counts = likeness_counts(Grid(numbered(3, 4), numbered(3, 3)), source, target)
    assert np.flatnonzero(counts).tolist() == [1, 11, 13]
    # They are "filosofi" and "filosofia", which share 8 letters.
    assert counts[1] == pytest.approx(30 * (2 * (2 * 8 / 18) - 1) ** 2)


def test_articles_open_clauses_and_endings_close_them():
    sample = Ragged.from_rows([[1, 2, 3]] * 100)
    counts, none = np.array([0, 100, 100, 100]), np.zeros(4, bool)
    traits = word_traits(counts, none, none, True, sample, 300)
    opens, closes = (traits[:, WORD_TRAITS.index(name)] > 0.9 for name in ("opens", "closes"))
    assert (opens.tolist(), closes.tolist()) == ([0, 1, 1, 0], [0, 0, 1, 1])


def revised(passes, least=0, is_swapped=False):
    """Two pairs like "the old house | dom" and "go | idi ty", with one link in each."""
    sentences, tokens = [numbered(3, 1), numbered(1, 2)], [np.array([2, 3]), np.array([0, 1])]
    heads = [np.array([2, 1, 0, 0], np.int8), np.zeros(3, np.int8)]
    if is_swapped:
        sentences, tokens, heads = sentences[::-1], tokens[::-1], heads[::-1]
    grid, width = Grid(*sentences), len(WORD_TRAITS + TOKEN_TRAITS)
    nulls = [np.zeros(len(each), np.float32) for each in heads]
    soft = SoftLinks(*tokens, *np.array([[1, 0.25], [1, 0.5]], np.float32), *nulls)
    sides = [Side(each, np.zeros((len(each), width), np.float32)) for each in heads]
    directions = soft.partners(grid)
    links = symmetrize(*directions, "grow-diag-final")
    links = revise(Evidence(grid, soft, *directions, *sides), links, passes, least)
    step = -1 if is_swapped else 1
    return [" ".join("{}-{}".format(*it[::step]) for it in links[row]) for row in range(2)]


@pytest.mark.parametrize("is_swapped", [False, True])
@pytest.mark.parametrize(
    ("sign", "expected"),
    [
        ("crossed", ["2-0", "0-0"]),
        ("head", ["0-0 1-0 2-0", "0-0"]),
        ("next free", ["1-0 2-0", "0-0"]),
        ("previous", ["2-0", "0-0 0-1"]),
    ],
)
def test_tokens_are_attached_within_their_pair_on_either_side(sign, expected, is_swapped):
    assert revised([KEEP, KEEP | {sign: 8}], is_swapped=is_swapped) == expected


def test_a_higher_confidence_drops_the_less_likely_links():
    assert revised([KEEP, KEEP], least=0.97) == ["2-0", ""]


def test_no_link_may_be_left():
    assert revised([{"one": -9}, KEEP]) == ["", ""]


def test_the_fitted_weights_keep_sure_links():
    first, second = revised(fitted())
    assert "2-0" in first
    assert "0-0" in second

import math
import subprocess
import sys

import numpy as np
import pytest
from scipy.stats import fisher_exact, hypergeom

from alignment.phrases.significance import is_significant, significance, threshold


@pytest.mark.parametrize("sentences", [1, 2, 7, 300, 4000, 100_000])
def test_equals_the_hypergeometric_tail(sentences):
    draw = np.random.default_rng(sentences)
    source = draw.integers(1, min(sentences, 3000) + 1, 150)
    target = np.ceil(sentences ** draw.random(150)).astype(int)
    least, most = np.maximum(source + target - sentences, 0), np.minimum(source, target)
    near_chance = np.clip(source * target // sentences + draw.integers(-3, 4, 150), least, most)
    for both in (draw.integers(least, most + 1), near_chance, least, most):
        expected = -hypergeom.logsf(both - 1, sentences, source, target)
        found = significance(both, source, target, sentences)
        assert found == pytest.approx(expected, rel=1e-8, abs=1e-8)


def test_equals_fishers_one_sided_test():
    p = fisher_exact([[8, 12], [22, 958]], alternative="greater").pvalue
    assert significance(8, 20, 30, 1000) == pytest.approx(-math.log(p))


@pytest.mark.parametrize("both", [1, 8, 11, 40])
def test_a_vast_corpus_against_exact_arithmetic(both):
    sentences, source, target = 200_000_000, 100, 20_000_000
    tables = range(both, source + 1)
    ways = sum(math.comb(target, k) * math.comb(sentences - target, source - k) for k in tables)
    expected = math.log(math.comb(sentences, source)) - math.log(ways)
    assert significance(both, source, target, sentences) == pytest.approx(expected, abs=1e-5)


def test_far_tails_do_not_underflow():
    choices = math.log(math.comb(1_000_000, 5000))
    assert significance(5000, 5000, 5000, 1_000_000) == pytest.approx(choices)
    assert significance(1, 2001, 2000, 4000) == 0
    assert significance(2, 2000, 2000, 4000) == pytest.approx(0)


@pytest.mark.parametrize(
    ("prune", "kept"), [("a+e", False), ("a-e", True), ("none", True), (9.2, True), (9.3, False)]
)
def test_thresholds_and_a_pair_seen_once(prune, kept):
    assert is_significant(significance(1, 1, 1, 10_000), threshold(prune, 10_000)) == kept


def test_counts_broadcast():
    assert significance([[1], [2]], [2, 3, 4], 5, 100).shape == (2, 3)
    assert significance([], [], [], 100).shape == (0,)


def test_needs_only_numpy():
    code = (
        "import sys, alignment.phrases.significance; print({'numba', 'scipy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"

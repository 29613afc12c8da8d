import numpy as np

from alignment.arrays.blocks import runs
from alignment.arrays.ragged import offsets_of


def test_runs_are_as_long_as_fits_and_a_larger_row_stands_alone():
    offsets = offsets_of([2, 3, 1, 9, 0, 5, 0, 4])
    expected = [range(2), range(2, 3), range(3, 4), range(4, 7), range(7, 8)]
    assert runs(offsets, 5) == expected
    assert runs(offsets + 2**40, 5) == expected


def test_no_rows_make_no_runs():
    assert runs(np.array([0]), 5) == []

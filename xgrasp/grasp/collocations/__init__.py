"""The words that go with a word: sketches and comparisons, from the counts of a build."""

from xgrasp.grasp.collocations.sketch import find_collocations as find_collocations  # GOING
from xgrasp.grasp.collocations.sketch import leading_collocations as leading_collocations

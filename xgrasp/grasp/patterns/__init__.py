"""How some words are used together: from their hits to frames, fillings and entries."""

from xgrasp.grasp.patterns.hierarchy import find_patterns as find_patterns  # GOING
from xgrasp.index.phrases import match_words as match_words  # GOING

"""GOING."""

from xgrasp.grasp.collocations.compare import compare_words as compare_words

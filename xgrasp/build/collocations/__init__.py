"""Counts the pairs of lemmas in each grammatical relation."""

from xgrasp.build.collocations.stage import collocation_stage as collocation_stage  # GOING

"""Counts the pairs of lemmas in each grammatical relation."""

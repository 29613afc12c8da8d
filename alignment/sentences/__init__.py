"""Aligning the sentences of a text and its translation."""

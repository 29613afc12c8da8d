"""Twins: two files with one sentence a line, each the translation of the other."""

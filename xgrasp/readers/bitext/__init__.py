"""Parallel text as a stream of pairs."""

"""Translations of a word or phrase, in five steps: find, project, cite, rank, present.

`lookup` takes one query through the first four, and `translator` decides what to look up.
"""

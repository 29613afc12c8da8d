"""Wildcard search: its syntax, and the phrases that fit a pattern."""

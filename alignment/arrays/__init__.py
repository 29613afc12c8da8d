"""Containers and compiled loops for large arrays of integers."""

"""Translations, usage patterns and phrase tables from parallel text."""

__version__ = "0.1.0"

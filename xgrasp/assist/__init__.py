"""Tools for writers and translators, built on the engines."""

"""Ranked translations and bilingual examples for a query."""

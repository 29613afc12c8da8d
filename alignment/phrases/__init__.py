"""Phrase pairs from links: extracted, counted, scored and pruned."""

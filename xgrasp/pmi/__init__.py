"""Hit counts, PMI-IR, LSA and similar words."""

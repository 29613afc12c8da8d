"""Hit counts and PMI-IR."""

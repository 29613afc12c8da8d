"""English tags, lemmas and chunks."""

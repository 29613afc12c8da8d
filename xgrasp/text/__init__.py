"""Text as tokens with offsets, tags, lemmas and chunks."""

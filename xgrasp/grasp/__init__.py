"""English patterns, collocations and examples."""

"""A model's tables and alignments as files for other programs."""

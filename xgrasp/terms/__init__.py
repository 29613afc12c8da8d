"""A translator's glossary, drawn from a bitext."""

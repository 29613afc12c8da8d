"""LSA, similar words and the best synonym."""

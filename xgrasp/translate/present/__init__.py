"""Step 5: the chosen candidates as results, with counts, examples, patterns and frames."""

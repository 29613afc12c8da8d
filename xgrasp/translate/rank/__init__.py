"""Step 4: the probability that a candidate is a right and natural translation."""

"""A bitext as a translator's memory: every pair that has a phrase, and the nearest segments."""

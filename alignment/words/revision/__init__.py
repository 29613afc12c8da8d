"""The last decision on each link, by a small fitted model."""

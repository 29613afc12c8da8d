"""The matcher that every query uses."""

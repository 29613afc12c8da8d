"""The stored segments that are nearest to a sentence."""

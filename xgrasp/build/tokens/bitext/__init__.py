"""From sentence pairs to two token stores."""

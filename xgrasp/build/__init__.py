"""The stages of `align` and `index`, and the workers that run their shards."""

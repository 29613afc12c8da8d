"""Aligns and scores new pairs with a built model, which does not change."""

"""Word lists, n-grams and keywords."""

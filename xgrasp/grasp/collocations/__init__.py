"""The words that go with a word: sketches and comparisons, from the counts of a build."""

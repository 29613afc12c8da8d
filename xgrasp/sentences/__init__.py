"""From a text and its translation to groups of sentences that translate each other."""

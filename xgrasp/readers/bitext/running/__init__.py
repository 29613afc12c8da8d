"""Running text and its translation, which give pairs only once their sentences are aligned."""

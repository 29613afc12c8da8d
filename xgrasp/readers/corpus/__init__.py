"""Text in one language as a stream of documents."""

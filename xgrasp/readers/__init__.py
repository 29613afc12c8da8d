"""A user's files as a stream of sentence pairs or documents."""

"""The commands that ask a model a question."""

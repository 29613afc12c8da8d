"""The commands that work on a file of new text."""

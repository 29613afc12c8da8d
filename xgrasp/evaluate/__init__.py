"""Measures xgrasp's answers against gold ones."""

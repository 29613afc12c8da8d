"""Finds unidiomatic wording in a writer's text."""

"""Keyed resources: a program's messages in one language, each under a key."""

"""The stage that makes the phrase tables."""

"""The commands that make, change and describe a model."""

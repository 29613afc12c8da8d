"""Chinese, in either script."""

"""Takes out of raw text what other programs left in it, so that it does not become words."""

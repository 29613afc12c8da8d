"""A corpus's files as documents. `formats.py` chooses the format, and each has a module here."""

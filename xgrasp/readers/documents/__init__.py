"""Documents: running text as paragraphs, whatever format it was saved in."""

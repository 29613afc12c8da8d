"""PDF: from the characters on each page to paragraphs."""

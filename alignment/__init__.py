"""Word alignment and phrase tables: integer arrays in, integer arrays out."""

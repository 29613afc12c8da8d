"""The model folder: its manifest, arrays and vocabularies."""

"""From a path to text: encodings, compression and archives."""

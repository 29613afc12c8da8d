"""Tagged text with a token a line (CWB, Sketch Engine, GENIA, COCA), or written as `word/TAG`."""

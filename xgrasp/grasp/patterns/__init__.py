"""How some words are used together: from their hits to frames, fillings and entries."""

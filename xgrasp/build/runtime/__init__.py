"""How a build runs: its stages, workers, memory and publishing."""

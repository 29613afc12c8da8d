"""How strongly two words are tied."""

import numpy as np

from alignment.arrays.ragged import Array


def mutual_information(counts: Array, firsts: Array, seconds: Array, tokens: int) -> Array:
    """Return the GRASP paper's MI in bits, times the corpus's size so that chance is 0.

    `firsts` and `seconds` are the two words' frequencies with their parts of speech.
    """
    return np.asarray(np.log2(counts / firsts / seconds * tokens))


def log_dice(counts: Array, firsts: Array, seconds: Array) -> Array:
    """Return logDice, which is at most 14, from the same frequencies as MI."""
    return np.asarray(14 + np.log2(2 * counts / (firsts + seconds)))


def t_score(counts: Array, firsts: Array, seconds: Array, total: int) -> Array:
    """Return by how many standard deviations the counts exceed chance within the relation."""
    return np.asarray((counts - firsts / total * seconds) / np.sqrt(counts))


def log_likelihood(counts: Array, firsts: Array, seconds: Array, total: int) -> Array:
    """Return Dunning's G² within the relation, negative for pairs that are rarer than chance."""
    cells = [
        (counts, firsts, seconds),
        (firsts - counts, firsts, total - seconds),
        (seconds - counts, total - firsts, seconds),
        (total - firsts - seconds + counts, total - firsts, total - seconds),
    ]
    # An empty cell adds nothing, and only an empty cell can have an empty row or column.
    score = sum(
        seen * np.log(np.maximum(seen, 1) / np.maximum(row, 1) / np.maximum(column, 1) * total)
        for seen, row, column in cells
    )
    return np.asarray(2 * score * np.sign(counts - firsts / total * seconds))

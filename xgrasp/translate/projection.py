"""Follows the links from each occurrence of a query to the words that translate it."""

import re
from dataclasses import dataclass

import numpy as np

from alignment.ragged import Array, offsets_of
from xgrasp.index.equivalents import frequencies
from xgrasp.store.tokens import BOUNDARY
from xgrasp.translate.direction import Direction, lemmas_at
from xgrasp.translate.occurrences import INSIDE, Occurrences
from xgrasp.translate.roles import BREAK, JOINER, is_content

_REACH = 6
_CLAUSES_REACH = 20
# A function word is part of the translation if a query word is linked to it this often.
_GRAMMAR_PROBABILITY = 0.08
# A word belongs to a neighbour of the query that is tied to it this many times more strongly.
_RIVAL_FACTOR = 1.5


@dataclass(frozen=True)
class Windows:
    """The target's tokens around each occurrence's surest link: a row for each occurrence.

    Tokens beyond the clause have the role `BREAK` and are never linked.
    """

    positions: Array
    words: Array
    lemmas: Array
    roles: Array
    linked: Array
    """Linked to the query, and to nothing that explains it better."""
    taken: Array
    """Explained by a word outside the query."""
    best: Array
    """The surest link of one of the query's tokens."""
    kept: Array
    """Linked, and part of the translation's substance."""
    best_columns: Array
    """For each of the query's tokens, the column of its surest link, or -1."""


def project(direction: Direction, found: Occurrences) -> Windows:
    """Weigh the links of some occurrences by how often the whole bitext has them."""
    target = direction.target
    links = _Links(direction, found)
    reach = _CLAUSES_REACH if found.spans_clauses else _REACH
    reach = max(reach, 2 * found.tokens.shape[1])
    centres = links.centres()
    positions = centres[:, None] + np.arange(-reach, reach + 1)
    words = target.words.take(positions, mode="clip")
    roles = direction.target_roles.take(words)
    inside = _around_centre(words != BOUNDARY if found.spans_clauses else roles != BREAK)
    roles *= inside

    columns = links.targets - centres.take(links.rows) + reach
    visible = np.flatnonzero((columns >= 0) & (columns <= 2 * reach))
    cells = links.rows * positions.shape[1] + columns
    visible = visible[roles.take(cells.take(visible)) != BREAK]
    own, rival = np.zeros((2, positions.size))
    mine = visible[links.query_columns.take(visible) >= 0]
    others = visible[links.query_columns.take(visible) < 0]
    np.maximum.at(own, cells[mine], links.strengths[mine])
    np.maximum.at(rival, cells[others], links.strengths[others])
    own, rival = own.reshape(positions.shape), rival.reshape(positions.shape)
    lemmas = target.word_lemmas.take(words)
    _add_rest_of_tokens(direction, found, lemmas, own, rival)
    linked = _RIVAL_FACTOR * own > rival

    # Sorted by strength, the last assignment to each of the query's tokens wins.
    mine = mine[linked.take(cells[mine])]
    mine = mine[links.strengths[mine].argsort(kind="stable")]
    best_links = np.full(found.tokens.shape, -1)
    best_links[links.rows[mine], links.query_columns[mine]] = mine
    winners = best_links[best_links >= 0]
    best, essential = np.zeros((2, *positions.shape), np.bool_)
    best.put(cells[winners], True)
    essential.put(cells[winners[links.may_be_grammar(winners)]], True)
    kept = linked & is_content(roles) | essential
    best_columns = np.append(columns, -1).take(best_links)
    taken = ~linked & (rival > 0)
    return Windows(positions, words, lemmas, roles, linked, taken, best & kept, kept, best_columns)


def tie_strength(direction: Direction, sources: Array, targets: Array) -> tuple[Array, Array]:
    """Return the mean of the two directions' link probabilities of lemmas, and the forward one."""
    counts = direction.lexicon.link_counts(sources, targets)
    source_counts = np.maximum(frequencies(direction.source, sources), 1)
    target_counts = np.maximum(frequencies(direction.target, targets), 1)
    return counts / np.sqrt(source_counts * target_counts), counts / source_counts


class _Links:
    """The links that end near those of the query, each with its strength."""

    def __init__(self, direction: Direction, found: Occurrences) -> None:
        self._direction, self._found = direction, found
        rows, sources, targets = direction.links_of(found.segments)
        offsets = direction.source.sentence_offsets
        firsts = offsets.take(found.segments)
        # The segments' tokens, laid end to end, each with its column in `found.tokens`.
        flat = offsets_of(offsets.take(found.segments + 1) - firsts)
        query_columns = np.full(flat[-1], -1, np.int16)
        places = found.tokens + (flat[:-1] - firsts)[:, None]
        query_columns[places[:, ::-1]] = np.arange(places.shape[1])[::-1]
        self.query_columns = query_columns.take(flat.take(rows) + sources)
        self.rows = rows
        self._sources = firsts.take(rows) + sources
        self.targets = direction.target.sentence_offsets.take(found.segments).take(rows) + targets

        # Only a link that shares its target with the query needs weighing against the query's.
        mine = self.query_columns >= 0
        wanted = np.append(np.sort(self.targets[mine]), -1)
        near = np.flatnonzero(wanted.take(wanted[:-1].searchsorted(self.targets)) == self.targets)
        self.strengths = np.full(len(rows), 1e-9)
        self._forward = np.zeros(len(rows))
        strengths, self._forward[near] = tie_strength(
            direction,
            lemmas_at(direction.source, self._sources.take(near)),
            lemmas_at(direction.target, self.targets.take(near)),
        )
        self.strengths[near] += strengths

    def centres(self) -> Array:
        """Return the target of each occurrence's surest link to a word, or position 0."""
        direction = self._direction
        mine = np.flatnonzero(self.query_columns >= 0)
        roles = direction.target_roles.take(direction.target.words.take(self.targets[mine]))
        sureness = self.strengths[mine] * np.where(is_content(roles), 1, 0.3)
        order = sureness.argsort(kind="stable")
        mine = mine[order[roles[order] != BREAK]]
        centres = np.zeros(len(self._found), np.int64)
        centres[self.rows[mine]] = self.targets[mine]
        return centres

    def may_be_grammar(self, links: Array) -> Array:
        """Say which links are from a word that is rightly translated by a function word."""
        direction = self._direction
        roles = direction.source_roles.take(direction.source.words.take(self._sources[links]))
        speaks = (roles != JOINER) | (self._found.tokens.shape[1] == 1)
        return np.asarray(speaks & (self._forward[links] >= _GRAMMAR_PROBABILITY))


def _around_centre(passable: Array) -> Array:
    """Keep, of each row, the unbroken run that has its middle."""
    reach = passable.shape[1] // 2
    inside = np.empty_like(passable)
    np.logical_and.accumulate(passable[:, reach:], axis=1, out=inside[:, reach:])
    np.logical_and.accumulate(passable[:, reach::-1], axis=1, out=inside[:, reach::-1])
    return inside


def _add_rest_of_tokens(
    direction: Direction, found: Occurrences, lemmas: Array, own: Array, rival: Array
) -> None:
    """Give to the rest of a token what that rest translates: in 喝绿茶, "drink" is not 绿茶's."""
    rows = np.flatnonzero(found.kinds == INSIDE)
    if not len(rows) or not found.pieces:
        return
    source = direction.source
    asked = re.compile(f"[{re.escape(''.join(found.pieces))}]")
    for column in (0, -1):
        tokens, which = np.unique(
            lemmas_at(source, found.tokens[rows, column]), return_inverse=True
        )
        rests = [max(asked.split(token), key=len) for token in source.lemmas.take(tokens)]
        rest_lemmas = np.array([source.lemmas.find(rest) or BOUNDARY for rest in rests])[which]
        cells = np.nonzero(own[rows])
        _, forward = tie_strength(
            direction, rest_lemmas[cells[0]], lemmas[rows[cells[0]], cells[1]]
        )
        explained = forward >= _GRAMMAR_PROBABILITY
        rival[rows[cells[0][explained]], cells[1][explained]] = np.inf

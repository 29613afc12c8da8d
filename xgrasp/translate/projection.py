"""Follows the links from each occurrence of a query to the words that translate it."""

import re
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from alignment.ragged import Array, offsets_of
from xgrasp.index.counting import tally
from xgrasp.index.equivalents import frequencies
from xgrasp.store.tokens import BOUNDARY
from xgrasp.translate.direction import Direction, lemma_ids, lemmas_at
from xgrasp.translate.occurrences import INSIDE, Occurrences
from xgrasp.translate.roles import ARTICLE, BREAK, JOINER, PARTICLE, VERB, is_content

_REACH = 6
_CLAUSES_REACH = 20
# Strengths of ties between two lemmas.
_FIRM, _FAINT, _TRACE, _LEAST = 0.09, 0.015, 0.004, 1e-9
_FIRM_COUNT, _USUAL_SHARE = 5, 0.3
# A word belongs to a neighbour of the query that is tied to it this many times more strongly.
_RIVAL_FACTOR = 1.5
# A word that nothing explains belongs to the translation if it is so often so near.
_COMPANION_SHARE = 0.2
_COMPANION_REACH = 3
_COMPANION_TIMES_CHANCE = 5


@dataclass(frozen=True)
class Windows:
    """The target's tokens around each occurrence's surest link: a row for each occurrence.

    Tokens beyond the clause have the role `BREAK` and are never linked.
    """

    positions: Array
    lemmas: Array
    roles: Array
    linked: Array
    """Linked to the query, and to nothing that explains it better."""
    taken: Array
    """Explained by a word outside the query."""
    best: Array
    """Kept, and the surest link of one of the query's tokens."""
    kept: Array
    """Part of the translation's substance."""
    best_columns: Array
    """For each of the query's tokens, the column of its surest link, or -1."""


class _Links(NamedTuple):
    rows: Array
    sources: Array
    targets: Array
    query_columns: Array
    """The source token's column in `Occurrences.tokens`, or -1."""

    def take(self, indices: Array) -> "_Links":
        return _Links(*(field.take(indices) for field in self))

    def strengths(self, direction: Direction) -> Array:
        lemmas = (
            lemmas_at(direction.source, self.sources),
            lemmas_at(direction.target, self.targets),
        )
        return direction.lexicon.strengths(*lemmas) + _LEAST


def project(direction: Direction, found: Occurrences) -> Windows:
    """Weigh the links of some occurrences by how often the whole bitext has them."""
    links = _links_of(direction, found)
    mine = links.take(np.flatnonzero(links.query_columns >= 0))
    strengths = mine.strengths(direction)
    positions, lemmas, roles = _clauses(
        direction, found, _centres(direction, found, mine, strengths)
    )

    own, rival = np.zeros((2, *positions.shape))
    visible, cells = _cells(mine, positions, roles)
    mine, strengths = mine.take(visible), strengths.take(visible)
    np.maximum.at(own.ravel(), cells, strengths)
    others = links.take(np.flatnonzero(links.query_columns < 0))
    visible, other_cells = _cells(others, positions, roles)
    np.maximum.at(rival.ravel(), other_cells, others.take(visible).strengths(direction))
    _add_rest_of_tokens(direction, found, lemmas, own, rival)
    linked = _RIVAL_FACTOR * own > rival
    taken = ~linked & (rival >= _FAINT)

    # In order of strength, the last link that is assigned to a token of the query is its surest.
    order = strengths.argsort(kind="stable")
    order = order[linked.take(cells[order])]
    best_links = np.full(found.tokens.shape, -1)
    best_links[mine.rows[order], mine.query_columns[order]] = order
    surest = best_links[best_links >= 0]
    best = np.zeros(positions.shape, np.bool_)
    best.put(cells[surest], True)

    kept = linked & is_content(roles) & (best | (own >= _TRACE))
    grammar = surest[~is_content(roles.take(cells[surest]))]
    kept.put(cells[grammar[_is_translation(direction, found, mine.take(grammar))]], True)
    if found.spans_clauses:
        kept |= linked & (roles == JOINER) & (own >= _FAINT)
    if direction.english:
        kept |= _companions(direction, lemmas, kept, is_content(roles) & ~taken)
        kept |= _phrasal_verbs(roles, kept, taken)
    best_columns = np.append(cells % positions.shape[1], -1).take(best_links)
    return Windows(positions, lemmas, roles, linked, taken, best & kept, kept, best_columns)


def _links_of(direction: Direction, found: Occurrences) -> _Links:
    rows, sources, targets = direction.links_of(found.segments)
    offsets = direction.source.sentence_offsets
    firsts = offsets.take(found.segments)
    # The segments' tokens, laid end to end. A row's repeated last token keeps its first column.
    flat = offsets_of(offsets.take(found.segments + 1) - firsts)
    query_columns = np.full(flat[-1], -1, np.int16)
    places = found.tokens + (flat[:-1] - firsts)[:, None]
    for column in reversed(range(places.shape[1])):
        query_columns[places[:, column]] = column
    return _Links(
        rows,
        firsts.take(rows) + sources,
        direction.target.sentence_offsets.take(found.segments).take(rows) + targets,
        query_columns.take(flat.take(rows) + sources),
    )


def _centres(direction: Direction, found: Occurrences, links: _Links, strengths: Array) -> Array:
    """Return the target of each occurrence's surest link to a word, or position 0."""
    roles = direction.target_roles.take(direction.target.words.take(links.targets))
    order = (strengths * np.where(is_content(roles), 1, 0.3)).argsort(kind="stable")
    order = order[roles[order] != BREAK]
    centres = np.zeros(len(found), np.int64)
    centres[links.rows[order]] = links.targets[order]
    return centres


def _clauses(
    direction: Direction, found: Occurrences, centres: Array
) -> tuple[Array, Array, Array]:
    """Return the positions, lemmas and roles around each centre."""
    reach = max(_CLAUSES_REACH if found.spans_clauses else _REACH, 2 * found.tokens.shape[1])
    positions = centres[:, None] + np.arange(-reach, reach + 1)
    words = direction.target.words.take(positions, mode="clip")
    roles = direction.target_roles.take(words)
    passable = words != BOUNDARY if found.spans_clauses else roles != BREAK
    inside = np.empty_like(passable)
    np.logical_and.accumulate(passable[:, reach:], axis=1, out=inside[:, reach:])
    np.logical_and.accumulate(passable[:, reach::-1], axis=1, out=inside[:, reach::-1])
    return positions, direction.target.word_lemmas.take(words), roles * inside


def _cells(links: _Links, positions: Array, roles: Array) -> tuple[Array, Array]:
    """Return which links end at a word of their window, and that word's flat index."""
    columns = links.targets - positions[:, 0].take(links.rows)
    visible = np.flatnonzero((columns >= 0) & (columns < positions.shape[1]))
    cells = links.rows.take(visible) * positions.shape[1] + columns.take(visible)
    is_word = roles.take(cells) != BREAK
    return visible[is_word], cells[is_word]


def _is_translation(direction: Direction, found: Occurrences, links: _Links) -> Array:
    """Say which links to function words are meant: "my" for 我, but not "an" for the 下 of 下订单."""
    source_words = direction.source.words.take(links.sources)
    target_words = direction.target.words.take(links.targets)
    sources = direction.source.word_lemmas.take(source_words)
    targets = direction.target.word_lemmas.take(target_words)
    counts = direction.lexicon.link_counts(sources, targets)
    uses = frequencies(direction.source, sources), frequencies(direction.target, targets)
    is_usual = counts >= _USUAL_SHARE * np.minimum(*uses)
    is_firm = (counts >= _FIRM_COUNT) & (links.strengths(direction) >= _FIRM)
    is_article = direction.target_roles.take(target_words) == ARTICLE
    if found.tokens.shape[1] == 1:
        return np.asarray(is_usual | is_firm & ~is_article)
    is_particle = direction.source_roles.take(source_words) == JOINER
    return np.asarray((is_usual | is_firm) & ~(is_article | is_particle))


def _phrasal_verbs(roles: Array, kept: Array, taken: Array) -> Array:
    """Mark both words where a verb or the particle after it is kept: "crack down"."""
    starts = (roles[:, :-1] >= VERB) & (roles[:, 1:] == PARTICLE)
    starts &= (kept[:, :-1] | kept[:, 1:]) & ~(taken[:, :-1] | taken[:, 1:])
    both = np.zeros_like(kept)
    both[:, :-1] = starts
    both[:, 1:] |= starts
    return both


def _companions(direction: Direction, lemmas: Array, kept: Array, available: Array) -> Array:
    """Mark the words that the aligner misses though they keep coming: "take" for 吃药."""
    near = kept.copy()
    for distance in range(1, _COMPANION_REACH + 1):
        near[:, distance:] |= kept[:, :-distance]
        near[:, :-distance] |= kept[:, distance:]
    cells = np.flatnonzero(near & available)
    seen = lemmas.take(cells)
    distinct, counts = tally(seen)
    places = 2 * _COMPANION_REACH * len(kept)
    by_chance = frequencies(direction.target, distinct) * (places / direction.target.token_count)
    least = np.maximum(
        max(2, _COMPANION_SHARE * len(kept)), 1 + _COMPANION_TIMES_CHANCE * by_chance
    )
    cells = cells[(counts >= least).take(distinct.searchsorted(seen)) & ~kept.take(cells)]
    rows = cells // kept.shape[1]
    is_repeat = (kept[rows] & (lemmas[rows] == lemmas.take(cells)[:, None])).any(axis=1)
    companions = np.zeros_like(kept)
    companions.put(cells[~is_repeat], True)
    return companions


def _add_rest_of_tokens(
    direction: Direction, found: Occurrences, lemmas: Array, own: Array, rival: Array
) -> None:
    """Give to the rest of a token what that rest translates: in 喝绿茶, "drink" is not 绿茶's."""
    inside = np.flatnonzero(found.kinds == INSIDE)
    if not len(inside) or not found.pieces:
        return
    source = direction.source
    asked = re.compile(f"[{re.escape(''.join(found.pieces))}]")
    rows, columns = np.nonzero(own[inside])
    rows = inside[rows]
    for edge in (0, -1):
        tokens, which = np.unique(lemmas_at(source, found.tokens[rows, edge]), return_inverse=True)
        rests = [max(asked.split(token), key=len) for token in source.lemmas.take(tokens)]
        rest_lemmas = lemma_ids(source, rests)
        explained = direction.lexicon.strengths(rest_lemmas[which], lemmas[rows, columns]) >= _FIRM
        rival[rows[explained], columns[explained]] = np.inf

"""Follows the links from each occurrence of a query to the words that translate it."""

import re
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array, offsets_of
from xgrasp.index.equivalents import frequencies
from xgrasp.store.tokens import BOUNDARY
from xgrasp.translate.direction import Direction, lemmas_at
from xgrasp.translate.missed_words import with_missed_words, with_rest_of_idiom
from xgrasp.translate.occurrences import INSIDE, Occurrences, content_tokens
from xgrasp.translate.roles import (
    ARTICLE,
    BREAK,
    DETERMINER,
    JOINER,
    is_content,
    mark_auxiliaries,
)

_REACH = 6
_CLAUSES_REACH = 20
# Strengths of ties between two lemmas.
_FIRM, _FAINT, _TRACE, _LEAST = 0.09, 0.015, 0.004, 1e-9
_FIRM_COUNT, _USUAL_SHARE = 5, 0.3
_DETERMINER_SHARE = 0.1
"""Lower, as a word's uses are shared among determiners: "every week", "each week"."""
# A word belongs to a neighbour of the query that is tied to it this many times more strongly.
_RIVAL_FACTOR = 1.5
_FUNCTION_WORD_SURENESS = 0.3
_IDIOM_CHARACTERS = 4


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
        sources = lemmas_at(direction.source, self.sources)
        targets = lemmas_at(direction.target, self.targets)
        return direction.lexicon.strengths(sources, targets) + _LEAST


def project(direction: Direction, found: Occurrences) -> Windows:
    """Weigh the links of some occurrences by how often the whole bitext has them."""
    links = _links_of(direction, found)
    mine = links.take(np.flatnonzero(links.query_columns >= 0))
    strengths = mine.strengths(direction)
    centres = _centres(direction, found, mine, strengths)
    positions, lemmas, roles = _clauses(direction, found, centres)

    own, rival = np.zeros((2, *positions.shape))
    visible, cells = _cells(mine, positions, roles)
    mine, strengths = mine.take(visible), strengths.take(visible)
    np.maximum.at(own.ravel(), cells, strengths)
    others = links.take(np.flatnonzero(links.query_columns < 0))
    visible, other_cells = _cells(others, positions, roles)
    np.maximum.at(rival.ravel(), other_cells, others.take(visible).strengths(direction))
    _add_rest_of_tokens(direction, found, lemmas, roles, own, rival)
    linked = _RIVAL_FACTOR * own > rival
    taken = ~linked & (rival >= _FAINT)

    # In this order, the last link that is assigned to a token of the query is its surest.
    order = _by_sureness(strengths, roles.take(cells))
    order = order[linked.take(cells[order])]
    best_links = np.full(found.tokens.shape, -1)
    best_links[mine.rows[order], mine.query_columns[order]] = order
    surest = best_links[best_links >= 0]
    best = np.zeros(positions.shape, np.bool_)
    best.put(cells[surest], True)

    kept = linked & is_content(roles) & (best | (own >= _TRACE))
    # One word may stand for a determiner and a noun, as 每天 does for "every day".
    determiners = order[roles.take(cells[order]) == DETERMINER]
    grammar = np.append(surest[~is_content(roles.take(cells[surest]))], determiners)
    kept.put(cells[grammar[_is_translation(direction, found, mine.take(grammar))]], True)
    if found.spans_clauses:
        kept |= linked & (roles == JOINER) & (own >= _FAINT)
    lacking = np.asarray(((best_links < 0) & content_tokens(direction, found)).any(axis=1))
    kept = with_missed_words(direction.target, lemmas, roles, kept, ~taken, lacking)
    if _is_idiom(direction, found):
        kept = with_rest_of_idiom(roles, kept, ~taken)
    best_columns = np.append(cells % positions.shape[1], -1).take(best_links)
    return Windows(positions, lemmas, roles, linked, taken, best & kept, kept, best_columns)


def _is_idiom(direction: Direction, found: Occurrences) -> bool:
    """Say whether the query is one long Chinese word, to be put into English."""
    text = "".join(found.pieces)
    is_long = bool(direction.characters and direction.english) and len(text) >= _IDIOM_CHARACTERS
    return is_long and 2 * direction.source.lemma_count(text) > found.total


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


def _by_sureness(strengths: Array, roles: Array) -> Array:
    """Return the order of some links, surest last. A content word goes before a function word."""
    sureness = strengths * np.where(is_content(roles), 1, _FUNCTION_WORD_SURENESS)
    return np.asarray(sureness.argsort(kind="stable"))


def _centres(direction: Direction, found: Occurrences, links: _Links, strengths: Array) -> Array:
    """Return the target of each occurrence's surest link to a word, or position 0."""
    roles = direction.target_roles.take(direction.target.words.take(links.targets))
    order = _by_sureness(strengths, roles)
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
    lemmas = direction.target.word_lemmas.take(words)
    if direction.english:
        mark_auxiliaries(direction.target, positions, lemmas, roles)
    return positions, lemmas, roles * inside


def _cells(links: _Links, positions: Array, roles: Array) -> tuple[Array, Array]:
    """Return which links end at a word of their window, and that word's flat index."""
    columns = links.targets - positions[:, 0].take(links.rows)
    visible = np.flatnonzero((columns >= 0) & (columns < positions.shape[1]))
    cells = links.rows.take(visible) * positions.shape[1] + columns.take(visible)
    is_word = roles.take(cells) != BREAK
    return visible[is_word], cells[is_word]


def _is_translation(direction: Direction, found: Occurrences, links: _Links) -> Array:
    """Say which links to function words are meant: "my" for 我, but not "an" for 下 in 下订单."""
    source_words = direction.source.words.take(links.sources)
    target_words = direction.target.words.take(links.targets)
    sources = direction.source.word_lemmas.take(source_words)
    targets = direction.target.word_lemmas.take(target_words)
    counts = direction.lexicon.link_counts(sources, targets)
    uses = frequencies(direction.source, sources), frequencies(direction.target, targets)
    roles = direction.target_roles.take(target_words)
    is_determiner = (roles == DETERMINER) & (counts >= _FIRM_COUNT)
    is_usual = counts >= np.where(is_determiner, _DETERMINER_SHARE, _USUAL_SHARE) * np.minimum(
        *uses
    )
    is_firm = (counts >= _FIRM_COUNT) & (links.strengths(direction) >= _FIRM)
    is_article = roles == ARTICLE
    if found.tokens.shape[1] == 1:
        return np.asarray(is_usual | is_firm & ~is_article)
    is_particle = direction.source_roles.take(source_words) == JOINER
    if direction.target.language.code == "zh":
        is_particle |= roles == JOINER
    return np.asarray((is_usual | is_firm) & ~(is_article | is_particle))


def _add_rest_of_tokens(
    direction: Direction, found: Occurrences, lemmas: Array, roles: Array, own: Array, rival: Array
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
        texts = source.lemmas.take(tokens)
        rests = [max(asked.split(text), key=len) for text in texts]
        rest_lemmas = source.lemma_ids(rests)
        explained = direction.lexicon.strengths(rest_lemmas[which], lemmas[rows, columns]) >= _FIRM
        rival[rows[explained], columns[explained]] = np.inf
        # Of a rest that is never a word by itself, only its place in the token is known.
        at_edge = map(str.endswith if edge else str.startswith, texts, rests)
        is_there = np.array([*map(all, zip(rests, at_edge, strict=True))], np.bool_)
        guessed = np.unique(rows[(is_there & (rest_lemmas == 0))[which]])
        content = (own[guessed] > 0) & is_content(roles[guessed])
        rival[guessed] = np.where(_outermost(content, last=edge != 0), np.inf, rival[guessed])


def _outermost(flags: Array, last: bool) -> Array:
    """Keep only each row's first or last flag, and none in a row that has just one."""
    numbers = np.cumsum(flags, axis=1)
    totals = numbers[:, -1:]
    return np.asarray(flags & (totals > 1) & (numbers == (totals if last else 1)))

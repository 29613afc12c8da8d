"""Follows the links from each use of a query to the words of the other side."""

from dataclasses import dataclass, replace

import numpy as np

from alignment.arrays.ragged import Array, offsets_of
from xgrasp.index.counting import tally
from xgrasp.index.equivalents import Links, lemmas_at
from xgrasp.index.pair_scores import DOUBTFUL
from xgrasp.languages.arcs import distances_in, labels_in
from xgrasp.languages.tagset import CHUNK_IDS
from xgrasp.store.tokens import TokenStore
from xgrasp.translate.direction import Direction
from xgrasp.translate.find.occurrences import INSIDE, REORDERED, SENTENCE_ENDS, Occurrences
from xgrasp.translate.roles import (
    ADJECTIVE,
    ARTICLE,
    AUXILIARY,
    BREAK,
    JOINER,
    NOUN,
    POSSESSIVE,
    PREPOSITION,
    VERB,
    is_among_lemmas,
    is_content,
    reads_tags,
)

_LEAST_REACH, _MOST_REACH = 7, 20
# Strengths of the tie between two lemmas; see `Lexicon.strengths`.
_FIRM, _FAINT, _LEAST = 0.05, 0.015, 1e-9
_RIVAL_FACTOR = 1.5
"""A word belongs to a neighbour of the query that is tied to it this many times more strongly."""
_FUNCTION_WORD_SURENESS = 0.3
_MOST_SOURCE_BITS = 30
_MOST_SPLIT_TOKENS = 40
_MOST_SCORED = 30
"""Among more uses, a mismatched pair is outvoted anyway."""


@dataclass(frozen=True)
class Windows:
    """The target's tokens around the surest link of each use: a row for each use."""

    positions: Array
    words: Array
    lemmas: Array
    roles: Array
    continues: Array
    """Whether a token is in the same noun phrase as the one before it."""
    inside: Array
    """Within the clause, or the sentence if the query spans clauses. Others are `BREAK`."""
    opens: Array
    """Whether a phrase can begin with it."""
    own: Array
    """The strength of its link to the query, or 0."""
    rival: Array
    """The strength of its link to a word outside the query, or 0."""
    sources: Array
    """A bit for each of the query's tokens that it is linked to."""
    taken: Array
    """Better explained by a word outside the query."""
    core: Array
    """Explained by the query."""
    trust: Array
    """For each row, 1, or less if its two sentences may not translate each other."""
    is_apart: Array
    """For each row, whether other words stand between the query's."""


def project(direction: Direction, found: Occurrences) -> tuple[Occurrences, Windows]:
    """Weigh the links of some uses. Also return the uses without those that only seemed to be."""
    links = direction.lexicon.links_of(found.segments)
    columns = _query_columns(direction, found, links)
    source_lemmas = lemmas_at(direction.source, links.own)
    target_words = direction.target.words.take(links.other)
    is_own = columns >= 0

    def strengths(chosen: Array) -> Array:
        targets = direction.target.word_lemmas.take(target_words.take(chosen))
        return direction.lexicon.strengths(source_lemmas.take(chosen), targets) + _LEAST

    # In this order, the last link that is assigned to a use is its surest, or else its nearest.
    sureness = -abs(links.own - found.tokens[:, 0].take(links.rows)).astype(np.float64)
    mine = is_own.nonzero()[0]
    link_roles = direction.text.roles.take(target_words)
    own_strengths = strengths(mine)
    sureness[mine] = own_strengths * np.where(
        is_content(link_roles[mine]), 1, _FUNCTION_WORD_SURENESS
    )
    order = sureness.argsort(kind="stable")
    order = order[link_roles.take(order) != BREAK]
    centres = np.zeros(len(found), np.int64)
    centres[links.rows.take(order)] = links.other.take(order)

    size = direction.source.language.size_of(found.text)
    is_wide = found.spans_clauses or "…" in found.text
    reach = _MOST_REACH if found.spans_clauses else max(_LEAST_REACH, min(size // 2, _MOST_REACH))
    positions = centres[:, None] + np.arange(-reach, reach + 1)
    words, lemmas, roles, continues, inside = _read(direction, positions, is_wide)

    places = links.other - positions[:, 0].take(links.rows)
    cells = links.rows * positions.shape[1] + places
    is_visible = (places >= 0) & (places < positions.shape[1])
    is_visible &= roles.take(cells, mode="clip") != BREAK
    own, rival = np.zeros((2, *positions.shape))
    sources = np.zeros(positions.shape, np.int64)
    np.maximum.at(own.ravel(), cells[is_own & is_visible], own_strengths[is_visible[mine]])
    mine, others = (is_own & is_visible).nonzero()[0], (~is_own & is_visible).nonzero()[0]
    np.maximum.at(rival.ravel(), cells.take(others), strengths(others))
    np.bitwise_or.at(sources.ravel(), cells.take(mine), source_bits(columns.take(mine)))

    _give_to_rest_of_tokens(direction, found, lemmas, is_content(roles) & (own > 0), rival)
    linked = _RIVAL_FACTOR * own > rival
    taken = ~linked & (rival >= _FAINT)
    core = linked & (is_content(roles) | (own >= _FIRM) & (roles != ARTICLE))
    core |= _is_tied(
        direction, found, lemmas, (is_content(roles) | (roles == POSSESSIVE)) & ~taken & ~core
    )
    # What is left of 这次 in "the meeting" is not its meaning.
    has_content = is_content(direction.source_roles.take(direction.source.words.take(found.tokens)))
    is_rest = (roles[:, reach] == ARTICLE) & has_content.any(axis=1)
    core[:, reach] |= (own[:, reach] > 0) & ~core.any(axis=1) & ~is_rest
    if not (is_lost := _has_absorbed_negation(direction, found, lemmas * inside)).all():
        core[is_lost] = False
    opens = ~is_among_lemmas(direction.target, lemmas, direction.target.language.citing.enclitics)
    # The "to" of an infinitive is its sentence's, unless it opens the clause: "to sum up".
    opens[:, 1:-1] &= (roles[:, 1:-1] != PREPOSITION) | (roles[:, 2:] != VERB) | ~inside[:, :-2]
    trust = np.ones(len(found))
    if 0 < len(found) <= _MOST_SCORED:
        trust = np.minimum(direction.pair_scores(found.segments) / DOUBTFUL, 1) ** 2
    read = positions, words, lemmas, roles, continues, inside
    windows = Windows(*read, opens, own, rival, sources, taken, core, trust, found.kinds > INSIDE)
    return _without_impostors(direction, found, windows)


class Dependencies:
    """The arcs within some rows of positions. A text without arcs has no roots."""

    def __init__(self, store: TokenStore, positions: Array) -> None:
        arcs = 0 * positions if store.arcs is None else store.arcs.take(positions, mode="clip")
        self.labels, width = labels_in(arcs), positions.shape[1]
        heads = np.arange(width) + distances_in(arcs)
        self._has_head = (heads != np.arange(width)) & (heads >= 0) & (heads < width)
        self._heads = heads + width * np.arange(len(heads))[:, None]

    def hanging_on(self, marked: Array) -> Array:
        """Say which tokens have a marked head."""
        return np.asarray(self._has_head & marked.take(self._heads, mode="clip"))

    def roots(self, marked: Array) -> Array:
        """Say which marked tokens have their head elsewhere. A phrase has one."""
        return np.asarray(marked & ~self.hanging_on(marked) & (self.labels > 0))


def reachable(passable: Array) -> Array:
    """Say which columns are joined to the middle one by passable ones."""
    found, middle = np.empty_like(passable), passable.shape[1] // 2
    np.logical_and.accumulate(passable[:, middle:], axis=1, out=found[:, middle:])
    np.logical_and.accumulate(passable[:, middle::-1], axis=1, out=found[:, middle::-1])
    return found


def between(marked: Array) -> Array:
    """Mark all from each row's first marked column to its last."""
    following = np.logical_or.accumulate(marked[:, ::-1], axis=1)[:, ::-1]
    return np.asarray(np.logical_or.accumulate(marked, axis=1) & following)


def source_bits(columns: Array) -> Array:
    """Return the bit in `Windows.sources` of each column of `Occurrences.tokens`."""
    return np.asarray(1 << np.minimum(columns, _MOST_SOURCE_BITS).astype(np.int64))


def linked_column(windows: Windows, token: int) -> Array:
    """Return the column that one of the query's tokens is most firmly linked to, or -1."""
    strengths = windows.own * (windows.sources & source_bits(np.array(token)) > 0)
    return np.where(strengths.any(axis=1), strengths.argmax(axis=1), -1)


def _query_columns(direction: Direction, found: Occurrences, links: Links) -> Array:
    """Return the column in `found.tokens` that each link starts from, or -1."""
    offsets = direction.source.sentence_offsets
    firsts = offsets.take(found.segments)
    # The segments' tokens, laid end to end. A row's repeated last token keeps its first column.
    flat = offsets_of(offsets.take(found.segments + 1) - firsts)
    shifts = flat[:-1] - firsts
    columns = np.full(flat[-1], -1, np.int16)
    for column in reversed(range(found.tokens.shape[1])):
        columns[found.tokens[:, column] + shifts] = column
    return np.asarray(columns.take(links.own + shifts.take(links.rows)))


def _read(direction: Direction, positions: Array, spans_clauses: bool) -> tuple[Array, ...]:
    store = direction.target
    words = store.words.take(positions, mode="clip")
    lemmas, roles = store.word_lemmas.take(words), direction.text.roles.take(words)
    following = store.chunks.take(positions + 1, mode="clip") * reads_tags(store)
    continues = np.zeros(positions.shape, np.bool_)
    continues[:, 1:] = following[:, :-1] == CHUNK_IDS["I-NP"]
    # "developing country" has no verb, and "has been made" only one.
    roles[(roles == VERB) & (following == CHUNK_IDS["I-NP"])] = ADJECTIVE
    helps = is_among_lemmas(store, lemmas, store.language.citing.helping_verbs)
    roles[helps & (following == CHUNK_IDS["I-VP"])] = AUXILIARY
    passable = roles != BREAK
    if spans_clauses:
        passable = (lemmas > 0) & ~is_among_lemmas(store, lemmas, SENTENCE_ENDS)
    inside = reachable(passable)
    return words, lemmas, roles * inside, continues, inside


def _is_tied(direction: Direction, found: Occurrences, lemmas: Array, free: Array) -> Array:
    """Say which free words are known to translate a word of the query, though not linked here."""
    cells = np.flatnonzero(free)
    distinct, _ = tally(lemmas.take(cells))
    pieces = direction.source.lemma_ids(found.pieces[:_LEAST_REACH])
    ties = direction.lexicon.strengths(*np.broadcast_arrays(pieces[:, None], distinct))
    is_tied = np.zeros_like(free)
    is_tied.put(cells, (ties >= _FIRM).any(axis=0).take(distinct.searchsorted(lemmas.take(cells))))
    return is_tied


def _give_to_rest_of_tokens(
    direction: Direction, found: Occurrences, lemmas: Array, linked: Array, rival: Array
) -> None:
    """Make a rival of what a token has beside the query: in 喝绿茶, "drink" is not 绿茶's."""
    source, inside = direction.source, (found.kinds == INSIDE) & (linked.sum(axis=1) > 1)
    for row in inside.nonzero()[0][:_MOST_SPLIT_TOKENS].tolist():
        tokens = dict.fromkeys(found.tokens[row].tolist())
        text = "".join(source.lemmas.take(lemmas_at(source, np.array(list(tokens)))))
        before, _, after = text.partition(found.text)
        columns = linked[row].nonzero()[0]
        for rest, edge in ((before, columns[0]), (after, columns[-1])):
            if rest and (lemma := source.lemma_id(rest)):
                ties = direction.lexicon.strengths(
                    np.full(len(columns), lemma), lemmas[row, columns]
                )
                rival[row, columns[ties >= _FIRM]] = np.inf
            elif rest:
                # Of a rest that is never a word by itself, only its place in the token is known.
                rival[row, edge] = np.inf


def _has_absorbed_negation(direction: Direction, found: Occurrences, lemmas: Array) -> Array:
    """Say where a negation has no word of its own: "dishonest" is 不诚实, and not 诚实."""
    source, target = direction.source, direction.target
    before = lemmas_at(source, found.tokens.min(axis=1) - 1)
    is_negated = is_among_lemmas(source, before, source.language.negations)
    if is_negated.any():
        is_negated &= ~is_among_lemmas(target, lemmas, target.language.negations).any(axis=1)
    return is_negated & bool(target.language.negations)


def _without_impostors(
    direction: Direction, found: Occurrences, windows: Windows
) -> tuple[Occurrences, Windows]:
    """Keep swapped words only where they are still a verb or an adjective, and its noun.

    So 问题解决了 is a use of 解决问题, but 角色扮演游戏 is none of 扮演角色.
    """
    if not (reads_tags(direction.target) and (found.kinds == REORDERED).any()):
        return found, windows
    rows = np.arange(len(found))
    first, second = linked_column(windows, 0), linked_column(windows, 1)
    head, noun = windows.roles[rows, first], windows.roles[rows, second]
    is_related = (
        (first >= 0) & (second >= 0) & (noun == NOUN) & (head >= ADJECTIVE) & (head != NOUN)
    )
    following = direction.source_roles.take(direction.source.words.take(found.tokens[:, 0] + 1))
    is_clause = (following == JOINER) | (following == BREAK) | (first > second + 1)
    kept = (found.kinds != REORDERED) | is_related & is_clause & (first != second + 1)
    segments = found.segments[kept]
    uses = {"tokens": found.tokens[kept], "kinds": found.kinds[kept], "segments": segments}
    genuine = replace(found, **uses, all_segments=segments)
    return genuine, Windows(*(array[kept] for array in vars(windows).values()))

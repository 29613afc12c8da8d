"""What the uses of a query say of each candidate. Shares are of the candidate's own uses."""

from collections.abc import Sequence

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.counting import tally
from xgrasp.index.equivalents import lemmas_at
from xgrasp.index.sampling import evenly
from xgrasp.translate.cite.reading import bounds
from xgrasp.translate.direction import Direction
from xgrasp.translate.find.occurrences import CONTIGUOUS, INSIDE, Occurrences, fill_a_clause
from xgrasp.translate.project.candidates import Candidate
from xgrasp.translate.project.windows import Windows, source_bits
from xgrasp.translate.rank.features import Features
from xgrasp.translate.rank.grammar import dependencies, word_classes
from xgrasp.translate.roles import (
    ARTICLE,
    BREAK,
    COPULA,
    NOUN,
    PARTICLE,
    is_among_lemmas,
    is_content,
)

_USES = 40
"""Of each candidate, so many are described."""


def link_features(
    direction: Direction, found: Occurrences, windows: Windows, candidates: Sequence[Candidate]
) -> Features:
    """Describe each candidate."""
    totals = np.array([len(each.uses.rows) for each in candidates])
    if not totals.any():
        return {}
    pools = [each.uses.take(evenly(np.arange(len(each.uses.rows)), _USES)) for each in candidates]
    counts = np.minimum(totals, _USES)
    filled = (each for each in pools if len(each.rows))
    rows, kept, weights = map(np.concatenate, zip(*filled, strict=True))
    owners = np.arange(len(pools)).repeat(counts)
    width, uses = kept.shape[1], np.arange(len(rows))
    first, last = bounds(kept)
    span = (np.arange(width) >= first[:, None]) & (np.arange(width) <= last[:, None])
    roles, core, taken = windows.roles[rows], windows.core[rows], windows.taken[rows]
    own, content = windows.own[rows], is_content(roles)

    def mean(values: Array) -> Array:
        return np.asarray(np.bincount(owners, values, len(pools)) / np.maximum(counts, 1))

    def at(array: Array, columns: Array) -> Array:
        return np.asarray(array.take(rows * width + np.clip(columns, 0, width - 1)))

    def commonest(kinds: Array, lemmas: Array, kind_count: int) -> Array:
        """Return, for each kind of use from 0, the share that has its commonest lemma again."""
        keys, times = tally(((owners * kind_count + kinds) << 32 | lemmas)[lemmas > 0])
        most = np.zeros(kind_count * len(pools))
        np.maximum.at(most, keys >> 32, times - 1)
        return np.asarray(most.reshape(-1, kind_count).T / (counts + 1))

    def recurrence(columns: Array, step: int) -> Array:
        """Return the share of uses that go on with one content word, and with one function word."""
        columns = columns + step * (at(windows.roles, columns) == ARTICLE)
        following = at(windows.roles, columns)
        is_open = (following > COPULA) & ~at(windows.taken, columns)
        return commonest(following < PARTICLE, at(windows.lemmas, columns) * is_open, 2)

    source_roles = direction.source_roles.take(direction.source.words.take(found.tokens))
    is_new = np.diff(found.tokens, prepend=-1) != 0
    bits = source_bits(np.arange(found.tokens.shape[1])) * (is_content(source_roles) & is_new)
    needed = np.bitwise_or.reduce(bits, axis=1).take(rows)
    reached = np.bitwise_or.reduce(windows.sources[rows] * span, axis=1)
    uncovered = np.bitwise_count(needed & ~reached) / np.maximum(np.bitwise_count(needed), 1)

    dropped, added = core & ~span, kept & ~core
    is_exact = ~(dropped | added).any(axis=1)
    is_shared = (kept & core & (windows.rival[rows] > own / 2)).any(axis=1)
    is_clause = fill_a_clause(direction, found.tokens).take(rows)
    is_bounded = (at(windows.roles, first - 1) == BREAK) & (at(windows.roles, last + 1) == BREAK)
    support = np.array([each.uses.weights.sum() for each in candidates])
    # How many of the uses that have its linked words have the added ones too.
    _, cores = np.unique((windows.lemmas * windows.core).sum(axis=1), return_inverse=True)
    alike = np.bincount(cores).take(cores).take(rows)
    recurs = np.minimum((totals[owners] - 1) / (alike + 1), 1)
    before, after = recurrence(first - 1, -1), recurrence(last + 1, 1)
    opening, closing = found.tokens.min(axis=1).take(rows), found.tokens.max(axis=1).take(rows)
    neighbours = lemmas_at(direction.source, np.stack([opening - 1, closing + 1]))
    beside = [commonest(0 * rows, each, 1)[0] for each in neighbours]
    positions = windows.positions[rows]
    grammar = {
        **word_classes("query", direction.source, opening, closing),
        **word_classes("own", direction.target, positions[uses, first], positions[uses, last]),
        **dependencies(direction.target, positions, span, kept),
    }
    is_negation = is_among_lemmas(
        direction.target, windows.lemmas, direction.target.language.negations
    )
    is_negated = any(
        word in found.text
        for word in direction.source.language.negations
        if not direction.source.language.is_spaced or word in found.pieces
    )
    loose_edges = (added & ~content & (own == 0)).sum(axis=1)
    is_free = is_content(windows.roles) & ~windows.taken
    # Links are surer in a short pair whose words are all accounted for.
    sizes = [
        np.log(side.sentence_offsets[found.segments + 1] - side.sentence_offsets[found.segments])
        for side in (direction.source, direction.target)
    ]
    loose = (is_free & (windows.own + windows.rival == 0)).sum(axis=1)
    return {name: mean(values) for name, values in grammar.items()} | {
        "sentence_size": mean(sizes[0].take(rows)),
        "sentences_differ": mean(abs(sizes[0] - sizes[1]).take(rows)),
        "loose_words_around": mean((loose / windows.inside.sum(axis=1).clip(1)).take(rows)),
        "trust": mean(windows.trust.take(rows)),
        "drops_linked_words": mean(np.minimum((dropped & content).sum(axis=1), 2)),
        "drops_firm_link": mean(np.sqrt((own * dropped).max(axis=1))),
        "adds_free_words": mean((added & content & ~taken).sum(axis=1)),
        "adds_taken_words": mean((added & taken).sum(axis=1)),
        "adds_function_words": mean(loose_edges),
        "function_words_recur": mean((kept & ~content).any(axis=1) * recurs),
        "drops_negation": is_negated
        * mean(at(is_negation, first - 1) | at(is_negation, first - 2)),
        "added_words_recur": mean((added & content & ~taken).any(axis=1) * recurs),
        "leaves_query_words": mean(uncovered),
        "goes_on_alike": np.maximum(before[0], after[0]),
        "function_word_before": before[1],
        "function_word_after": after[1],
        "query_neighbour_recurs": np.maximum(*beside),
        "side_by_side": mean(
            ~(span & ~kept & (roles > COPULA)).any(axis=1) | windows.is_apart[rows]
        ),
        "linked_words": mean((kept & (own > 0)).sum(axis=1) / kept.sum(axis=1)),
        "phrase_lacks_its_noun": mean(
            at(windows.continues, last + 1) & (at(windows.roles, last) != NOUN) & (first < last)
        ),
        "has_gap": mean((span & content & ~kept).any(axis=1) & (found.kinds[rows] == CONTIGUOUS)),
        "shared_with_neighbours": mean(is_shared),
        "query_inside_a_word": mean(found.kinds[rows] == INSIDE),
        "query_apart": mean(found.kinds[rows] > INSIDE),
        "whole_clause": mean(is_bounded),
        "whole_clause_for_clause": mean(is_clause & is_bounded),
        "part_clause_for_clause": mean(is_clause & ~is_bounded),
        "edge_is_linked": mean(np.sqrt(np.minimum(own[uses, first], own[uses, last]))),
        "follows_copula": mean(at(windows.roles, first - 1) == COPULA),
        "follows_article": mean(at(windows.roles, first - 1) == ARTICLE),
        "ends_clause": mean(at(windows.roles, last + 1) == BREAK),
        "free_word_before": mean(at(is_free, first - 1)),
        "free_word_after": mean(at(is_free, last + 1)),
        "uses": np.log1p(totals),
        "support": np.log(support + 0.05),
        "support_of_a_use": mean(weights),
        "share_of_uses": totals / len(found),
        "share_of_support": support / support.sum(),
        "exact_uses": np.log1p(mean(is_exact) * totals),
        "share_exact": mean(is_exact),
        "exact_share_of_uses": mean(is_exact) * totals / len(found),
    }

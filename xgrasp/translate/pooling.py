"""Pools occurrences by the content lemmas of their translations, in any order.

Links are noisy, so the pools that they give are only a first guess. Each occurrence then joins the
pool that best explains its sentence, which mends a missed word and sheds a stray one.
"""

from dataclasses import dataclass

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.counting import largest
from xgrasp.store.tokens import TokenStore
from xgrasp.translate.direction import Direction, lemmas_at
from xgrasp.translate.hashing import row_keys
from xgrasp.translate.occurrences import REORDERED, Occurrences, content_tokens
from xgrasp.translate.projection import Windows
from xgrasp.translate.roles import ADJECTIVE, BREAK, JOINER, NOUN, PARTICIPLE, VERB

# What an occurrence counts for, by its kind, and if a word of the query has no translation in it.
_KIND_WEIGHTS = np.array([1.0, 0.4, 0.7, 0.5])
_UNCOVERED_WEIGHT = 0.2
_CHINESE_NEGATIONS = ("不", "没", "没有", "未", "无", "非")
_ENGLISH_NEGATIONS = ("not", "no", "never", "without", "nor", "neither", "nothing")
# The evidence, in nats, that a word in the sentence gives to a pool that has it.
_BEST_GAIN, _LINKED_GAIN, _FREE_GAIN, _TAKEN_GAIN, _ABSENT = 4.6, 2.3, 2.0, -0.5, -1000.0
_NEW_POOL_WEIGHT = 0.05
_POOLS_TO_JOIN = 16
_DISTANCE_COST = 0.01
"""Of two equal words in a window, the one nearer its middle is taken."""


@dataclass(frozen=True)
class Pools:
    """The occurrences that have a translation, and which one."""

    genuine: int
    """How many occurrences are the query's: 角色扮演 has the words of 扮演角色, but is not."""
    rows: Array
    """Each one's index among the occurrences."""
    pools: Array
    """Each one's pool, numbered from 0."""
    kept: Array
    """For each one, the columns of its window that are its pool's words."""
    weights: Array
    """What each one counts for."""
    covered: Array
    """Whether each content word of the query has its counterpart in `kept`."""
    crossed: Array
    """Whether the query's first word is translated after its last."""


def pool(direction: Direction, found: Occurrences, windows: Windows) -> Pools:
    """Return the translation of each occurrence."""
    kept = windows.kept.copy()
    keys = _keys(windows.lemmas, kept)
    is_genuine = found.kinds != REORDERED
    if not is_genuine.all():
        is_genuine |= _is_same_phrase(direction, found, windows)
    weights = _KIND_WEIGHTS[found.kinds] * (is_genuine & (keys != 0))
    if direction.characters and direction.english:
        affirmed = weights * ~_has_absorbed_negation(direction, found, windows)
        weights = affirmed if affirmed.any() else weights
    rows = np.flatnonzero(weights)
    if len(rows) > 1:
        covered = _covered(direction, found, windows, kept)
        _rejoin(windows, kept, keys, weights * np.where(covered, 1, _UNCOVERED_WEIGHT))
    columns = windows.best_columns[rows]
    last = columns[np.arange(len(rows)), -1 - (columns[:, ::-1] >= 0).argmax(axis=1)]
    return Pools(
        genuine=int(is_genuine.sum()),
        rows=rows,
        pools=np.unique(_keys(windows.lemmas, kept)[rows], return_inverse=True)[1],
        kept=kept[rows],
        weights=weights[rows],
        covered=_covered(direction, found, windows, kept)[rows],
        crossed=columns[:, 0] > last,
    )


def _keys(lemmas: Array, kept: Array) -> Array:
    """Return a number for each row's kept lemmas, whatever their order; 0 for none."""
    cells = np.flatnonzero(kept)
    return row_keys(cells // kept.shape[1], lemmas.take(cells), len(kept), ordered=False)


def _covered(direction: Direction, found: Occurrences, windows: Windows, kept: Array) -> Array:
    needed = content_tokens(direction, found)
    columns = windows.best_columns
    translated = (columns >= 0) & kept[np.arange(len(kept))[:, None], columns]
    # A word that was found without a link stands for one that has none.
    unlinked = (kept & ~windows.linked).sum(axis=1)
    return np.asarray((needed & ~translated).sum(axis=1) <= unlinked)


def _has_absorbed_negation(direction: Direction, found: Occurrences, windows: Windows) -> Array:
    """Say where a negation has no English word of its own: "dishonest" is 不诚实, and not 诚实."""
    before = lemmas_at(direction.source, found.tokens.min(axis=1) - 1)
    is_negated = _is_among(before, direction.source, _CHINESE_NEGATIONS)
    if is_negated.any():
        negations = _is_among(windows.lemmas[is_negated], direction.target, _ENGLISH_NEGATIONS)
        in_clause = windows.roles[is_negated] != BREAK
        is_negated[is_negated] = ~(negations & in_clause).any(axis=1)
    return is_negated


def _is_among(lemmas: Array, store: TokenStore, names: tuple[str, ...]) -> Array:
    return np.asarray((lemmas[..., None] == store.lemma_ids(names)).any(axis=-1) & (lemmas > 0))


def _is_same_phrase(direction: Direction, found: Occurrences, windows: Windows) -> Array:
    """Say where swapped words are still a verb and its object, or an adjective and its noun."""
    if direction.english is None:
        return np.ones(len(found), np.bool_)
    rows = np.arange(len(found))
    first, second = windows.best_columns[:, 0], windows.best_columns[:, 1]
    head, noun = windows.roles[rows, first], windows.roles[rows, second]
    related = (first >= 0) & (second >= 0) & (noun == NOUN) & (head != NOUN) & (head >= ADJECTIVE)
    source = direction.source
    following = direction.source_roles.take(source.words.take(found.tokens[:, 0] + 1))
    is_clause = (following == JOINER) | (following == BREAK) | (head == PARTICIPLE)
    is_compound = (head == VERB) & (first == second + 1)
    return np.asarray(related & is_clause & ~is_compound)


def _rejoin(windows: Windows, kept: Array, keys: Array, weights: Array) -> None:
    """Move occurrences to the common pools that explain them better, changing `kept`."""
    _, members, pools = np.unique(keys, return_index=True, return_inverse=True)
    totals = np.bincount(pools, weights)
    common = largest(totals, _POOLS_TO_JOIN)
    common = common[totals[common] > 0]
    owners, columns = np.nonzero(kept[members[common]])
    lemmas, which = np.unique(windows.lemmas[members[common][owners], columns], return_inverse=True)
    has_lemma = np.zeros((len(common), len(lemmas)), np.float32)
    has_lemma[owners, which] = 1
    repeats_a_word = has_lemma.sum(axis=1) < np.bincount(owners)

    gains = np.where(windows.taken, np.float32(_TAKEN_GAIN), np.float32(_FREE_GAIN))
    gains[windows.kept] = _LINKED_GAIN
    gains[windows.best] = _BEST_GAIN
    evidence, places = _evidence(windows, gains, lemmas)
    scores = evidence @ has_lemma.T + np.log(totals[common]) + _ABSENT * repeats_a_word
    # An occurrence is no evidence for its own pool.
    scores[pools[:, None] == common] = _ABSENT
    staying = np.log(totals[pools] - weights + _NEW_POOL_WEIGHT) + (gains * kept).sum(axis=1)
    moving = np.flatnonzero((scores.max(axis=1) > staying) & (weights > 0))
    rows, wanted = np.nonzero(has_lemma[scores[moving].argmax(axis=1)])
    kept[moving] = False
    kept[moving[rows], places[moving[rows], wanted]] = True


def _evidence(windows: Windows, gains: Array, lemmas: Array) -> tuple[Array, Array]:
    """Return, for each occurrence and each of some sorted lemmas, its best gain and its column."""
    is_wanted = np.zeros(int(lemmas[-1]) + 2, np.bool_)
    is_wanted[lemmas] = True
    cells = np.flatnonzero(is_wanted.take(windows.lemmas, mode="clip") & (windows.roles != BREAK))
    width = gains.shape[1]
    values = gains.take(cells) - _DISTANCE_COST * abs(cells % width - width // 2)
    order = values.argsort()
    cells = cells[order]
    rows, which = cells // width, lemmas.searchsorted(windows.lemmas.take(cells))
    evidence = np.full((len(gains), len(lemmas)), _ABSENT, np.float32)
    places = np.zeros(evidence.shape, np.int64)
    evidence[rows, which] = values[order]
    places[rows, which] = cells % width
    return evidence, places

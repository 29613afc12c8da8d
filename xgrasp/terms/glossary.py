"""Draws a glossary from a bitext: ranks the likely terms, then has the best ones translated."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.grasp.frequencies.keyness import keyness
from xgrasp.index.equivalents import frequencies
from xgrasp.store.snapshot import Snapshot
from xgrasp.store.tokens import TokenStore
from xgrasp.terms.candidates import Shapes, TermCandidate, find_candidates
from xgrasp.terms.contexts import count_phrases
from xgrasp.terms.entries import Entries, Request
from xgrasp.terms.results import Glossary
from xgrasp.terms.termhood import describe, termhood
from xgrasp.terms.workers import translate_best
from xgrasp.translate.direction import Direction

_BARS = {3: 0.88, 20: 0.55, 150: 0.1}
"""The termhood that a phrase needs, by its count. A common term is worse to miss."""
_LARGE_TEXT = 1_000_000
"""In fewer tokens, a count says more."""
_WORD_COHESION = 0.03
_COHESION_POWER = 0.25
_TERMHOOD_POWER = 2


def find_terms(snapshot: Snapshot, request: Request, top: int, jobs: int | None) -> Glossary:
    """Return the `top` best terms, or all for 0."""
    entries = Entries(snapshot, request)
    codes = [side.store.language.code for side in entries.shapes]
    corpora = (snapshot.generals.get(code) for code in reversed(codes))
    general = next((corpus.tokens for corpus in corpora if corpus), None)
    ranked = _ranked(entries.direction, entries.shapes, general, request.min_count)
    terms = translate_best(entries, ranked, top or len(ranked), jobs)
    return Glossary(codes[0], codes[1], "keyness" if general else "cohesion", tuple(terms))


def _ranked(
    direction: Direction, shapes: tuple[Shapes, Shapes], general: TokenStore | None, least: int
) -> list[tuple[TermCandidate, float]]:
    """Return the likely terms with their scores, best first."""
    bitext, text, whole = direction.bitext, direction.source, shapes[0].store
    if not (candidates := find_candidates(bitext, shapes, min(least, min(_BARS)))):
        return []
    counts, features = describe(bitext, shapes, candidates)
    likely = termhood(features)
    if text is not whole:
        counts = count_phrases(text, [each.source for each in candidates]) * (counts > 0)
    scale = max(1, _LARGE_TEXT / max(text.token_count, 1)) ** 0.5
    bars = np.interp(np.log(scale * counts + 1), np.log(list(_BARS)), list(_BARS.values()))
    rows = np.flatnonzero((likely >= bars) & (counts >= least))
    candidates, counts = [candidates[row] for row in rows.tolist()], counts[rows]
    if general is None:
        scores = _cohesion(shapes, candidates, counts)
    else:
        scores = _keyness(direction, candidates, counts, general)
    scores *= likely[rows] ** _TERMHOOD_POWER
    order = (-scores).argsort(kind="stable")
    # Text that was cut in two ways is one term.
    best: dict[str, tuple[TermCandidate, float]] = {}
    for at in order[scores[order] > 0].tolist():
        text_of = "".join(whole.lemmas[lemma] for lemma in candidates[at].source)
        best.setdefault(text_of, (candidates[at], scores.item(at)))
    return list(best.values())


def _keyness(
    direction: Direction, candidates: Sequence[TermCandidate], counts: Array, general: TokenStore
) -> Array:
    """Return how many times commoner each term is here than in `general`; 0 if it is no commoner.

    Where the general corpus is in the target's language, it is the translation that is sought.
    """
    is_source = general.language.code != direction.target.language.code
    own = direction.source if is_source else direction.target
    in_general = cache(lambda lemma: general.lemma_id(own.lemmas[lemma]))
    phrases = [
        tuple(map(in_general, each.source if is_source else each.target)) for each in candidates
    ]
    distinct = {phrase: number for number, phrase in enumerate(dict.fromkeys(phrases))}
    usual = count_phrases(general, list(distinct))[[distinct[each] for each in phrases]]
    is_commoner = counts / max(own.token_count, 1) > usual / max(general.token_count, 1)
    return np.asarray(
        2 ** keyness(counts, own.token_count, usual, general.token_count) * is_commoner
    )


def _cohesion(
    shapes: tuple[Shapes, Shapes], candidates: Sequence[TermCandidate], counts: Array
) -> Array:
    """Weigh how often a term is seen, how its sides agree, and how its words hold together."""
    scores = []
    for each, count in zip(candidates, counts.tolist(), strict=True):
        sides = (shapes[0].store, each.source), (shapes[1].store, each.target)
        shares = [
            min(each.extracted / np.sort(frequencies(store, np.array(lemmas)))[:2].prod() ** 0.5, 1)
            for store, lemmas in sides
            if len(lemmas) > 1
        ]
        cohesion = max(shares, default=_WORD_COHESION) ** _COHESION_POWER
        scores.append(np.log2(count + 1) ** 2 * each.agreement**0.5 * cohesion)
    return np.array(scores)

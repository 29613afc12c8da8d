"""Flags translationese, and hands its evidence to what native English says in its place.

A scarce pair is unattested if the general corpus has a near-synonymous one many times as often:
"acquire knowledge" for "learn knowledge". Translationese is word for word, so a pair that the
corpus does have is suspect only if its first word is a stock translation. That spares "kill time".
"""

import math
from collections.abc import Sequence

import numpy as np

from xgrasp.grasp.measures import log_dice
from xgrasp.index.counting import largest
from xgrasp.store.collocations import FIRST, SECOND, CollocationTable
from xgrasp.store.snapshot import Corpus
from xgrasp.translate.candidates import Candidate
from xgrasp.translate.citation import Citation
from xgrasp.translate.composition import as_written
from xgrasp.translate.direction import Direction
from xgrasp.translate.roles import PARTICLE, PREPOSITION, VERBS
from xgrasp.translate.usage import Attestation, Pair, attest_by_hits

_RIVAL_FACTOR = 7
# A pair that is never seen needs no rival if this many were expected; one seen once, 4 times this.
_ABSENCE_FACTOR = 12
_STOCK = 0.13
"""The least strength of the tie between a word and a stock translation of it."""
_COLLOCATES = 25
_LEAST_SIMILARITY = 0.02
_REPLACEMENTS = 3
_LEAST_PRECEDENTS, _PRECEDENT_SIMILARITY = 5, 0.07
# In nats: the cost of being unattested, and of being unproven where the bitext has been caught out.
_PENALTY, _DOUBT = 4.0, 4.0


def correct(
    direction: Direction, pieces: Sequence[str], candidates: Sequence[Candidate]
) -> list[Candidate]:
    """Flag and demote unattested candidates; return all, with any replacements of the best."""
    general = direction.snapshot.general
    checked = list(candidates)
    suspects = [each for each in checked if _is_suspect(direction, pieces, each)]
    suspects = [each for each in suspects if not _has_precedent(direction, each, checked)]
    if general is None or not suspects:
        return checked
    best = max(checked, key=lambda each: each.score)
    rivals = _rivals(direction, general, best.attestation) if best in suspects else []
    if rivals and (heir := _phrasal_heir(general, best, rivals, checked)):
        heir.score = best.score
    elif rivals:
        _hand_over(direction, best, rivals, checked)
    for each in suspects:
        if (each is best and rivals) or _is_unattested(each, checked):
            each.attestation = each.attestation._replace(usage="unattested")
            each.score -= _PENALTY
    if best.attestation.usage == "unattested":
        for each in checked:
            each.score -= _DOUBT * _is_unproven(each)
    return checked


def _is_unproven(candidate: Candidate) -> bool:
    """A verb with a preposition is in no table, and so has the benefit of the doubt."""
    usage, is_verb = candidate.attestation.usage, candidate.citation.heads[0].role in VERBS
    return usage == "unknown" or (usage == "unchecked" and not is_verb)


def _is_suspect(direction: Direction, pieces: Sequence[str], candidate: Candidate) -> bool:
    own = candidate.attestation
    if not (own.pair and own.is_scarce) or (own.in_general or 0) <= 1:
        return own.is_scarce
    sources = direction.source.lemma_ids(pieces)
    first = direction.target.lemma_ids([own.pair.first]).repeat(len(sources))
    is_phrasal = len(candidate.citation.content) > 2
    return not is_phrasal and bool(direction.lexicon.strengths(sources, first).max() >= _STOCK)


def _has_precedent(
    direction: Direction, suspect: Candidate, candidates: Sequence[Candidate]
) -> bool:
    """Say whether its first word goes with a like noun: "bear responsibility", so "liability"."""
    own = suspect.attestation.pair
    usual = (each.attestation for each in candidates if not each.attestation.is_scarce)
    pairs = (each.pair for each in usual if (each.in_general or 0) >= _LEAST_PRECEDENTS)
    return own is not None and any(
        pair._replace(second=own.second) == own
        and direction.similarity(pair.second, own.second) >= _PRECEDENT_SIMILARITY
        for pair in pairs
        if pair
    )


def _is_unattested(suspect: Candidate, candidates: Sequence[Candidate]) -> bool:
    own = suspect.attestation
    observed = own.in_general or 0
    return own.expected >= _ABSENCE_FACTOR * (observed + 1) ** 2 or any(
        _are_rivals(own, other.attestation) for other in candidates
    )


def _are_rivals(suspect: Attestation, other: Attestation) -> bool:
    return bool(
        suspect.pair
        and other.pair
        and other.pair._replace(first=suspect.pair.first) == suspect.pair
        and (other.in_general or 0) >= _RIVAL_FACTOR * max(suspect.in_general or 0, 1)
    )


def _rivals(
    direction: Direction, general: Corpus, suspect: Attestation
) -> list[tuple[float, Attestation]]:
    """Return the pairs that may stand for a suspect one, each with its share, if it has a rival."""
    if suspect.pair is None:
        return []
    relation, first, second = suspect.pair
    table, lemmas = CollocationTable(general.parts["collocations"]), general.tokens.lemmas
    head = general.tokens.lemma_id(second)
    collocates, counts = table.collocates(relation, SECOND, head)
    totals = table.totals(relation, FIRST, collocates), table.totals(relation, SECOND, head)
    dice = 2 ** log_dice(counts, *totals)
    found = []
    for row in largest(dice, _COLLOCATES).tolist():
        other, count = lemmas[collocates.item(row)], counts.item(row)
        similarity = direction.similarity(first, other)
        if other != first and similarity >= _LEAST_SIMILARITY and count > (suspect.in_general or 0):
            pair = Pair(relation, other, second)
            found.append((similarity * dice.item(row), Attestation("attested", pair, 0, count)))
    found = sorted(found, key=lambda each: -each[0])[:_REPLACEMENTS]
    if not any(_are_rivals(suspect, other) for _, other in found):
        return []
    total = sum(weight for weight, _ in found)
    return [(weight / total, other) for weight, other in found]


def _phrasal_heir(
    general: Corpus,
    suspect: Candidate,
    rivals: Sequence[tuple[float, Attestation]],
    candidates: Sequence[Candidate],
) -> Candidate | None:
    """Return a verb with a preposition, which no table lists, if it outnumbers the rivals."""
    noun = suspect.citation.heads[-1].lemma
    least = max(rival.in_general or 0 for _, rival in rivals)
    for each in sorted(candidates, key=lambda each: -each.score):
        if each.attestation.pair is None and _is_phrasal_verb_with(each.citation, noun):
            attestation = attest_by_hits(each.citation.lemmas, general)
            if (attestation.in_general or 0) >= least:
                return each
    return None


def _is_phrasal_verb_with(citation: Citation, noun: str) -> bool:
    verb, *others = citation.heads
    has_link = any(word.role in (PREPOSITION, PARTICLE) for word in citation.words[1:-1])
    return verb.role in VERBS and has_link and bool(others) and others[-1].lemma == noun


def _hand_over(
    direction: Direction,
    suspect: Candidate,
    rivals: Sequence[tuple[float, Attestation]],
    candidates: list[Candidate],
) -> None:
    """Share a suspect's score among its rivals, adding those that are not yet candidates."""
    known = {each.attestation.pair: each for each in candidates}
    for share, attestation in rivals:
        inherited = suspect.score + math.log(share)
        if attestation.pair in known:
            heir = known[attestation.pair]
            heir.score = float(np.logaddexp(heir.score, inherited))
        elif attestation.pair and (
            citation := as_written(direction.general_citations, attestation.pair)
        ):
            candidates.append(Candidate(citation, attestation=attestation, score=inherited))

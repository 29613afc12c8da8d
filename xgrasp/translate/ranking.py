"""Orders the candidates by one log-linear score, and keeps those that are worth showing."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from xgrasp.translate.candidates import Candidate
from xgrasp.translate.direction import Direction
from xgrasp.translate.occurrences import Occurrences
from xgrasp.translate.roles import NOUN, VERBS


class Features(NamedTuple):
    """What speaks for a translation. Counts and probabilities are logarithms."""

    occurrences: float
    """The pooled count, and so the probability of the translation given the query."""
    backward: float
    """The probability of the query given the translation."""
    significant: float
    covered: float
    query_explained: float
    """How strongly the query's words are tied to the translation's, on average."""
    words_explained: float
    """How strongly the translation's weakest word is tied to one of the query's."""
    shorter: float
    longer: float
    verb_object: float
    in_bitext: float
    in_general: float
    unattested: float
    composed: float


WEIGHTS = Features(
    occurrences=1.0,
    backward=0.2,
    significant=0.3,
    covered=1.0,
    query_explained=0.4,
    words_explained=0.2,
    shorter=-0.7,
    longer=-0.3,
    verb_object=0.5,
    in_bitext=0.15,
    in_general=0.15,
    unattested=-5.0,
    composed=0.0,
)

_UNSEEN_WEIGHT = 0.4
_FAINTEST_TIE = 0.004
# How far below the best score a translation may be, and how far if it is weak or composed.
_MARGIN = 5.0
_WEAK_MARGIN = 2.5
_ENOUGH_SIGNIFICANT = 3


def score(direction: Direction, found: Occurrences, candidates: Sequence[Candidate]) -> None:
    """Give each candidate its score."""
    for candidate, values in zip(candidates, features(direction, found, candidates), strict=True):
        candidate.score = sum(map(float.__mul__, WEIGHTS, map(float, values)))


def features(
    direction: Direction, found: Occurrences, candidates: Sequence[Candidate]
) -> list[Features]:
    """Return each candidate's features."""
    ties = _ties(direction, found.pieces, candidates)
    described = []
    for each in candidates:
        words = each.citation.heads
        own = [ties[word.lemma] for word in words]
        attestation = each.attestation
        target_count = max(each.target_count, attestation.in_bitext)
        features = Features(
            occurrences=math.log(each.weight + _UNSEEN_WEIGHT),
            backward=math.log((each.count + 1) / (target_count + 10)),
            significant=each.significant,
            covered=each.covered,
            query_explained=sum(map(max, zip(*own, strict=True))) / len(own[0]),
            words_explained=min(map(max, own)),
            shorter=min(max(len(found.pieces) - len(words), 0), 2),
            longer=max(len(words) - len(found.pieces), 0),
            verb_object=words[0].role in VERBS and words[-1].role == NOUN,
            in_bitext=math.log1p(attestation.in_bitext),
            in_general=math.log1p(attestation.in_general or 0),
            unattested=attestation.usage == "unattested",
            composed=not each.count,
        )
        described.append(features)
    return described


def select(candidates: Sequence[Candidate], top: int) -> list[Candidate]:
    """Return the best candidates, without fragments, and weak ones only if there is little else."""
    ordered = sorted(candidates, key=lambda each: -each.score)
    chosen: list[Candidate] = []
    for each in ordered:
        behind = ordered[0].score - each.score
        if each.significant:
            # A common error is shown so that the learner is warned of it.
            is_warning = each.attestation.usage == "unattested" and each.count >= ordered[0].count
            is_worthwhile = behind <= _MARGIN or is_warning
        else:
            has_enough = sum(other.significant for other in chosen) >= _ENOUGH_SIGNIFICANT
            is_worthwhile = behind <= _WEAK_MARGIN and not has_enough
        if is_worthwhile and not any(each.content <= other.content for other in chosen):
            chosen.append(each)
    warnings = [each for each in chosen[top:] if each.attestation.usage == "unattested"]
    return chosen[: top - 1] + warnings[:1] if warnings and top > 1 else chosen[:top]


def _ties(
    direction: Direction, pieces: Sequence[str], candidates: Sequence[Candidate]
) -> dict[str, list[float]]:
    """Return, for each content lemma of the candidates, the log of its tie to each piece."""
    names = list({word.lemma for each in candidates for word in each.citation.content})
    sources = np.array([direction.source.lemmas.find(piece) or 0 for piece in pieces or [""]])
    targets = np.array([direction.target.lemmas.find(name) or 0 for name in names], np.int64)
    strengths = direction.lexicon.strengths(
        np.tile(sources, len(names)), targets.repeat(len(sources))
    )
    logs = np.log(strengths + _FAINTEST_TIE).reshape(len(names), len(sources))
    return dict(zip(names, logs.tolist(), strict=True))

"""Orders the candidates by one log-linear score, and keeps those that are worth showing."""

import math
from collections.abc import Sequence
from operator import mul
from typing import NamedTuple

import numpy as np

from xgrasp.index.equivalents import frequencies
from xgrasp.translate.candidates import Candidate
from xgrasp.translate.direction import Direction
from xgrasp.translate.roles import ARTICLE, CHINESE_PARTICLES, NOUN, VERBS


class Features(NamedTuple):
    """What speaks for a translation. Counts and probabilities are logarithms."""

    occurrences: float
    """The pooled count, and so the probability of the translation given the query."""
    backward: float
    """The probability of the query given the translation."""
    significant: float
    covered: float
    """The share of its occurrences in which every word of the query is translated."""
    tied: float
    """How strongly each word of the query is tied to one of the translation's, on average."""
    familiar: float
    """The frequency of its rarest word. Rare words draw stray links, and help no learner."""
    fragment: float
    """Whether a longer translation that holds it is nearly as frequent, or it is a mere article."""
    shorter: float
    longer: float
    verb_object: float
    in_bitext: float
    in_general: float
    composed: float


# Fitted to the development queries on a hundred thousand and a million pairs, and then rounded.
PHRASE_WEIGHTS = Features(
    occurrences=1.0,
    backward=0.55,
    significant=0.7,
    covered=0.6,
    tied=0.7,
    familiar=0.35,
    fragment=-1.0,
    shorter=-0.3,
    longer=-0.35,
    verb_object=0.4,
    in_bitext=0.35,
    in_general=0.25,
    composed=0.3,
)
# One word has no fragments to tell apart, but rare synonyms. These were fitted with CC-CEDICT too.
WORD_WEIGHTS = PHRASE_WEIGHTS._replace(
    backward=0.1, significant=0.3, tied=0.2, familiar=0.4, shorter=0, fragment=-1.5
)

_UNSEEN_WEIGHT = 0.4
_PRIOR_USES = 10
_CONVINCING_USES = 4
_WHOLE_SHARE = 0.35
_FAINTEST_TIE = 0.004
_FAMILIAR_SHARE = 1e-4
# How far below the best score a translation may be, and how far if it is weak or composed.
_MARGIN, _WEAK_MARGIN = 6.5, 3.0
_ENOUGH_SIGNIFICANT = 3
_STANDING_FACTOR = 4
_WARNING_SHARE = 0.2
# A rare translation is a stray if the best is this many times as common, and English text does not
# bear it out. It takes less if it is weak, or the general corpus lacks it.
_STRAY_COUNT, _STRAY_FACTOR, _DOUBTED_STRAY_FACTOR = 3, 15, 3


class _WordEvidence(NamedTuple):
    ties: list[float]
    """To each of the query's words."""
    familiarity: float


def score(direction: Direction, pieces: Sequence[str], candidates: Sequence[Candidate]) -> None:
    """Give each candidate its score as a translation of a query's content words."""
    weights = PHRASE_WEIGHTS if len(pieces) > 1 and direction.english else WORD_WEIGHTS
    for candidate, values in zip(candidates, _features(direction, pieces, candidates), strict=True):
        candidate.score = sum(map(mul, weights, values))


def _features(
    direction: Direction, pieces: Sequence[str], candidates: Sequence[Candidate]
) -> list[Features]:
    """Return each candidate's features."""
    evidence = _word_evidence(direction, pieces, candidates)
    # Only two words ask for a collocation.
    is_pair = len(pieces) == 2 and direction.english is not None
    # What is left of 这次 in "the meeting" is not its meaning.
    lacks_articles = (
        direction.source.language.code == "zh" and "".join(pieces) not in CHINESE_PARTICLES
    )
    described = []
    for each in candidates:
        words = each.citation.heads
        ties, familiarities = zip(*(evidence[word.lemma] for word in words), strict=True)
        in_bitext, in_general = _collocation_counts(direction, each) if is_pair else (0, 0)
        values = Features(
            occurrences=math.log(each.weight + _UNSEEN_WEIGHT),
            backward=math.log((each.count + 1) / (max(each.target_count, in_bitext) + _PRIOR_USES)),
            significant=each.significant,
            covered=each.covered,
            tied=sum(map(max, zip(*ties, strict=True))) / len(ties[0]),
            familiar=min(familiarities),
            fragment=(lacks_articles and all(word.role == ARTICLE for word in words))
            or any(
                other.count >= max(2, _WHOLE_SHARE * each.count) and each.content < other.content
                for other in candidates
            ),
            shorter=min(max(len(pieces) - len(words), 0), 2),
            longer=max(len(words) - len(pieces), 0) / (1 + each.weight / _CONVINCING_USES),
            verb_object=is_pair and words[0].role in VERBS and words[-1].role == NOUN,
            in_bitext=math.log1p(in_bitext),
            in_general=math.log1p(in_general),
            composed=not each.count,
        )
        described.append(values)
    return described


def select(candidates: Sequence[Candidate], top: int) -> list[Candidate]:
    """Return the best candidates, without fragments, and weak ones only if there is little else.

    The commonest unattested one comes last, so that the learner is warned of it.
    """
    ordered = sorted(candidates, key=lambda each: -each.score)
    errors = [each for each in ordered if each.attestation.usage == "unattested"]
    warning = max(errors, key=lambda each: each.count, default=None)
    chosen: list[Candidate] = []
    for each in ordered:
        behind = ordered[0].score - each.score
        has_enough = sum(other.significant for other in chosen) >= _ENOUGH_SIGNIFICANT
        is_close = (
            behind <= _MARGIN if each.significant else behind <= _WEAK_MARGIN and not has_enough
        )
        is_fragment = any(_is_fragment(each, other) for other in [*chosen, *errors])
        if is_close and not is_fragment and not (chosen and _is_stray(each, chosen[0])):
            chosen.append(each)
    is_common = warning and warning.count > max(1, _WARNING_SHARE * ordered[0].count)
    if warning and (not chosen or (is_common and top > 1)):
        return [*chosen[: top - 1], warning]
    return chosen[:top]


def _is_stray(candidate: Candidate, best: Candidate) -> bool:
    """Say whether a translation is so rare beside the best as to be a slip or a bad link."""
    if not (best.significant and 0 < candidate.count <= _STRAY_COUNT):
        return False
    attestation = candidate.attestation
    # Only a pair is looked up in English text, so any other has just its significance to go by.
    if attestation.pair is None and candidate.significant:
        return False
    if attestation.in_general is None and attestation.in_bitext > candidate.count:
        return False
    is_doubted = attestation.usage == "unknown" or not candidate.significant
    factor = _DOUBTED_STRAY_FACTOR if is_doubted else _STRAY_FACTOR
    return attestation.usage != "attested" and best.count >= factor * candidate.count


def _is_fragment(part: Candidate, whole: Candidate) -> bool:
    """Say whether one translation is just a piece of another. "lie" is none of "tell a lie"."""
    factor = 1 if part.citation.heads[0].role in VERBS else _STANDING_FACTOR
    stands_alone = part.covered * part.count > factor * whole.count
    return part.content <= whole.content and not stands_alone


def _collocation_counts(direction: Direction, candidate: Candidate) -> tuple[int, int]:
    """Return a translation's counts in the bitext's English and in the general corpus."""
    attestation = candidate.attestation
    if attestation.pair:
        return attestation.in_bitext, attestation.in_general or 0
    # The tables have no relation for "apply for a visa" or "bicycle", so its own uses stand in.
    uses = round(candidate.count * candidate.covered)
    return uses, uses * bool(direction.snapshot.general)


def _word_evidence(
    direction: Direction, pieces: Sequence[str], candidates: Sequence[Candidate]
) -> dict[str, _WordEvidence]:
    names = list({word.lemma for each in candidates for word in each.citation.heads})
    sources, targets = (
        direction.source.lemma_ids(pieces or [""]),
        direction.target.lemma_ids(names),
    )
    strengths = direction.lexicon.strengths(
        np.tile(sources, len(names)), targets.repeat(len(sources))
    )
    ties = np.log(strengths + _FAINTEST_TIE).reshape(len(names), len(sources))
    shares = (frequencies(direction.target, targets) + 1) / (direction.target.token_count + 1)
    familiarities = np.log(np.minimum(shares / _FAMILIAR_SHARE, 1))
    return dict(zip(names, map(_WordEvidence, ties.tolist(), familiarities.tolist()), strict=True))

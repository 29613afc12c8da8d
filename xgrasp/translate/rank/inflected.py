"""Adapts the ranking to a bitext that has Japanese, Korean or a European language.

The main model is fitted on Chinese, in a large bitext. Here its probability is one feature of a
logistic model, whose weights `scripts/train_inflected.py` writes.
"""

import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import msgspec
import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.translate.cite.citation import head_of
from xgrasp.translate.cite.text import GAP
from xgrasp.translate.direction import Direction
from xgrasp.translate.find.inflected import is_action, is_inflected
from xgrasp.translate.find.occurrences import Occurrences
from xgrasp.translate.project.candidates import Candidate
from xgrasp.translate.project.dictionaries import GLOSSARY
from xgrasp.translate.roles import COPULA, JOINER, PARTICLE, PREPOSITION, is_content

WEIGHTS_FILE = Path(__file__).with_name("inflected_weights.json")

_SUREST = 1e-3


def adapted(
    direction: Direction, found: Occurrences, candidates: Sequence[Candidate], confidences: Array
) -> Array:
    """Return the probability of each candidate. What a user's glossary gives stays first."""
    if not (len(found) and (is_inflected(direction.source) or is_inflected(direction.target))):
        return confidences
    weights = _weights()
    rows = described(direction, found, candidates, confidences)
    scores = np.array([sum(weights[name] * row[name] for name in weights) for row in rows])
    adapted = 1 / (1 + np.exp(-scores))
    is_given = [any(it.source == GLOSSARY for it in each.listings) for each in candidates]
    first = np.maximum(confidences, np.nextafter(adapted.max(), 1))
    return np.asarray(np.where(is_given, first, adapted))


def described(
    direction: Direction, found: Occurrences, candidates: Sequence[Candidate], confidences: Array
) -> list[dict[str, float]]:
    """Return each candidate's features."""
    target, wants_verb = direction.target, is_action(direction, found)
    odds = np.clip(confidences, _SUREST, 1 - _SUREST)
    odds = np.log(odds / (1 - odds))
    counts = np.array([len(each.uses.rows) for each in candidates])
    supports = np.array([each.uses.weights.sum() for each in candidates])
    lemmas = [set(each.citation.lemmas) for each in candidates]
    asked = direction.source_roles.take(direction.source.words.take(found.tokens[:1]))
    is_untagged, has_listings = is_inflected(target), any(each.listings for each in candidates)

    def describe(index: int, candidate: Candidate) -> dict[str, float]:
        citation, count, listings = candidate.citation, counts.item(index), candidate.listings
        words = [word for word in citation.words if not word.is_optional] or citation.words
        content = sum(word.role >= PARTICLE for word in words)
        if is_untagged:
            verbs = sum(target.language.morphology.is_verb(target, word.lemma) for word in words)
            has_verb = bool(verbs) or len(citation.text) > len(direction.text.written(words)) + 1
        else:
            verbs = has_verb = head_of(citation.words) is not None
        longer = [n for n, other in enumerate(lemmas) if other > lemmas[index]]
        shorter = [n for n, other in enumerate(lemmas) if other < lemmas[index]]
        is_open = not listings and len(words) > 1
        own = {
            "odds": odds.item(index),
            "is_best": odds.item(index) == odds.max(),
            "uses": math.log1p(count),
            "no_uses": not count,
            "one_use": count == 1,
            "share_of_uses": math.sqrt(count / max(len(found), 1)),
            "share_of_best_support": supports.item(index) / max(supports.max(), _SUREST),
            "support_per_use": supports.item(index) / (count + 1),
            "backward": math.log((count + 0.5) / (max(citation.in_bitext, count) + 2)),
            "verb_for_verb": wants_verb and has_verb,
            "no_verb_for_verb": wants_verb and not has_verb and not listings,
            "verb_for_other": has_verb and not wants_verb,
            "gerund_for_verb": wants_verb and citation.words[0].inflection == "gerund",
            "two_verbs": verbs > 1,
            "fewer_words": min(max(np.count_nonzero(is_content(asked)) - content, 0), 2),
            "more_words": min(max(content - np.count_nonzero(is_content(asked)), 0), 2),
            "is_phrase": content > 1,
            "no_content": not content,
            "opens_with_function_word": is_open and COPULA < words[0].role <= PREPOSITION,
            "ends_in_function_word": is_open and words[-1].role <= PREPOSITION,
            "has_joiner": is_open and any(word.role == JOINER for word in words),
            "has_gap": GAP.text in citation.text,
            "kept_by_a_longer": min(max(counts[longer] - 1, default=0) / (count + 1), 1),
            "share_of_a_shorter": min(count / (max(counts[shorter], default=count) + 1), 1),
            "in_dictionary": bool(listings),
            "later_sense": math.log1p(listings[0].rank) if listings else 0,
            "only_in_dictionary": bool(listings) * (not count) * math.log1p(found.total),
            "beside_dictionary": has_listings and not listings,
            "composed": candidate.composed,
            "bias": 1,
        }
        return own | {f"untagged_{name}": value * is_untagged for name, value in own.items()}

    return [describe(*each) for each in enumerate(candidates)]


@cache
def _weights() -> dict[str, float]:
    return msgspec.json.decode(WEIGHTS_FILE.read_bytes(), type=dict[str, float])

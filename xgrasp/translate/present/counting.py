"""How often each listed translation is used, and whether that could be chance."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array
from alignment.phrases.significance import is_significant, significance, threshold
from xgrasp.index.counting import runs
from xgrasp.index.matcher import any_order
from xgrasp.index.slots import lemma_slot
from xgrasp.store.sorted_keys import is_among
from xgrasp.store.tokens import TokenStore
from xgrasp.translate.lookup import Lookup
from xgrasp.translate.project.candidates import Candidate
from xgrasp.translate.project.spans import Uses
from xgrasp.translate.results import SURE_ENOUGH
from xgrasp.translate.roles import PREPOSITION

_PROXIMITY = 4
_LEAST_FOR_A_TRANSLATOR = 0.4
_MOST_COUNTED_WORDS = 3


class Figures(NamedTuple):
    """A translation's share of the uses, and the result of Fisher's test."""

    uses: Uses
    pairs: int
    significance: float
    significant: bool


def shared_out(candidates: Sequence[Candidate], row_count: int) -> list[Uses]:
    """Give each use to the sure candidate that has most of its words, or else to the likeliest."""
    least = min([SURE_ENOUGH, *(each.confidence for each in candidates[:1])])
    support = np.zeros((len(candidates), row_count))
    for index, each in enumerate(candidates):
        # The uses of a lemma include those of its forms, as those of "I" do "me".
        twins = (it for it in candidates if it.citation.lemmas == each.citation.lemmas)
        is_form = any(len(it.uses.rows) > len(each.uses.rows) for it in twins)
        fit = each.uses.kept.sum(axis=1) + each.uses.weights + is_form
        support[index, each.uses.rows] = fit if each.confidence >= least else 1 / (index + 2)
    owners = support.argmax(axis=0) if candidates else np.arange(0)
    return [
        each.uses.take(owners[each.uses.rows] == index) for index, each in enumerate(candidates)
    ]


def distinct(candidates: Sequence[Candidate], row_count: int) -> list[tuple[Candidate, Uses]]:
    """Return candidates with their own uses, without any that has lost all its uses to others."""
    plain = [each.citation.lemmas for each in candidates]
    candidates = [it for at, it in enumerate(candidates) if _bare_verb(it) not in plain[:at]]
    return [
        (each, uses)
        for each, uses in zip(candidates, shared_out(candidates, row_count), strict=True)
        if len(uses.rows) or each.listings or not len(each.uses.rows)
    ]


def renderings(lookup: Lookup) -> list[tuple[Candidate, Uses]]:
    """Return the translations that the bitext has, likeliest first, each with its own uses.

    A translator wants the awkward ones too, which a learner is spared. A use's segment
    is `lookup.found.segments[row]`, and it stands for `lookup.found.scale` pairs.
    """
    used = [each for each in lookup.listed(0) if len(each.uses.rows)]
    likely = [each for each in used if each.confidence >= _LEAST_FOR_A_TRANSLATOR]
    # A field may have its own word, which no dictionary bears out.
    usual = [each for each in used[:1] if len(each.uses.rows) > max(len(lookup.found) / 2, 1)]
    shares = distinct(likely or usual, len(lookup.found))
    return [(each, uses) for each, uses in shares if len(uses.rows)]


def figures(lookup: Lookup, uses: Sequence[Uses]) -> list[Figures]:
    """Test as the phrase table's pruning does: on exact counts of the segments with each side."""
    found, direction = lookup.found, lookup.direction
    counts = np.zeros((3, len(uses)), np.int64)
    for index, each in enumerate(uses):
        if len(each.rows):
            best = each.weights.argmax()
            lemmas = lookup.windows.lemmas[each.rows[best], each.kept[best]]
            segments = _segments_with(direction.target, lemmas.tolist(), found.segments[each.rows])
            both = int(np.count_nonzero(is_among(segments, found.all_segments)))
            counts[:, index] = min(round(len(each.rows) * found.scale), both), both, len(segments)
    size = direction.target.sentence_count
    scores = significance(counts[1], found.total, counts[2], size)
    passed = is_significant(scores, threshold(direction.bitext.settings.phrases.prune, size))
    columns = counts[0].tolist(), scores.tolist(), (passed & (counts[0] > 0)).tolist()
    return list(map(Figures, uses, *columns))


def _bare_verb(candidate: Candidate) -> list[str] | None:
    """Return an infinitive's lemmas without the "to", which adds nothing to a list."""
    first, *rest = candidate.citation.words
    is_infinitive = first.role == PREPOSITION and rest and rest[0].inflection == "base verb"
    return candidate.citation.lemmas[1:] if is_infinitive else None


def _segments_with(store: TokenStore, lemmas: list[int], known: Array) -> Array:
    """Return the `known` segments and all that have a phrase's rarest words close together."""
    lemmas = sorted(set(lemmas), key=lambda lemma: len(store.postings[lemma]))[:_MOST_COUNTED_WORDS]
    positions = [store.postings[lemmas[0]]]
    if len(lemmas) > 1:
        found = any_order(store, [lemma_slot(store, [lemma]) for lemma in lemmas], _PROXIMITY)
        positions = [each.starts for each in found]
    segments = np.sort(np.concatenate([known, *map(store.sentence_of, positions)]), kind="stable")
    return segments.take(runs(segments)[0])

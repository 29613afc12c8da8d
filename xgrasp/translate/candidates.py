"""The translations that are in the running, and the evidence for each."""

import re
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from alignment.arrays.ragged import Array
from alignment.phrases.significance import is_significant, significance, threshold
from xgrasp.index.counting import largest, runs
from xgrasp.index.matcher import any_order
from xgrasp.index.slots import Slot, lemma_slot
from xgrasp.languages.english.tagset import CHUNK_IDS
from xgrasp.store.tokens import TokenStore
from xgrasp.translate.citation import Citation
from xgrasp.translate.direction import Direction
from xgrasp.translate.occurrences import Occurrences
from xgrasp.translate.pooling import pool
from xgrasp.translate.projection import project
from xgrasp.translate.roles import ADJECTIVE, DETERMINERS, PARTICLE, VERB
from xgrasp.translate.usage import UNCHECKED, Attestation
from xgrasp.translate.wording import Uses, Variant, Wordings

# A pool with a smaller share of the largest one's weight is noise.
_LEAST_SHARE = 0.015
_UNCOVERED_PROMISE = 0.3
_EXCLUSIVE_SHARE = 0.2
_TARGET_SAMPLE = 1000
_MOST_PLACED_USES = 200
"""A commoner word is taken to have a sentence for each use."""
_TARGET_PROXIMITY = 4
_MOST_COUNTED_WORDS = 4
_BRITISH = re.compile(r"(?<=...o)u(?=r)|(?<=...[iy])[sz](?=e|ing|ation)")
"""The letters in which British and American spelling mostly differ."""


@dataclass(eq=False)
class Candidate:
    """A translation. One that was composed has no `members`."""

    citation: Citation
    members: Array = field(default_factory=lambda: np.arange(0))
    """Its rows in `Evidence.pools`."""
    variants: list[Variant] = field(default_factory=list)
    weight: float = 0.0
    covered: float = 1.0
    """The share of its occurrences in which each content word of the query has a translation."""
    count: int = 0
    target_count: int = 0
    """The segments that have it, whatever they translate."""
    significance: float = 0.0
    significant: bool = False
    attestation: Attestation = UNCHECKED
    score: float = 0.0

    @cached_property
    def content(self) -> frozenset[str]:
        """The lemmas that tell it from other translations; a repeat is marked as such."""
        lemmas = [word.lemma for word in self.citation.content]
        return frozenset(
            lemma + " " * lemmas[:index].count(lemma) for index, lemma in enumerate(lemmas)
        )


class Evidence:
    """What the links say about the occurrences of a query."""

    def __init__(self, direction: Direction, found: Occurrences) -> None:
        self.direction, self.found = direction, found
        self.windows = project(direction, found)
        self.pools = pool(direction, found, self.windows)
        pools, windows, rows = self.pools, self.windows, self.pools.rows
        self.positions = windows.positions[rows]
        uses = Uses(
            self.positions, windows.roles[rows], pools.kept, ~windows.taken[rows], pools.pools
        )
        self.wordings = Wordings(direction.target, uses, of_one_word=len(found.pieces) == 1)

    @property
    def total(self) -> int:
        """The number of segments that have the query, and not just its words."""
        return round(self.pools.genuine * self.found.scale)

    def candidates(self, most: int) -> list[Candidate]:
        """Return the heaviest pools, each with its citation form and its significance."""
        pools = self.pools
        weights = np.bincount(pools.pools, pools.weights)
        covered = np.bincount(pools.pools, pools.weights * pools.covered)
        promise = covered + _UNCOVERED_PROMISE * weights
        best = largest(promise, most)
        merged: dict[str, Candidate] = {}
        for each in best[promise[best] >= _LEAST_SHARE * promise.max(initial=0)].tolist():
            members = np.flatnonzero(pools.pools == each)
            if self._lacks_its_noun(members):
                continue
            variants = self.wordings.variants(members, pools.crossed[members])
            citation = self.direction.citations.cite(variants, self.found.spans_clauses)
            share = covered.item(each) / weights.item(each)
            candidate = Candidate(citation, members, variants, weights.item(each), share)
            # One text may have been cut, spelled or lemmatized in two ways.
            first = merged.setdefault(self._identity(citation), candidate)
            if first is not candidate:
                first.members = np.append(first.members, members)
                first.variants += variants
                first.weight += candidate.weight
        candidates = list(merged.values())
        self._test(candidates)
        return candidates

    def _identity(self, citation: Citation) -> str:
        if self.direction.target.language.code == "zh":
            return "".join(
                word.lemma[0] + word.lemma[1:].rstrip("了着") for word in citation.content
            )
        if self.direction.english is None:
            return citation.text.lower().replace("-", " ")
        words = [word for word in citation.words if word.kept or word.role not in DETERMINERS]
        first, *others = (_BRITISH.sub("", word.text.lower()) for word in words)
        if others:
            first, others[-1] = first.removesuffix("ing"), others[-1].removesuffix("s")
        # "health care" is "healthcare", but "every day" and "back up" are not one word.
        is_open = len(words) == 2 and any(word.role <= PARTICLE for word in words)
        return (" " if is_open else "").join([first, *others]).replace("-", "")

    @cached_property
    def _is_cut_short(self) -> Array:
        """Which uses are a verb and only the adjective of its object: "protect environmental"."""
        kept, roles = self.pools.kept, self.windows.roles[self.pools.rows]
        rows, last = np.arange(len(kept)), kept.shape[1] - 1 - kept[:, ::-1].argmax(axis=1)
        following = self.direction.target.chunks.take(self.positions[rows, last] + 1)
        is_verbal = roles[rows, kept.argmax(axis=1)] == VERB
        is_modifier = (roles[rows, last] == ADJECTIVE) & (following == CHUNK_IDS["I-NP"])
        return np.asarray(is_verbal & is_modifier)

    def _lacks_its_noun(self, members: Array) -> bool:
        return bool(self.direction.english and 2 * self._is_cut_short[members].sum() > len(members))

    def _test(self, candidates: list[Candidate]) -> None:
        """Count, and apply Fisher's test as the phrase table's pruning does."""
        bitext = self.direction.bitext
        for each in candidates:
            each.count = round(len(each.members) * self.found.scale)
            row = each.members[0]
            lemmas = self.windows.lemmas[self.pools.rows[row], self.pools.kept[row]].tolist()
            each.target_count = max(each.count, _segments_with(self.direction.target, lemmas))
            # What seldom translates anything else is the whole query's, whatever is unlinked.
            backward = (each.count - 1) / each.target_count
            each.covered = max(each.covered, min(backward / _EXCLUSIVE_SHARE, 1) ** 2)
        counts = [each.count for each in candidates], [each.target_count for each in candidates]
        scores = significance(counts[0], self.total, counts[1], len(bitext))
        passed = is_significant(scores, threshold(bitext.settings.phrases.prune, len(bitext)))
        for each, score, passes in zip(candidates, scores.tolist(), passed.tolist(), strict=True):
            each.significance, each.significant = score, passes


class _Sampled:
    """A slot that leads the matcher to an even sample of its tokens."""

    count = 0

    def __init__(self, slot: Slot, positions: Array, most: int) -> None:
        self.accepts = slot.accepts
        self._positions = positions[:: -(-len(positions) // most) or 1]
        self.scale = len(positions) / max(len(self._positions), 1)

    def positions(self) -> Array:
        """Return the sample."""
        return self._positions


def _segments_with(store: TokenStore, lemmas: list[int]) -> int:
    """Count the sentences that have some lemmas close together; if they are common, estimate."""
    lemmas = sorted(set(lemmas), key=lambda lemma: len(store.postings[lemma]))
    positions = store.postings[lemmas[0]]
    if len(lemmas) == 1 and len(positions) > _MOST_PLACED_USES:
        return min(len(positions), store.sentence_count)
    scale = 1.0
    if len(lemmas) > 1:
        anchor, *others = (lemma_slot(store, [lemma]) for lemma in lemmas[:_MOST_COUNTED_WORDS])
        sample = _Sampled(anchor, positions, _TARGET_SAMPLE)
        proximity = _TARGET_PROXIMITY if len(others) == 1 else _TARGET_PROXIMITY - 1
        found = any_order(store, [sample, *others], proximity)
        positions = np.sort(np.concatenate([positions[:0], *(each.starts for each in found)]))
        scale = sample.scale
    return round(len(runs(store.sentence_of(positions))[0]) * scale)

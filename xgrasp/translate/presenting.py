"""Turns the chosen candidates into results, with their examples, patterns and frames."""

from collections import Counter
from collections.abc import Sequence
from itertools import starmap, zip_longest

import numpy as np

from xgrasp.grasp.patterns import find_patterns
from xgrasp.grasp.results import Depth, Patterns
from xgrasp.settings import Settings
from xgrasp.translate.candidates import Candidate
from xgrasp.translate.examples import ExampleBook
from xgrasp.translate.frames import find_frames
from xgrasp.translate.lookup import Lookup
from xgrasp.translate.occurrences import GAPPED
from xgrasp.translate.results import BilingualFrame, Example, Phrase, Translation
from xgrasp.translate.usage import Attestation, attest_by_hits

_WITH_PATTERNS = 3
_FIRST_DEPTH = Depth(between=2, contexts=3, instances=3, examples=1, classes=0, collocations=0)
_OTHER_DEPTH = Depth(between=1, contexts=1, instances=2, examples=1, classes=0, collocations=0)
_MOST_HITS = 200_000
"""The contexts of "the" or "of" take a tenth of a second, so only a first translation gets them."""
_VARIANTS = 5
_FRAMES = 6


class Presenter:
    """Describes some of a lookup's candidates."""

    def __init__(self, lookup: Lookup, chosen: Sequence[Candidate], settings: Settings) -> None:
        self._lookup, self._chosen, self._settings = lookup, chosen, settings
        self._direction = lookup.direction
        self._book = ExampleBook(lookup.evidence) if lookup.evidence else None

    def translations(
        self, examples: int, with_patterns: bool, groups: Sequence[int]
    ) -> tuple[Translation, ...]:
        """Return the translations; `groups` numbers them."""
        members = [each.members for each in self._chosen]
        quoted = self._book.best(members, examples) if self._book else [()] * len(members)
        patterns = self._patterns() if with_patterns and self._direction.english else []
        described = zip_longest(self._chosen, groups, quoted, patterns)
        return tuple(starmap(self._translation, described))

    def frames(self) -> tuple[BilingualFrame, ...]:
        """Return the frames of the translations that may be imitated."""
        sound = [each.members for each in self._chosen if each.attestation.usage != "unattested"]
        if not (sound and self._book and self._lookup.evidence):
            return ()
        return find_frames(self._lookup.evidence, self._book, np.concatenate(sound), _FRAMES)

    def _translation(
        self,
        candidate: Candidate,
        group: int,
        examples: tuple[Example, ...],
        patterns: Patterns | None,
    ) -> Translation:
        attestation = self._attestation(candidate, patterns)
        return Translation(
            text=candidate.citation.text,
            lemmas=" ".join(candidate.citation.lemmas),
            count=candidate.count,
            probability=round(candidate.count / max(self._lookup.total, 1), 4),
            significance=round(candidate.significance, 3),
            significant=candidate.significant,
            kind="contiguous" if self._is_contiguous(candidate) else "skip",
            composed=not candidate.count,
            usage=attestation.usage,
            general_count=attestation.in_general,
            group=group,
            variants=self._variants(candidate),
            examples=examples,
            patterns=patterns,
        )

    def _is_contiguous(self, candidate: Candidate) -> bool:
        evidence = self._lookup.evidence
        if not (evidence and candidate.count):
            return False
        kinds = evidence.found.kinds[evidence.pools.rows[candidate.members]]
        return 2 * int(np.count_nonzero(kinds < GAPPED)) >= len(kinds)

    def _attestation(self, candidate: Candidate, patterns: Patterns | None) -> Attestation:
        general = self._direction.snapshot.general
        if candidate.attestation.usage != "unchecked" or not (general and self._direction.english):
            return candidate.attestation
        hits = patterns.hits * (patterns.corpus == general.label) if patterns else None
        return attest_by_hits(candidate.citation.lemmas, general, hits)

    def _variants(self, candidate: Candidate) -> tuple[Phrase, ...]:
        counts: Counter[str] = Counter()
        for variant in candidate.variants:
            counts[self._direction.citations.written(variant)] += variant.frequency
        scale = self._lookup.found.scale
        return tuple(
            Phrase(text, round(count * scale)) for text, count in counts.most_common(_VARIANTS)
        )

    def _patterns(self) -> list[Patterns]:
        corpora = self._direction.snapshot.corpora
        found: list[Patterns] = []
        for candidate in self._chosen[:_WITH_PATTERNS]:
            lemmas = candidate.citation.lemmas
            query, store = " ".join(lemmas), corpora[0].tokens
            uses = min(map(store.lemma_count, lemmas))
            if found and len(lemmas) == 1 and uses > _MOST_HITS:
                found.append(Patterns(query, tuple(lemmas), corpora[0].label, uses))
            else:
                depth = _OTHER_DEPTH if found else _FIRST_DEPTH
                found.append(find_patterns(corpora, query, self._settings, depth, lemmas=lemmas))
        return found

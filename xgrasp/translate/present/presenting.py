"""Turns a lookup's best candidates into results, with their examples, patterns and frames."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

import numpy as np

from xgrasp.grasp.patterns.hierarchy import find_patterns
from xgrasp.grasp.results import BRIEF, Patterns
from xgrasp.index.words import in_script
from xgrasp.settings import Settings
from xgrasp.translate.cite.citation import Citation
from xgrasp.translate.cite.text import GAP
from xgrasp.translate.direction import Direction
from xgrasp.translate.find.occurrences import GAPPED
from xgrasp.translate.lookup import Lookup
from xgrasp.translate.present.counting import Figures, distinct, figures
from xgrasp.translate.present.examples import ExampleBook
from xgrasp.translate.present.frames import find_frames
from xgrasp.translate.project.candidates import Candidate
from xgrasp.translate.project.spans import joined
from xgrasp.translate.results import BilingualFrame, Counted, Example, Translation, Usage
from xgrasp.translate.roles import COPULA, JOINER, PARTICLE

_WITH_PATTERNS = 3
_FIRST_DEPTH = BRIEF._replace(instances=3)
_OTHER_DEPTH = BRIEF._replace(between=1, contexts=1)
_MOST_HITS = 200_000
"""The contexts of "the" or "of" take a tenth of a second, so only a first translation gets them."""
_MOST_PATTERN_WORDS = 7
_VARIANTS = 5
_FRAMES = 6
_WARNING_SHARE = 0.2
# Cosines. A word in common narrows the others' senses: "play a role" and "play a part".
_SYNONYMOUS, _SYNONYMOUS_BESIDE_ONE_WORD = 0.2, 0.07


class Presenter:
    """Describes the first few of a lookup's translations."""

    def __init__(self, lookup: Lookup, settings: Settings, top: int, script: str = "") -> None:
        self._lookup, self._direction, self._settings = lookup, lookup.direction, settings
        target = lookup.direction.target
        self._script = target.language.spelling.script_named(script)
        self._shown = partial(in_script, target, self._script)
        if settings.translation.method == "tables":
            self._chosen, self._figures = _from_tables(lookup, top)
        else:
            self._chosen, self._figures = _from_model(lookup, top)
        self._book = ExampleBook(lookup)

    def translations(self, examples: int, with_patterns: bool) -> tuple[Translation, ...]:
        """Return the translations."""
        quoted = self._book.best([each.uses for each in self._figures], examples)
        patterns = [self._patterns(rank) if with_patterns else None for rank in range(len(quoted))]
        groups = _synonym_groups(self._direction, [each.citation for each in self._chosen])
        return tuple(map(self._translation, self._chosen, self._figures, groups, quoted, patterns))

    def frames(self) -> tuple[BilingualFrame, ...]:
        """Return the frames of the translations that may be imitated."""
        listed = zip(self._chosen, self._figures, strict=True)
        uses = joined([own.uses for each, own in listed if each.usage != "unattested"])
        return find_frames(self._lookup, self._book, uses, _FRAMES)

    def _translation(
        self,
        candidate: Candidate,
        own: Figures,
        group: int,
        examples: tuple[Example, ...],
        patterns: Patterns | None,
    ) -> Translation:
        citation, direction = candidate.citation, self._direction
        kinds = self._lookup.found.kinds[own.uses.rows]
        usage: Usage = "attested" if citation.in_general else "unknown"
        return Translation(
            text=self._shown(citation.text),
            lemmas=" ".join(citation.lemmas),
            count=own.pairs,
            probability=round(own.pairs / max(self._lookup.found.total, 1), 4),
            confidence=round(candidate.confidence, 3),
            significance=round(own.significance, 3),
            significant=own.significant,
            kind="contiguous" if 2 * np.count_nonzero(kinds < GAPPED) >= len(kinds) else "skip",
            composed=not (own.pairs or candidate.listings),
            dictionary=bool(candidate.listings),
            dictionaries=tuple(dict.fromkeys(each.source for each in candidate.listings)),
            reading=direction.dictionaries.reading(citation.text, citation.lemmas),
            usage=(candidate.usage or usage) if direction.general else "unchecked",
            general_count=round(citation.in_general) if direction.general else None,
            group=group,
            variants=self._variants(own),
            examples=examples,
            patterns=patterns,
        )

    def _variants(self, own: Figures) -> tuple[Counted, ...]:
        counts: Counter[str] = Counter()
        for use in self._lookup.gathered.reader.read(own.uses, 2 * _VARIANTS):
            counts[self._shown(self._direction.text.written(use.words))] += use.count
        scale = own.pairs / max(len(own.uses.rows), 1)
        return tuple(Counted(text, round(n * scale)) for text, n in counts.most_common(_VARIANTS))

    def _patterns(self, rank: int) -> Patterns | None:
        """Return the patterns of the very wording: "turn on the light", and not "turn off"."""
        language = self._direction.target.language
        if rank >= _WITH_PATTERNS or not language.is_analysed:
            return None
        citation = self._chosen[rank].citation
        # As a lemma, the participle of "missing data" would be the verb of "miss the data",
        # and "me" would be "I".
        names = [
            word.text.lower() if word.is_participle or word.role == JOINER else word.lemma
            for word in citation.words
            if word.role > COPULA and not word.is_optional and word is not GAP
        ][:_MOST_PATTERN_WORDS] or citation.lemmas
        query = " ".join(names)
        texts = filter(None, (self._direction.general, self._direction.translated))
        script = self._script or self._direction.target.usual_script
        corpora = [each.in_script(script) for each in texts if not each.tokens.lacks_tags]
        uses = corpora[0].tokens.lemma_count(names[0])
        if rank and len(names) == 1 and uses > _MOST_HITS:
            return Patterns(query, tuple(names), corpora[0].label, uses)
        depth = _OTHER_DEPTH if rank else _FIRST_DEPTH
        return find_patterns(corpora, query, self._settings, depth, lemmas=names)


def _from_model(lookup: Lookup, top: int) -> tuple[list[Candidate], list[Figures]]:
    """Take the likeliest. The commonest translationese comes after them, as a warning."""
    chosen = list(lookup.ranked)
    flagged = (each for each in lookup.candidates if each.usage == "unattested")
    warning = max(flagged, key=lambda each: len(each.uses.rows), default=None)
    is_common = warning and len(warning.uses.rows) > max(1, _WARNING_SHARE * len(lookup.found))
    if warning and is_common and warning not in chosen and top > 1:
        chosen.insert(min(len(chosen), top - 1), warning)
    # The uses are shared out among all that could be listed, so that `top` changes no count.
    listed = distinct(chosen, len(lookup.found))[:top]
    return [each for each, _ in listed], figures(lookup, [uses for _, uses in listed])


def _from_tables(lookup: Lookup, top: int) -> tuple[list[Candidate], list[Figures]]:
    """Take the most significant rows of the pruned tables, as the GRASP paper does."""
    rows = lookup.gathered.table_answers()[:top]
    found = [Figures(each.uses, pairs, score, True) for each, pairs, score in rows]
    return [each for each, _, _ in rows], found


def _synonym_groups(direction: Direction, citations: Sequence[Citation]) -> list[int]:
    """Number some translations, from 0, so that near-synonyms have the same number."""
    leaders: list[Citation] = []
    numbers = []
    for citation in citations:
        alike = (n for n, leader in enumerate(leaders) if _are_alike(direction, leader, citation))
        numbers.append(next(alike, len(leaders)))
        if numbers[-1] == len(leaders):
            leaders.append(citation)
    return numbers


def _are_alike(direction: Direction, *citations: Citation) -> bool:
    """Say whether two translations match word for word, in role and in meaning."""
    first, second = ([w for w in each.content if w.role != PARTICLE] for each in citations)
    shares_a_word = {word.lemma for word in first} & {word.lemma for word in second}
    least = _SYNONYMOUS_BESIDE_ONE_WORD if shares_a_word else _SYNONYMOUS
    return len(first) == len(second) and all(
        one.lemma == other.lemma
        or (one.role == other.role and direction.similarity(one.lemma, other.lemma) >= least)
        for one, other in zip(first, second, strict=True)
    )

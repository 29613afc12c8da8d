"""Makes a glossary's entry from a term's renderings, which are those of `translate-query`."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.counting import tally
from xgrasp.index.pair_scores import DOUBTFUL, PairScores
from xgrasp.index.sampling import evenly
from xgrasp.store.origins import Where
from xgrasp.store.snapshot import Snapshot
from xgrasp.terms.candidates import Shapes, TermCandidate
from xgrasp.terms.results import Term, Variant
from xgrasp.translate.direction import Direction
from xgrasp.translate.find.occurrences import CONTIGUOUS, INSIDE
from xgrasp.translate.lookup import Lookup
from xgrasp.translate.present.counting import Figures, figures, renderings
from xgrasp.translate.project.candidates import Candidate
from xgrasp.translate.project.spans import Uses
from xgrasp.translate.roles import ARTICLE, NOUN, PARTICLE, VERB

_VARIANT_SHARE = 0.1
_PLAIN_SHARE = 0.2
_NOUN_SHARE = 0.3
_BOUND_SHARE = 0.6
_SAMPLE = 20
_EXAMPLE_TOKENS = 18
_EXAMPLES_TRIED = 4


class Request(NamedTuple):
    """The options of a glossary that bear on its entries."""

    min_count: int
    proximity: int
    where: Where | None
    is_reversed: bool = False
    """Whether the terms are those of the bitext's target language."""


class _Rendering(NamedTuple):
    text: str
    words: set[str]
    figures: Figures


class Entries:
    """Looks terms up, one at a time."""

    def __init__(self, snapshot: Snapshot, request: Request) -> None:
        bitext = snapshot.require_bitext()
        direction = Direction(snapshot, bitext.target if request.is_reversed else bitext.source)
        self.direction = direction.restricted(request.where) if request.where else direction
        self.shapes = Shapes(bitext, direction.source), Shapes(bitext, direction.target)
        self.request, self._least = request, request.min_count
        self._scores = PairScores(bitext)

    def of(self, term: TermCandidate, score: float) -> Term | None:
        """Return a term's entry, unless no noun phrase translates it often enough."""
        direction, source = self.direction, self.direction.source
        query = source.language.join(self._usual_form(lemma) for lemma in term.source)
        lookup = Lookup(direction, query, self.request.proximity)
        tabled = set(direction.target.lemmas.take(np.array(term.target)))
        nouns = [
            (each, uses)
            for rank, (each, uses) in enumerate(renderings(lookup))
            if tabled == set(each.citation.lemmas) or self._is_noun(lookup, each, uses, not rank)
        ]
        nouns = [
            each for each in nouns if not self._translates_a_neighbour(lookup, each[1])
        ] or nouns[:1]
        counted = zip(nouns, figures(lookup, [uses for _, uses in nouns]), strict=True)
        found = [
            _Rendering(_without_article(each), self._words(each), own)
            for (each, _), own in counted
            if own.pairs >= self._least
        ]
        if not found or not (written := self._written(lookup)):
            return None
        usual, *others = sorted(found, key=lambda each: -each.figures.pairs)
        variants = tuple(self._variants(usual, others, lookup.found.total))
        example = self._example(lookup, usual.figures.uses)
        return Term(
            source=written,
            target=usual.text,
            count=usual.figures.pairs,
            source_count=lookup.found.total,
            significance=round(usual.figures.significance, 1),
            score=round(score, 2),
            inconsistent=bool(variants),
            variants=variants,
            source_example=source.texts[example],
            target_example=direction.target.texts[example],
            origin=direction.translated.origin(example),
        )

    def _usual_form(self, lemma: int) -> str:
        """A query is read as text, in which "united state" is not the commonest phrase."""
        source = self.direction.source
        if not source.language.is_spaced:
            return source.lemmas[lemma]
        return source.spellings[source.word_spellings[source.lemma_words[lemma][0]]]

    def _is_noun(self, lookup: Lookup, candidate: Candidate, uses: Uses, is_first: bool) -> bool:
        """Say whether a rendering is a noun phrase, by its citation and the tags of its uses.

        The likeliest may also be one word that is no verb, as "generic" and "intentionally" are.
        """
        shapes, words = self.shapes[1], candidate.citation.words
        if is_first and len(words) == 1 and words[0].role != VERB:
            return True
        if "…" in candidate.citation.text or words[-1].role < PARTICLE:
            return False
        if not shapes.has_tags:
            return True
        if words[0].role < PARTICLE and not words[0].is_optional:
            return False
        if (
            len(words) > 1
            and words[0].role == VERB
            and words[0].inflection not in ("gerund", "participle")
        ):
            return False
        has_noun = (lookup.windows.roles[uses.rows] == NOUN) & uses.kept
        return bool(has_noun.any(axis=1).mean() >= _NOUN_SHARE)

    def _translates_a_neighbour(self, lookup: Lookup, uses: Uses) -> bool:
        """Say whether a rendering comes with one word beside the term: "donor" with 贈與 and 人."""
        source, found = self.direction.source, lookup.found
        is_own = np.zeros(len(found), np.bool_)
        is_own[uses.rows] = True
        if len(found) - len(uses.rows) < self._least:
            return False
        for places in (found.tokens.min(axis=1) - 1, found.tokens.max(axis=1) + 1):
            words = source.words.take(places)
            lemmas = source.word_lemmas.take(words) * self.shapes[0].opens.take(words)
            distinct, counts = tally(lemmas[is_own])
            has_it = lemmas == distinct[counts.argmax()]
            if lemmas[has_it][0] and has_it[is_own].mean() - has_it[~is_own].mean() > _BOUND_SHARE:
                return True
        return bool((found.kinds[is_own] == INSIDE).mean() > _BOUND_SHARE)

    def _words(self, candidate: Candidate) -> set[str]:
        """Return a rendering's words in the singular, for a name's lemma may be plural: "CoVs"."""
        language = self.direction.target.language
        names = candidate.citation.lemmas
        if not language.is_spaced:
            return set("".join(names))
        singular = language.terminology.singular
        return {singular(word) for name in names for word in name.replace("-", " ").split()}

    def _variants(
        self, usual: _Rendering, others: list[_Rendering], total: int
    ) -> Iterator[Variant]:
        """Yield the other common renderings. A part of one, or one with a neighbour, is none."""
        accepted = [usual.words]
        for each in others:
            is_new = not any(each.words <= known or known <= each.words for known in accepted)
            if is_new and each.figures.pairs >= _VARIANT_SHARE * total:
                accepted.append(each.words)
                yield Variant(each.text, each.figures.pairs)

    def _written(self, lookup: Lookup) -> str | None:
        """Return how the term is written: in small letters and singular, if often so."""
        store, found = self.direction.source, lookup.found
        rows = evenly(np.flatnonzero(found.kinds == CONTIGUOUS), _SAMPLE)
        texts: Counter[str] = Counter()
        for tokens, segment in zip(found.tokens[rows], found.segments[rows].tolist(), strict=True):
            text, stop = store.texts[segment], tokens.max() + 1
            end = store.starts[stop] if store.words[stop] else len(text)
            texts[" ".join(text[store.starts[tokens.min()] : end].split())] += 1
        usual = [text for text in texts if texts[text] >= _PLAIN_SHARE * len(rows)] or list(texts)
        return min(
            usual, key=lambda text: (len(text), text != text.lower(), -texts[text]), default=None
        )

    def _example(self, lookup: Lookup, uses: Uses) -> int:
        """Choose a well-linked use in a sound pair of a readable length."""
        segments: Array = lookup.found.segments[uses.rows]
        offsets = self.direction.target.sentence_offsets
        costs = abs(np.log((offsets[segments + 1] - offsets[segments]) / _EXAMPLE_TOKENS))
        costs += 2 * (lookup.found.kinds[uses.rows] != CONTIGUOUS) - 2 * uses.weights
        best = segments[costs.argsort(kind="stable")[:_EXAMPLES_TRIED]]
        return int(best[(self._scores.of_segments(best) >= DOUBTFUL).argmax()])


def _without_article(candidate: Candidate) -> str:
    text, first = candidate.citation.text, candidate.citation.words[0]
    return text.removeprefix(f"{first.text} ") if first.role == ARTICLE else text

"""From a query to its ranked candidates."""

from functools import cached_property
from itertools import pairwise

from xgrasp.translate.direction import Direction
from xgrasp.translate.find.characters import find_by_characters
from xgrasp.translate.find.inflected import find_inflected
from xgrasp.translate.find.occurrences import Occurrences
from xgrasp.translate.find.spaced import find_spaced
from xgrasp.translate.project.candidates import Candidate, Candidates
from xgrasp.translate.project.dictionaries import Listed
from xgrasp.translate.project.inflected import without_endings
from xgrasp.translate.project.windows import Windows, project
from xgrasp.translate.rank import model
from xgrasp.translate.rank.features import Features
from xgrasp.translate.rank.form_features import form_features
from xgrasp.translate.rank.link_features import link_features
from xgrasp.translate.rank.meaning_features import meaning_features
from xgrasp.translate.rank.usage import cite_pair, is_precedent, pair_in, rivals_of

DEFAULT_TOP = 5

_CHECKED_FOR_USAGE = 3
_USUAL = 5
"""With so many uses in native text, one pair vouches for another."""


class Lookup:
    """A query, searched for on one side of the bitext."""

    def __init__(
        self,
        direction: Direction,
        query: str,
        proximity: int,
        context: str | None = None,
        min_confidence: float | None = None,
    ) -> None:
        self.direction, self.query = direction, query
        self.proximity, self.context, self.min_confidence = proximity, context, min_confidence
        if direction.characters:
            self.hits = find_by_characters(direction, direction.characters, query)
        elif order := direction.source.language.query.order:
            self.hits = find_inflected(direction, query, proximity, order)
        else:
            self.hits = find_spaced(direction, query, proximity)
        self.listings: list[Listed] = (
            direction.dictionaries.translations(self.hits.text) if self.hits.pieces else []
        )

    def another(self, query: str, direction: Direction | None = None) -> "Lookup":
        """Look another query up in the same way."""
        options = self.proximity, self.context, self.min_confidence
        return Lookup(direction or self.direction, query, *options)

    def as_in_bitext(self) -> str:
        """Return the query with the characters of its first use, if that has just its text."""
        store, tokens = self.direction.source, self.hits.tokens[:1].ravel().tolist()
        words = store.words.take(list(dict.fromkeys(tokens)))
        written = store.language.join(store.forms.take(store.word_forms.take(words)))
        return written if store.language.fold(written) == self.hits.text else self.query

    @property
    def is_answered(self) -> bool:
        """Whether the bitext or a dictionary gives a translation."""
        return bool(self.hits or self.listings) and not all(
            each.is_composed and not each.replaces for each in self.ranked
        )

    @property
    def found(self) -> Occurrences:
        """The `hits` that the links show to be the query's."""
        return self._projected[0]

    @property
    def windows(self) -> Windows:
        """The other side of each of them."""
        return self._projected[1]

    @cached_property
    def gathered(self) -> Candidates:
        """An empty list of candidates, which `candidates` fills."""
        return Candidates(self.direction, self.found, self.windows)

    @cached_property
    def candidates(self) -> list[Candidate]:
        """All that is in the running."""
        gathered = self.gathered
        if len(self.found):
            gathered.add_pools()
            gathered.add_table_rows()
        gathered.add_listings(self.listings)
        gathered.add_compositions()
        heaviest = sorted(gathered.all(), key=lambda each: -each.uses.weights.sum())
        for each in heaviest[:_CHECKED_FOR_USAGE]:
            self._check_usage(each)
        return gathered.all()

    def features(self) -> Features:
        """Describe the candidates, of which there is at least one."""
        direction, found, candidates = self.direction, self.found, self.candidates
        features = link_features(direction, found, self.windows, candidates)
        # The uses of translationese are evidence for the meaning, and so for what replaces it.
        for index, each in enumerate(candidates):
            if each.replaces and len(each.replaces[0].uses.rows) > len(each.uses.rows):
                for values in features.values():
                    values[index] = values[candidates.index(each.replaces[0])]
        features |= meaning_features(direction, found, candidates)
        features |= form_features(direction, found, candidates)
        if self.context:
            from xgrasp.translate.rank.context import context_features

            features |= context_features(direction, self.windows, candidates, self.context)
        return features

    @cached_property
    def ranked(self) -> list[Candidate]:
        """The candidates that are likely enough to be shown, likeliest first."""
        return self.listed(self.min_confidence)

    def listed(self, least: float | None) -> list[Candidate]:
        """Return the candidates that have some confidence; by default, those for a learner."""
        if not self.candidates:
            return []
        chosen = model.listed(self._judged, model.fitted_weights(), least)
        return [self.candidates[index] for index in chosen]

    @cached_property
    def _judged(self) -> Features:
        shared = model.overlaps(self.candidates, len(self.found))
        features = model.judged(self.features(), shared, model.fitted_weights())
        for index, each in enumerate(self.candidates):
            each.confidence = features["confidence"].item(index)
            each.usage = "unattested" if features["unattested"][index] else None
        return features

    @cached_property
    def _projected(self) -> tuple[Occurrences, Windows]:
        found, windows = project(self.direction, self.hits)
        return found, without_endings(self.direction, found, windows)

    def _check_usage(self, candidate: Candidate) -> None:
        """Flag translationese, and make candidates of what native text says in its place."""
        citation = candidate.citation
        pair = pair_in(citation.words)
        if not pair or candidate.listings or citation.in_general > citation.in_bitext:
            return
        others = (
            pair_in(each.citation.words)
            for each in self.gathered.all()
            if each.citation.in_general >= _USUAL
        )
        if any(other and is_precedent(self.direction, pair, other) for other in others):
            return
        for rival, share in rivals_of(self.direction, pair, self.found.pieces).items():
            for each in self.gathered.all():
                if pair[1:] in pairwise(each.citation.lemmas) and not each.listings:
                    each.usage = "unattested"
            if cited := cite_pair(self.direction, rival):
                heir = self.gathered.add(cited)
                heir.replaces = heir.replaces or (candidate, share)

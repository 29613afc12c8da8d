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
from xgrasp.translate.rank.inflected import adapted
from xgrasp.translate.rank.link_features import Features, link_features
from xgrasp.translate.rank.usage import is_precedent, pair_in, rivals_of
from xgrasp.translate.rank.word_features import word_features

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
        return bool(self.hits or self.listings) and not all(each.composed for each in self.ranked)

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
        gathered.add_combinations()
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
        features |= word_features(direction, found, candidates)
        if self.context:
            from xgrasp.translate.rank.context import context_features

            features |= context_features(direction, self.windows, candidates, self.context)
        return features

    @cached_property
    def judged(self) -> Features:
        """The `features`, with the "confidence" that the main model gives each candidate."""
        shared = model.overlaps(self.candidates, len(self.found))
        return model.judged(self.features(), shared, model.fitted_weights())

    @cached_property
    def ranked(self) -> list[Candidate]:
        """The candidates that are likely enough to be shown, likeliest first."""
        candidates, weights = self.candidates, model.fitted_weights()
        if not candidates:
            return []
        confidences = adapted(self.direction, self.found, candidates, self.judged["confidence"])
        features = self.judged | {"confidence": confidences}
        for candidate, confidence in zip(candidates, features["confidence"].tolist(), strict=True):
            candidate.confidence = confidence
        return [candidates[index] for index in model.listed(features, weights, self.min_confidence)]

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
            if (heir := self.gathered.add_pair(rival)) and not heir.replaces:
                heir.replaces = candidate, share

"""A bitext as it is seen from the query's language."""

from functools import cached_property, lru_cache

import numpy as np

from alignment.arrays.ragged import Array, ranges
from xgrasp.index.equivalents import Lexicon
from xgrasp.pmi.terms import Term
from xgrasp.store.characters import CharacterIndex
from xgrasp.store.snapshot import Bitext, Corpus, Snapshot
from xgrasp.store.tokens import TokenStore
from xgrasp.thesaurus.pivoting import Pivot
from xgrasp.thesaurus.profiles import Profile
from xgrasp.translate.citation import Citations
from xgrasp.translate.determiners import Determiners
from xgrasp.translate.roles import word_roles

_REMEMBERED_PROFILES = 4096


class Direction:
    """`source` is the side that is searched, and `target` the side that answers."""

    def __init__(self, snapshot: Snapshot, source: TokenStore) -> None:
        self.snapshot = snapshot
        self.bitext: Bitext = snapshot.require_bitext()
        self.lexicon = Lexicon(self.bitext, source)
        self.source, self.target = source, self.lexicon.other
        self.is_reversed = source is not self.bitext.source
        self._profile = lru_cache(_REMEMBERED_PROFILES)(self._translations)

    @cached_property
    def source_roles(self) -> Array:
        """The role of each word of the source."""
        return word_roles(self.source, self.lexicon.is_word)

    @cached_property
    def target_roles(self) -> Array:
        """The role of each word of the target."""
        return word_roles(self.target, self.lexicon.other_is_word)

    @cached_property
    def citations(self) -> Citations:
        """Writes the target's phrases."""
        return Citations(self.target, self.target_roles, self._determiners)

    @cached_property
    def general_citations(self) -> Citations:
        """Writes the phrases of the English that patterns are read from."""
        store = self.snapshot.require_english().tokens
        return Citations(store, word_roles(store), self._determiners)

    @cached_property
    def _determiners(self) -> Determiners:
        """Translators' articles are unreliable, so a general corpus is asked if there is one."""
        general = self.snapshot.general
        return Determiners(general.tokens if general else self.target)

    @cached_property
    def characters(self) -> CharacterIndex | None:
        """The index of the source, if that is Chinese."""
        stage = self.bitext.parts.get("characters")
        if stage is None or (stage.facts["side"] == "target") != self.is_reversed:
            return None
        return CharacterIndex(stage, self.source)

    @property
    def english(self) -> Corpus | None:
        """The target, if that is English."""
        english = self.bitext.english
        return english if english and english.tokens is self.target else None

    def similarity(self, first: str, second: str) -> float:
        """Compare two of the target's lemmas by their translations, as the thesaurus does."""
        one, other = self._profile(first), self._profile(second)
        return one.cosine(other) if one and other else 0.0

    def _translations(self, lemma: str) -> Profile:
        return Pivot(self.bitext, self.target).translations(Term((lemma,), None))

    def links_of(self, segments: Array) -> tuple[Array, Array, Array]:
        """Return, for each link of some segments, its segment's index and its tokens' places."""
        links = self.bitext.links
        starts = links.offsets.take(segments)
        counts = links.offsets.take(segments + 1) - starts
        pairs = links.values.take(ranges(starts, counts), axis=0)
        rows = np.arange(len(segments)).repeat(counts)
        return rows, pairs[:, int(self.is_reversed)], pairs[:, int(not self.is_reversed)]


def lemmas_at(store: TokenStore, positions: Array) -> Array:
    """Return the lemma at each position."""
    return store.word_lemmas.take(store.words.take(positions, mode="clip"))

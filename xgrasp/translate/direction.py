"""A bitext as it is seen from the query's language."""

from copy import copy
from functools import cached_property, lru_cache

from alignment.arrays.ragged import Array
from xgrasp.index.equivalents import Lexicon
from xgrasp.index.pair_scores import PairScores
from xgrasp.index.restricted import documents_of, restrict
from xgrasp.pmi.terms import Term
from xgrasp.store.characters import CharacterIndex
from xgrasp.store.origins import Where, conditions
from xgrasp.store.snapshot import Bitext, Snapshot
from xgrasp.store.tokens import TokenStore
from xgrasp.thesaurus.pivoting import Pivot
from xgrasp.thesaurus.profiles import Profile
from xgrasp.translate.cite.text import Text
from xgrasp.translate.project.dictionaries import Dictionaries
from xgrasp.translate.roles import word_roles

_REMEMBERED_PROFILES = 4096
_KEPT_PARTS = 8


class Direction:
    """`source` is the side that is searched, and `target` the side that answers."""

    def __init__(self, snapshot: Snapshot, source: TokenStore) -> None:
        self.snapshot = snapshot
        self.bitext: Bitext = snapshot.require_bitext()
        self.lexicon = Lexicon(self.bitext, source)
        self.source, self.target = source, self.lexicon.other
        self.is_reversed = source is not self.bitext.source
        self.translated = self.bitext.sides[not self.is_reversed]
        """The target, as a corpus."""
        self.general = snapshot.generals.get(self.target.language.code)
        """Native text in the target's language, if the model has any."""
        self.dictionaries = Dictionaries(self.bitext, source, self.target)
        self.pair_scores = PairScores(self.bitext).of_segments
        self.selected: Array | None = None
        """Whether each segment is to be read, if not all are."""
        self._parts: dict[object, Direction] = {}
        self._profile = lru_cache(_REMEMBERED_PROFILES)(self._translations)

    @cached_property
    def source_roles(self) -> Array:
        """The role of each word of the source."""
        return word_roles(self.source, self.lexicon.is_word)

    @cached_property
    def text(self) -> Text:
        """The target's wordings."""
        return Text(self.target, word_roles(self.target, self.lexicon.other_is_word))

    @cached_property
    def native_text(self) -> Text | None:
        """The general corpus's wordings."""
        general = self.general
        return Text(general.tokens, word_roles(general.tokens)) if general else None

    @cached_property
    def characters(self) -> CharacterIndex | None:
        """The index of the source's characters, if it has one."""
        stage = self.bitext.parts.get("characters")
        if stage is None or (stage.facts["side"] == "target") != self.is_reversed:
            return None
        return CharacterIndex(stage, self.source)

    def restricted(self, where: Where) -> "Direction":
        """Return the direction that reads and counts only the pairs that meet some conditions.

        The links, and what they say of words, stay those that were learnt from the whole.
        """
        key, parts = tuple(conditions(where)), self._parts
        if key not in parts:
            _ = self.source_roles, self.text, self.native_text, self.characters  # for the copy
            part = copy(self)
            part.source = restrict(self.bitext.sides[self.is_reversed], where).tokens
            part.translated = restrict(self.translated, where)
            part.target, part.selected = part.translated.tokens, documents_of(part.source)
            part.text = Text(part.target, self.text.roles)
            self._parts = parts = dict([*list(parts.items())[1 - _KEPT_PARTS :], (key, part)])
        return parts[key]

    def similarity(self, first: str, second: str) -> float:
        """Compare two of the target's lemmas by their translations, as the thesaurus does."""
        one, other = self._profile(first), self._profile(second)
        return one.cosine(other) if one and other else 0.0

    def _translations(self, lemma: str) -> Profile:
        return Pivot(self.bitext, self.target).translations(Term((lemma,), None))

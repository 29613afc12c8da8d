"""The distinct ways in which a translation is written: its words with the grammar around them."""

from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.counting import group, tally
from xgrasp.languages.english.tagset import CHUNK_IDS
from xgrasp.store.tokens import TokenStore
from xgrasp.translate.hashing import row_keys
from xgrasp.translate.roles import (
    ADJECTIVE,
    ARTICLE,
    NOUN,
    PARTICLE,
    POSSESSIVE,
    PREPOSITION,
    REFLEXIVE,
    VERB,
)

_MOST_VARIANTS = 10
_MOST_HANGING = 3
# A function word at the edge belongs to the phrase if this share of its uses have it there.
_USUAL_PREPOSITION, _USUAL_ARTICLE = 0.55, 0.75
# What it counts for where it translates something else.
_TAKEN_WEIGHT = 0.6
_LEAST_EDGE_COUNT = 4


class Token(NamedTuple):
    """A word of a variant."""

    word: int
    role: int
    kept: bool
    """Whether it is one of the lemmas that the translation is pooled by."""
    after_gap: bool


class Variant(NamedTuple):
    """One wording, and how often it is seen."""

    tokens: list[Token]
    crossed: bool
    frequency: int


class Uses(NamedTuple):
    """Translations in their sentences: a row of tokens for each."""

    positions: Array
    roles: Array
    kept: Array
    available: Array
    """The tokens that translate nothing outside the query."""
    pools: Array
    """Which translation each row has."""


class Wordings:
    """Groups the uses of translations by what they show.

    A function word is shown where it hangs on a kept word, as in "apply for a … visa", and at the
    edge where it is usual, as in "in fact" and "rely on". Only the translation of one word may
    end in a noun's preposition: 参加 is "take part in", but 扮演角色 is not "play a role in".
    """

    def __init__(self, store: TokenStore, uses: Uses, of_one_word: bool = False) -> None:
        self._store, self._kept = store, uses.kept
        self._words = store.words.take(uses.positions, mode="clip")
        self._roles = _with_modifiers(store, uses)
        self.shown = self._shown(uses, of_one_word)
        self._after_gap = self.shown & ~_previous(self.shown)
        self._after_gap[np.arange(len(uses.kept)), self.shown.argmax(axis=1)] = False
        cells = np.flatnonzero(self.shown)
        symbols = store.word_spellings.take(self._words.take(cells)).astype(np.int64)
        symbols = (symbols << 4 | self._roles.take(cells)) << 1 | self._after_gap.take(cells)
        self._keys = row_keys(cells // uses.kept.shape[1], symbols, len(uses.kept), ordered=True)

    def variants(self, rows: Array, crossed: Array) -> list[Variant]:
        """Return the commonest wordings of some rows, commonest first."""
        groups = group(self._keys[rows] + crossed)
        members = np.minimum.reduceat(groups.order, groups.offsets)
        order = np.lexsort((members, -groups.counts))[:_MOST_VARIANTS]
        members = members[order]
        chosen = rows[members]
        owners, columns = np.nonzero(self.shown[chosen])
        cells = chosen[owners] * self.shown.shape[1] + columns
        fields = (self._words, self._roles, self._kept, self._after_gap)
        found = map(Token, *(field.take(cells).tolist() for field in fields))
        tokens: list[list[Token]] = [[] for _ in chosen]
        for owner, token in zip(owners.tolist(), found, strict=True):
            tokens[owner].append(token)
        return list(map(Variant, tokens, crossed[members].tolist(), groups.counts[order].tolist()))

    def marked(self, row: int) -> Array:
        """Say which of a row's tokens an example marks: around a gap, only the firm ones."""
        shown = self.shown[row]
        if not self._after_gap[row].any():
            return np.asarray(shown)
        return np.asarray(self._kept[row] | shown & (self._roles[row] == PREPOSITION))

    def _shown(self, uses: Uses, of_one_word: bool) -> Array:
        roles, kept = self._roles, uses.kept
        rows, columns = np.arange(len(kept)), np.arange(kept.shape[1])
        first, last = kept.argmax(axis=1), columns[-1] - kept[:, ::-1].argmax(axis=1)
        hanging = (roles <= PARTICLE) & (columns < last[:, None])
        shown = kept.copy()
        for _ in range(_MOST_HANGING):
            shown |= _previous(shown) & hanging
        if self._store.language.code != "en":
            return shown

        first_role, last_role = roles[rows, first], roles[rows, last]
        before = np.maximum(first - 1, 0)
        role = roles[rows, before]
        determined = (role == ARTICLE) | (role == POSSESSIVE)
        lead = np.maximum(before - determined, 0)
        leads = (roles[rows, lead] == PREPOSITION) & (first_role < VERB) & (first_role > PARTICLE)
        leads = self._is_usual(uses, lead, leads, _USUAL_PREPOSITION)
        shown[rows, lead] |= leads
        is_inverted = (first_role == NOUN) & (last_role >= VERB)
        has_article = self._is_usual(
            uses, before, (role == ARTICLE) & (first == last), _USUAL_ARTICLE
        )
        shown[rows, before] |= determined & (leads | is_inverted | has_article)

        after = np.minimum(last + 1, columns[-1])
        role = roles[rows, after]
        trails = ((role == PREPOSITION) | (role == REFLEXIVE)) & (last_role >= PARTICLE)
        trails &= (last_role != NOUN) | leads | (of_one_word & (first_role >= VERB))
        shown[rows, after] |= self._is_usual(uses, after, trails, _USUAL_PREPOSITION)
        return shown

    def _is_usual(self, uses: Uses, columns: Array, fitting: Array, share: float) -> Array:
        """Say of which fitting rows the word in some column is there in most of their pool."""
        rows = np.flatnonzero(fitting)
        usual = np.zeros_like(fitting)
        if len(rows) >= _LEAST_EDGE_COUNT:
            cells = rows * uses.kept.shape[1] + columns[rows]
            lemmas = self._store.word_lemmas.take(self._words.take(cells))
            keys = uses.pools[rows] << 32 | lemmas * (uses.roles.take(cells) != REFLEXIVE)
            distinct, _ = tally(keys)
            which = distinct.searchsorted(keys)
            counts = np.bincount(which, np.where(uses.available.take(cells), 1, _TAKEN_WEIGHT))
            least = np.maximum(share * np.bincount(uses.pools)[distinct >> 32], _LEAST_EDGE_COUNT)
            usual[rows] = (counts >= least)[which]
        return usual


def _with_modifiers(store: TokenStore, uses: Uses) -> Array:
    """Return the roles, with a verb in a noun phrase as an adjective: "developing country"."""
    cells = np.flatnonzero(uses.kept & (uses.roles >= VERB))
    following = store.chunks.take(uses.positions.take(cells) + 1)
    roles = uses.roles.copy()
    roles.put(cells[following == CHUNK_IDS["I-NP"]], ADJECTIVE)
    return roles


def _previous(flags: Array) -> Array:
    shifted = np.zeros_like(flags)
    shifted[:, 1:] = flags[:, :-1]
    return shifted

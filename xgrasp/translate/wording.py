"""The distinct ways in which a translation is written: its words with the grammar between them."""

from typing import NamedTuple

import numpy as np

from alignment.ragged import Array
from xgrasp.index.counting import group
from xgrasp.store.tokens import TokenStore
from xgrasp.text.tagset import CHUNK_IDS
from xgrasp.translate.hashing import row_keys
from xgrasp.translate.roles import (
    ADJECTIVE,
    ARTICLE,
    BREAK,
    NOUN,
    POSSESSIVE,
    PREPOSITION,
    REFLEXIVE,
    VERB,
    is_grammar,
)

_MOST_VARIANTS = 12
_NOUN_PHRASE = (CHUNK_IDS["B-NP"], CHUNK_IDS["I-NP"])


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


class Wordings:
    """Rows of tokens in which some are `kept`, grouped by what they show.

    Function words are shown where they hang on a kept word: "play a … role", "apply for a visa".
    """

    def __init__(
        self, store: TokenStore, positions: Array, roles: Array, kept: Array, linked: Array
    ) -> None:
        self._words = store.words.take(positions, mode="clip")
        self._kept = kept
        self.roles = _with_modifiers(store, positions, roles, kept)
        self.shown = _shown(self.roles, kept, linked)
        self._after_gap = self.shown & ~_previous(self.shown)
        self._after_gap[np.arange(len(kept)), self.shown.argmax(axis=1)] = False
        cells = np.flatnonzero(self.shown)
        rows = cells // kept.shape[1]
        symbols = store.word_spellings.take(self._words.take(cells)).astype(np.int64)
        symbols = (symbols << 4 | self.roles.take(cells)) << 1 | self._after_gap.take(cells)
        self._keys = row_keys(rows, symbols, len(kept), ordered=True)

    def variants(self, rows: Array, crossed: Array) -> list[Variant]:
        """Return the commonest wordings of some rows, commonest first."""
        groups = group(self._keys[rows] + crossed)
        members = np.minimum.reduceat(groups.order, groups.offsets)
        order = np.lexsort((members, -groups.counts))[:_MOST_VARIANTS]
        members = members[order]
        chosen = rows[members]
        owners, columns = np.nonzero(self.shown[chosen])
        cells = chosen[owners] * self.shown.shape[1] + columns
        fields = (self._words, self.roles, self._kept, self._after_gap)
        tokens: list[list[Token]] = [[] for _ in chosen]
        for owner, *token in zip(
            owners.tolist(), *(field.take(cells).tolist() for field in fields), strict=True
        ):
            tokens[owner].append(Token(*token))
        return list(map(Variant, tokens, crossed[members].tolist(), groups.counts[order].tolist()))


def _with_modifiers(store: TokenStore, positions: Array, roles: Array, kept: Array) -> Array:
    """Make an adjective of a verb inside a noun phrase: "a developing country"."""
    cells = np.flatnonzero(kept & (roles >= VERB))
    places = positions.take(cells)
    chunks, following = store.chunks.take(places), store.chunks.take(places + 1)
    modifies = (chunks >= _NOUN_PHRASE[0]) & (chunks <= _NOUN_PHRASE[1])
    roles = roles.copy()
    roles.put(cells[modifies & (following == _NOUN_PHRASE[1])], ADJECTIVE)
    return roles


def _shown(roles: Array, kept: Array, linked: Array) -> Array:
    rows, columns = np.arange(len(kept)), np.arange(kept.shape[1])
    first, last = kept.argmax(axis=1), columns[-1] - kept[:, ::-1].argmax(axis=1)
    hanging = (is_grammar(roles) | (roles == BREAK)) & (columns < last[:, None])
    shown = kept.copy()
    for _ in range(3):
        shown |= _previous(shown) & hanging

    def at(column: Array) -> tuple[Array, Array, Array]:
        column = column.clip(0, columns[-1])
        return column, roles[rows, column], linked[rows, column]

    after, role, is_linked = at(last + 1)
    shown[rows, after] |= is_linked & ((role == PREPOSITION) | (role == REFLEXIVE))
    before, role, is_linked = at(first - 1)
    determines = (role == ARTICLE) | (role == POSSESSIVE)
    is_inverted = (roles[rows, first] == NOUN) & (roles[rows, last] >= VERB)
    further, further_role, further_is_linked = at(first - 2)
    has_preposition = determines & further_is_linked & (further_role == PREPOSITION)
    shown[rows, further] |= has_preposition
    shown[rows, before] |= determines & (is_linked | is_inverted | has_preposition)
    shown[rows, before] |= is_linked & (role == PREPOSITION) & (roles[rows, first] < VERB)
    return shown


def _previous(flags: Array) -> Array:
    shifted = np.zeros_like(flags)
    shifted[:, 1:] = flags[:, :-1]
    return shifted

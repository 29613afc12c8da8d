"""Reads the distinct wordings of a translation off its windows."""

from collections import Counter
from itertools import chain, pairwise

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.translate.cite.citation import Use
from xgrasp.translate.cite.text import GAP, Text, Word
from xgrasp.translate.project.spans import Uses
from xgrasp.translate.project.windows import Windows, linked_column
from xgrasp.translate.roles import (
    ADJECTIVE,
    ARTICLE,
    BREAK,
    COPULA,
    DETERMINER,
    NOUN,
    PARTICLE,
    POSSESSIVE,
    PREPOSITION,
    reads_tags,
)

_KEPT, _TAKEN, _CORE, _CONTINUES = 1, 2, 4, 8
_ROLE_SHIFT, _WORD_SHIFT = 4, 8
_ROLE_MASK = 15
_LEADING = (ARTICLE, DETERMINER, COPULA)


class Reader:
    """Writes uses with the function words that hang on their kept words: "apply for a … visa"."""

    def __init__(self, text: Text, windows: Windows, query_roles: Array) -> None:
        self._text = text
        # What follows "meet the needs of" stands inside 满足…的需要.
        self._lacks_object = bool((query_roles[:1, -1] == PREPOSITION).any())
        self._takes_object = set(chain(*text.language.citing.frame_words.values()))
        # One number says all that matters of a token, so that equal uses are counted quickly.
        self._codes = (
            windows.words.astype(np.int64) << _WORD_SHIFT
            | windows.roles.astype(np.int64) << _ROLE_SHIFT
            | windows.taken * _TAKEN
            | windows.core * _CORE
            | windows.continues * _CONTINUES
        )
        last = linked_column(windows, query_roles.shape[1] - 1)
        self._is_crossed = (linked_column(windows, 0) > last) & (last >= 0)

    def read(self, uses: Uses, most: int) -> list[Use]:
        """Return the commonest wordings of some uses."""
        if not len(uses.rows):
            return []
        rows = (self._codes[uses.rows] | uses.kept).tolist()
        firsts, lasts = (each.tolist() for each in bounds(uses.kept))
        crossed = self._is_crossed[uses.rows].tolist()
        counts = Counter(
            (tuple(row[first : last + 1]), self._leading(row[first - 1]), is_crossed)
            for row, first, last, is_crossed in zip(rows, firsts, lasts, crossed, strict=True)
        )
        return [self._use(*key, count) for key, count in counts.most_common(most)]

    @staticmethod
    def _leading(code: int) -> int:
        return code >> _WORD_SHIFT if code >> _ROLE_SHIFT & _ROLE_MASK in _LEADING else 0

    def _use(self, codes: tuple[int, ...], before_it: int, is_crossed: bool, count: int) -> Use:
        words = list(map(self._word, codes))
        kept = [index for index, code in enumerate(codes) if code & _KEPT]
        shown, has_slot = [words[0]], False
        for before, after in pairwise(kept):
            passing = (BREAK, DETERMINER) if words[after].role == NOUN else (BREAK,)
            foreign = [
                index
                for index in range(before + 1, after)
                if words[index].role >= PARTICLE + (index == before + 1)
                or (words[index].role in passing and not codes[index] & _CORE)
                or (codes[index] & _TAKEN and DETERMINER < words[index].role < PREPOSITION)
            ]
            if not foreign or all(words[index].role == BREAK for index in foreign):
                shown += words[before + 1 : after + 1]
                continue
            # A gap that ends inside a noun phrase holds a modifier; any other holds an argument.
            is_slot = foreign[-1] < after - 1 or not codes[after] & _CONTINUES
            if not reads_tags(self._text.store):
                follows_coverb = words[before].lemma in self._takes_object
                if has_slot and not follows_coverb:
                    shown.append(words[after])  # The object has its place, so this is a modifier.
                    continue
                is_slot = self._lacks_object or follows_coverb
            lead = list(range(before + 1, foreign[0]))
            trail = list(range(foreign[-1] + 1, after)) if is_slot else []
            if is_slot:
                lead = [index for index in lead if words[index].role == PREPOSITION][:1]
                lead = [index for index in lead if not codes[index] & _TAKEN]
            shown += [*(words[index] for index in lead), GAP, *(words[index] for index in trail)]
            shown.append(words[after])
            has_slot |= is_slot
        leading = self._text.word(before_it) if before_it else None
        if leading and leading.role == COPULA:
            # Without its "be", "be used to" would be cited as "use to".
            is_state = words[0].inflection == "participle" or words[0].role == ADJECTIVE
            shown, leading = [leading] * (is_state and words[-1].role == PREPOSITION) + shown, None
        return Use(tuple(shown), count, has_slot, is_crossed, leading)

    def _word(self, code: int) -> Word:
        word, role = self._text.word(code >> _WORD_SHIFT), code >> _ROLE_SHIFT & _ROLE_MASK
        # An owner that the query names is no slot: 我的书 is "my book".
        if role == POSSESSIVE and code & (_CORE | _KEPT):
            return word._replace(role=DETERMINER, is_optional=False)
        return word if word.role == role else word._replace(role=role)


def bounds(kept: Array) -> tuple[Array, Array]:
    """Return each row's first and last kept column."""
    return kept.argmax(axis=1), kept.shape[1] - 1 - kept[:, ::-1].argmax(axis=1)

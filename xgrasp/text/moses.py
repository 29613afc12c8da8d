"""Tokenizes with sacremoses, keeping offsets into the text as it was written."""

import string
from collections.abc import Sequence

import numpy as np
from sacremoses import MosesTokenizer, NonbreakingPrefixes

from alignment.ragged import offsets_of
from xgrasp.text import masking
from xgrasp.text.abbreviations import ABBREVIATIONS, BEFORE_NUMBERS
from xgrasp.text.cutting import Parts, cut_pieces
from xgrasp.text.normalizing import normalize
from xgrasp.text.tokens import Tokens

# sacremoses has no abbreviations for Korean, but knows its letters.
LANGUAGES = frozenset([*NonbreakingPrefixes().available_langs.values(), "ko"])


class MosesCutter:
    """Cuts a language as sacremoses does, with the corrections of `masking`."""

    def __init__(self, language: str) -> None:
        self._moses = moses = MosesTokenizer(language)
        self._rules = masking.ANY_LANGUAGE
        # sacremoses builds these sets anew for each full stop, which takes most of its time.
        letters, small_letters = frozenset(moses.IsAlpha), frozenset(moses.IsLower)
        moses.isanyalpha = lambda text: not letters.isdisjoint(text)
        moses.islower = small_letters.issuperset
        moses.NONBREAKING_PREFIXES = frozenset(moses.NONBREAKING_PREFIXES)
        if language == "en":
            self._rules = masking.ENGLISH
            moses.NONBREAKING_PREFIXES = ABBREVIATIONS.union(string.ascii_uppercase)
            moses.NUMERIC_ONLY_PREFIXES = BEFORE_NUMBERS
            # Otherwise "left. then" would have the word "left.".
            moses.islower = lambda text: False

    def __call__(self, texts: Sequence[str]) -> Tokens:
        """Return the texts' tokens."""
        return cut_pieces(texts, self.cut)

    def cut(self, pieces: list[str]) -> Parts:
        """Cut all the pieces in one call, with a token between them so that none sees another."""
        text = masking.BETWEEN_PIECES.join(["", *pieces, ""])
        masked, places = masking.stand_in(text, self._rules)
        spaced = self._moses.tokenize(masked, return_str=True, escape=False)
        starts = masking.token_starts(spaced, places)
        piece_starts = offsets_of([len(piece) + len(masking.BETWEEN_PIECES) for piece in pieces])
        separators = np.searchsorted(starts, piece_starts)
        is_token = np.ones(len(starts), np.bool_)
        is_token[separators] = False
        spans = zip(starts[is_token].tolist(), starts[1:][is_token[:-1]].tolist(), strict=True)
        written = [text[start:end].rstrip() for start, end in spans]
        forms = {token: normalize(token) for token in set(written)}
        counts = np.diff(separators) - 1
        return Parts(
            counts,
            starts[is_token] - np.repeat(piece_starts[:-1] + len(masking.BETWEEN_PIECES), counts),
            [forms[token] for token in written],
        )

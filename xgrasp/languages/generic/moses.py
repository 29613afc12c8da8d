"""Tokenizes with sacremoses, keeping offsets into the text as it was written."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from sacremoses import MosesTokenizer, NonbreakingPrefixes

from alignment.arrays.ragged import offsets_of, ranges
from xgrasp.errors import UsageError
from xgrasp.languages.european import European
from xgrasp.languages.generic.abbreviations import Abbreviations
from xgrasp.languages.generic.cutting import TEXT, Parts, cut_final_marks, cut_pieces
from xgrasp.languages.generic.masking import (
    ANY_LANGUAGE,
    BETWEEN_PIECES,
    Rule,
    stand_in,
    token_starts,
)
from xgrasp.languages.generic.normalizing import normalize
from xgrasp.languages.tokens import Tokens

_LISTED = frozenset(NonbreakingPrefixes().available_langs.values())
# For the others, sacremoses knows the letters, and takes English's abbreviations as Moses does.
_KNOWN = _LISTED | {"ko", *European.codes}

# Most pieces are a word and at most one mark, and need no tokenizer.
_MARKS = ".,;:?!"
_PLAIN = rf"^[A-Za-z0-9]+(-[A-Za-z0-9]+)*[{_MARKS}]?$"


def moses_abbreviations(code: str) -> Abbreviations:
    """Return the abbreviations that sacremoses lists for a language, which may be none."""
    listed = NonbreakingPrefixes().words(code) if code in _LISTED else ()
    words = [line.split() for line in listed if line.strip()]
    always = frozenset(line[0] for line in words if len(line) == 1)
    return Abbreviations(always, always, frozenset(line[0] for line in words if len(line) > 1))


class MosesCutter:
    """Cuts a language as sacremoses does, with the corrections of `masking`."""

    _rules: tuple[Rule, ...] = ANY_LANGUAGE
    _fused: tuple[str, ...] = ()
    """The words of only letters that the rules cut."""

    def __init__(self, code: str) -> None:
        if code not in _KNOWN:
            raise UsageError(
                "no-tokenizer",
                "there is no tokenizer for the language `{language}`; put spaces between its "
                "tokens and use --pretokenized, or choose from {known}",
                language=code,
                known=", ".join(sorted(_KNOWN)),
            )
        self._moses = moses = self._tokenizer(code)
        abbreviations = [*moses.NONBREAKING_PREFIXES, *moses.NUMERIC_ONLY_PREFIXES]
        not_plain = [f"{word}." for word in abbreviations]
        not_plain += [word + mark for word in self._fused for mark in ("", *_MARKS)]
        self._not_plain = pa.array(not_plain, TEXT)

    def __call__(self, texts: Sequence[str]) -> Tokens:
        """Return the texts' tokens."""
        return cut_pieces(texts, self._cut)

    def _tokenizer(self, code: str) -> MosesTokenizer:
        moses = MosesTokenizer(code)
        # sacremoses builds these sets anew for each full stop, which takes most of its time.
        letters, small_letters = frozenset(moses.IsAlpha), frozenset(moses.IsLower)
        moses.isanyalpha = lambda text: not letters.isdisjoint(text)
        moses.islower = small_letters.issuperset
        moses.NONBREAKING_PREFIXES = frozenset(moses.NONBREAKING_PREFIXES)
        return moses

    def _cut(self, pieces: pa.Array) -> Parts:
        looks_plain = pc.match_substring_regex(pieces, _PLAIN)
        is_plain = pc.and_not(looks_plain, pc.is_in(pieces, self._not_plain))
        plain = cut_final_marks(pieces.filter(is_plain), _MARKS)
        if len(plain.counts) == len(pieces):
            return plain
        others = self._cut_by_moses(pieces.filter(pc.invert(is_plain)).to_pylist())
        return plain.merged(others, is_plain.to_numpy(zero_copy_only=False))

    def _cut_by_moses(self, pieces: list[str]) -> Parts:
        """Cut all the pieces in one call, with a token between them so that none sees another."""
        text = BETWEEN_PIECES.join(["", *pieces, ""])
        masked, places = stand_in(text, self._rules)
        starts = token_starts(self._moses.tokenize(masked, return_str=True, escape=False), places)
        piece_starts = offsets_of([len(piece) + len(BETWEEN_PIECES) for piece in pieces])
        separators = np.searchsorted(starts, piece_starts)
        counts = np.diff(separators) - 1
        tokens = ranges(separators[:-1] + 1, counts)
        spans = zip(starts[tokens].tolist(), starts[tokens + 1].tolist(), strict=True)
        written = [text[start:end].rstrip() for start, end in spans]
        forms = {token: normalize(token) for token in set(written)}
        return Parts(
            offsets_of(counts)[:-1],
            counts,
            starts[tokens] - np.repeat(piece_starts[:-1] + len(BETWEEN_PIECES), counts),
            pa.array([forms[token] for token in written], TEXT),
        )

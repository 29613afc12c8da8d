"""Cuts a short text as `moses` does, without the half second that loading sacremoses takes."""

import re
from collections.abc import Callable
from itertools import pairwise

from xgrasp.languages.generic.masking import Rule, stand_in, token_starts
from xgrasp.languages.generic.normalizing import normalize

# Moses makes a token of any character but those of Latin, Greek and other alphabets, and . -
_NUMBER_SIGNS = "²³¹¼-¾⁰⁴-⁹₀-₉⅐-⅟①-⒛❶-➓"
_IN_WORD = rf"[^\W_{_NUMBER_SIGNS}\u2e80-\ud7ff\uf900-\ufaff]|-|\.(?!\.)|(?<=\d),(?=\d)"


def cut_lightly(
    text: str,
    rules: tuple[Rule, ...],
    keeps_stop: Callable[[str, str], bool],
    letter: str | None = None,
) -> dict[int, str]:
    """Return a text's forms, by where each starts.

    `keeps_stop` is asked about a word and the token after it. `letter` is a pattern for more
    characters that make up words.
    """
    masked, places = stand_in(text, rules)
    in_word = f"{_IN_WORD}|{letter}" if letter else _IN_WORD
    tokens = re.findall(rf"\.{{2,}}|(?:{in_word})++|[^ ]", masked)
    spaced = " ".join(
        f"{token[:-1]} ."
        if token.endswith(".") and token.strip(".") and not keeps_stop(token[:-1], following)
        else token
        for token, following in pairwise([*tokens, ""])
    )
    starts = token_starts(spaced, places).tolist()
    return {start: normalize(text[start:end]) for start, end in pairwise([*starts, len(text)])}

"""Cuts a typed English phrase as the corpus was cut, without loading sacremoses."""

import re
from itertools import pairwise

from xgrasp.languages.english.abbreviations import ABBREVIATIONS, BEFORE_NUMBERS
from xgrasp.languages.generic import query
from xgrasp.languages.generic.masking import ENGLISH, stand_in, token_starts
from xgrasp.languages.generic.normalizing import normalize

# Moses makes a token of any character but those of Latin, Greek and other alphabets, and . -
_TOKEN = re.compile(r"\.{2,}|(?:[^\W_\u2e80-\ud7ff\uf900-\ufaff]|-|\.(?!\.)|(?<=\d),(?=\d))++|[^ ]")


def split_query(text: str) -> list[str]:
    """Return a phrase's tokens, spelled as the corpus's forms are, with their case kept.

    >>> split_query("don’t tell Mr. O'Brien.")
    ['do', "n't", 'tell', 'Mr.', "O'Brien", '.']
    """
    masked, places = stand_in(text, ENGLISH)
    spaced = " ".join(
        f"{token[:-1]} ." if _has_final_stop(token, following) else token
        for token, following in pairwise([*_TOKEN.findall(masked), ""])
    )
    starts = token_starts(spaced, places).tolist()
    return [normalize(text[start:end]) for start, end in pairwise([*starts, len(text)])]


def _has_final_stop(token: str, following: str) -> bool:
    word = token[:-1]
    if not token.endswith(".") or not word.strip("."):
        return False
    return not (
        word in ABBREVIATIONS
        or (len(word) == 1 and "A" <= word <= "Z")
        or ("." in word and any(map(str.isalpha, word)))
        or (word in BEFORE_NUMBERS and following[:1].isdigit())
    )


class Query(query.Query):
    """Cuts an English query."""

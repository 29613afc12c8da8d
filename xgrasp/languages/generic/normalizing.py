"""One spelling for the many ways in which a token is typed."""

import re
import unicodedata
from functools import lru_cache

UNUSUAL = re.compile(r"[^ -_a-~]")
_VARIANTS = {
    **dict.fromkeys("‘’‚‛ʼ´`", "'"),
    **dict.fromkeys("“”„‟", '"'),
    **dict.fromkeys("‐‑", "-"),
    "…": "...",
}
# NFC takes quadratic time to order a long run of accents.
_LONGEST_WORD = 500
_LIGATURES = "ﬀﬁﬂﬃﬄﬅﬆ"


def normalize(token: str) -> str:
    """Return a token in NFC, with plain quotes and letters, and nothing invisible."""
    if token.isascii() and token.isalnum():
        return token
    simple = UNUSUAL.sub(lambda found: simplified(found[0]), token)
    simple = simple.replace(" ", "")
    return unicodedata.normalize("NFC", simple) if len(simple) <= _LONGEST_WORD else simple


@lru_cache(maxsize=4096)
def simplified(character: str) -> str:
    """Return what a character stands for: a space, nothing, or its ordinary spelling."""
    if character.isspace():
        return " "
    if unicodedata.category(character) in ("Cc", "Cf"):
        return ""
    if "！" <= character <= "～" or character in _LIGATURES:
        character = unicodedata.normalize("NFKC", character)
    character = unicodedata.normalize("NFC", character)
    return _VARIANTS.get(character, character)

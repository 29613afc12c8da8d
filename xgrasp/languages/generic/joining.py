"""Writes tokens as running text."""

import re

_ATTACHED = re.compile(r"(?<![…~]) (?=n't\b|'(?:s|re|ve|ll|d|m)\b|[,;:.!?](?: |$))")


def closed_up(spaced: str) -> str:
    """Join clitics and punctuation to the tokens before them: "ca n't ," becomes "can't,"."""
    return _ATTACHED.sub("", spaced)

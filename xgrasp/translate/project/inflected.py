"""Takes the words that only translate a verb's ending out of what a query is linked to."""

from dataclasses import replace

import numpy as np

from xgrasp.translate.direction import Direction
from xgrasp.translate.find.inflected import is_action, is_inflected
from xgrasp.translate.find.occurrences import Occurrences
from xgrasp.translate.project.windows import Windows
from xgrasp.translate.roles import AUXILIARY, JOINER, POSSESSIVE, PREPOSITION, VERB, is_content


def without_endings(direction: Direction, found: Occurrences, windows: Windows) -> Windows:
    """The "I will" of "I will succeed" is linked to "tendré", but is no part of "tener éxito"."""
    is_needed = is_inflected(direction.source) and direction.target.language.is_analysed
    if not (is_needed and is_action(direction, found)):
        return windows
    roles = windows.roles
    is_ending = (roles == AUXILIARY) | (roles == JOINER) | (roles == POSSESSIVE)
    is_ending[:, :-1] |= (roles[:, :-1] == PREPOSITION) & (roles[:, 1:] == VERB)
    # They are all that translates a verb such as "poder".
    is_ending &= (windows.core & is_content(roles)).any(axis=1, keepdims=True)
    return replace(
        windows,
        core=windows.core & ~is_ending,
        own=np.where(is_ending, 0, windows.own),
        opens=windows.opens & ~is_ending,
    )

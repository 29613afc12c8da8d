"""Telling which language a paragraph is in, where a document has more than one."""

import re

from xgrasp.languages import Language
from xgrasp.languages.scripts import LATIN, LETTER

_LATIN_WORD = re.compile(f"(?:{LATIN.pattern})+")
_LATIN_WEIGHT = 0.45
"""What a Latin word counts for beside another script's letter. Any text has Latin terms."""
_SAMPLED_CHARACTERS = 1000
_WORDS_TO_MISS_COMMON_ONES = 5
_WINDOW, _LEAST_TURNS = 20, 4


def is_foreign(text: str, language: Language) -> bool:
    """Say whether a text is in another script than the language's."""
    text = text[:_SAMPLED_CHARACTERS]
    letter = language.recognition.letter
    if letter is not LATIN:
        return LETTER.search(text) is not None and letter.search(text) is None
    return _outweighs_latin(text)


def differ_in_script(first: str, second: str) -> bool:
    """Say whether one of two texts is in Latin letters, and the other is not."""
    texts = first[-_SAMPLED_CHARACTERS:], second[:_SAMPLED_CHARACTERS]
    return _outweighs_latin(texts[0]) != _outweighs_latin(texts[1]) and all(
        map(LETTER.search, texts)
    )


def sides_of(texts: list[str], sides: tuple[Language, Language]) -> list[int | None]:
    """Return the `side_of` each paragraph. Within one script, strict turns tell more than words."""
    found = [side_of(text, sides) for text in texts]
    first, second = (language.recognition for language in sides)
    if first.letter is not second.letter:
        return found
    known, sure = int(second.knows_words), list(found)
    for place, text in enumerate(texts):
        start = max(0, min(place - _WINDOW // 2, len(texts) - _WINDOW))
        window = range(start, min(len(texts), start + _WINDOW))
        steps = [(other - place) % 2 for other in window if sure[other] == known]
        if len(steps) >= _LEAST_TURNS and len(set(steps)) == 1 and LETTER.search(text):
            found[place] = known ^ steps[0]
    return found


def side_of(text: str, sides: tuple[Language, Language]) -> int | None:
    """Return 0 or 1 for the language that a text is in, or None if the text does not show it."""
    text = text[:_SAMPLED_CHARACTERS]
    first, second = (language.recognition for language in sides)
    if first.letter is not second.letter:
        weights = [_weight(text, language) for language in sides]
        if weights[0] == weights[1]:
            # One script may include the other, as that of Japanese does.
            return (
                int(len(second.letter.pattern) < len(first.letter.pattern)) if weights[0] else None
            )
        return int(weights[1] > weights[0])
    known = int(second.knows_words)
    if first.knows_words == second.knows_words:
        return None
    if sides[known].recognition.has_common_words([text]):
        return known
    return 1 - known if len(text.split()) >= _WORDS_TO_MISS_COMMON_ONES else None


def _outweighs_latin(text: str) -> bool:
    if text.isascii():
        return False
    rest, words = _LATIN_WORD.subn("", text)
    return len(LETTER.findall(rest)) > words * _LATIN_WEIGHT


def _weight(text: str, language: Language) -> float:
    letter = language.recognition.letter
    return (
        len(_LATIN_WORD.findall(text)) * _LATIN_WEIGHT
        if letter is LATIN
        else len(letter.findall(text))
    )

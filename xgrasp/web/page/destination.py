"""Takes what is typed into the main box to the view that answers it."""

import re
from typing import Any

from xgrasp.api.memory import MAX_SENTENCE_CHARACTERS
from xgrasp.api.model import Model
from xgrasp.grasp.concordance import has_syntax
from xgrasp.languages import Language, get_language
from xgrasp.store.snapshot import DEFAULT_LANGUAGE

_CLOSE_MATCH = 0.7
_LETTERS_PER_WORD = 6
_FEWEST_IN_SENTENCE, _MOST_IN_PHRASE = 3, 9
_SENTENCE_END = re.compile(r"[.!?。！？][\"'”’」)）]*$")
_WORD = r"[^\W\d_]+(?:[-'’][^\W\d_]+)*"
_PAIR = re.compile(rf"({_WORD}(?: {_WORD})??)\s+(?:vs\.?|versus)\s+({_WORD}(?: {_WORD})?)", re.I)
_LIST = re.compile(rf"{_WORD}(?:\s*[:：,、]\s*{_WORD})(?:\s*[,，、]\s*{_WORD})*")


def destination(model: Model, typed: str) -> tuple[str, dict[str, Any]]:
    """Return a view and its options. A word or phrase stays with "lookup"."""
    query = typed.strip()
    language = get_language(model.language_of(query))
    is_long = _word_count(language, query) > _MOST_IN_PHRASE
    is_ended = _word_count(language, query) >= _FEWEST_IN_SENTENCE and _SENTENCE_END.search(query)
    if is_long or (is_ended and query[0].isupper() and query[1].islower()):
        return _for_prose(model, language, query)
    # Alone, "CD" is a word and not a tag. Between characters, `*` is the gap of a phrase.
    plain = query if language.is_spaced else query.replace("*", "").replace("＊", "")
    if not query.isalpha() and has_syntax(language, plain):
        return "search", {"q": query, "typed": query}
    if is_ended:
        return _for_prose(model, language, query)
    pair = _PAIR.fullmatch(query)
    words = list(pair.groups()) if pair else re.findall(_WORD, query) * bool(_LIST.fullmatch(query))
    if len(words) == 2:
        return "compare", {"q": words[0], "second": words[1], "typed": query}
    if words:
        return "synonym", {"q": words[0], "choices": ", ".join(words[1:]), "typed": query}
    return "lookup", {"q": typed}


def _word_count(language: Language, text: str) -> float:
    return len(text.split()) if language.is_spaced else language.size_of(text) / _LETTERS_PER_WORD


def _for_prose(model: Model, language: Language, text: str) -> tuple[str, dict[str, Any]]:
    """English is checked, unless the parallel text has nearly the same sentence."""
    can_match = bool(model.info().pairs) and len(text) <= MAX_SENTENCE_CHARACTERS
    if language.code != DEFAULT_LANGUAGE:
        return ("match", {"q": text}) if model.info().pairs else ("lookup", {"q": text})
    if can_match and model.match(text, top=1, min_similarity=_CLOSE_MATCH).matches:
        return "match", {"q": text}
    return "check", {"q": text}

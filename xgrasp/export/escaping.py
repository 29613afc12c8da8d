"""The entities that Moses's tokenizer writes, and its decoder expects."""

import pyarrow as pa
import pyarrow.compute as pc

from xgrasp.settings import TextSettings

_ENTITIES = {
    "&": "&amp;",
    "|": "&#124;",
    "<": "&lt;",
    ">": "&gt;",
    "'": "&apos;",
    '"': "&quot;",
    "[": "&#91;",
    "]": "&#93;",
}


def escaped(tokens: pa.Array, settings: TextSettings) -> pa.Array:
    """Return tokens as Moses's files have them. Pretokenized text may be escaped already."""
    if settings.tokens == "verbatim":
        return tokens
    if settings.tokens == "pretokenized":
        for character, entity in reversed(_ENTITIES.items()):
            tokens = pc.replace_substring(tokens, entity, character)
    for character, entity in _ENTITIES.items():
        tokens = pc.replace_substring(tokens, character, entity)
    return tokens

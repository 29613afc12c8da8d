"""The entities that Moses's tokenizer writes, and its decoder expects."""

import pyarrow as pa
import pyarrow.compute as pc

from xgrasp.languages.escapes import MOSES_ENTITIES
from xgrasp.settings import TextSettings


def escaped(tokens: pa.Array, settings: TextSettings) -> pa.Array:
    """Return tokens as Moses's files have them. Pretokenized text may be escaped already."""
    if settings.tokens == "verbatim":
        return tokens
    if settings.tokens == "pretokenized":
        for character, entity in reversed(MOSES_ENTITIES.items()):
            tokens = pc.replace_substring(tokens, entity, character)
    for character, entity in MOSES_ENTITIES.items():
        tokens = pc.replace_substring(tokens, character, entity)
    return tokens

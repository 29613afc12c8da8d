"""Cuts English into tokens."""

import string

from sacremoses import MosesTokenizer

from xgrasp.languages.english.abbreviations import ABBREVIATIONS
from xgrasp.languages.english.masking import RULES
from xgrasp.languages.generic.moses import MosesCutter


class EnglishCutter(MosesCutter):
    """Cuts clitics as the Penn Treebank does, and has its own abbreviations."""

    _rules = RULES
    _fused = ("cannot", "Cannot")

    def _tokenizer(self, code: str) -> MosesTokenizer:
        moses = super()._tokenizer(code)
        moses.NONBREAKING_PREFIXES = ABBREVIATIONS.any.union(string.ascii_uppercase)
        moses.NUMERIC_ONLY_PREFIXES = ABBREVIATIONS.before_numbers
        # Otherwise "left. then" would have the word "left.".
        moses.islower = lambda text: False
        return moses

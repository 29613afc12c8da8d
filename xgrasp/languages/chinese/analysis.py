"""Cuts and annotates Chinese."""

from dataclasses import replace
from functools import cached_property

from xgrasp.languages.chinese.folding import fold
from xgrasp.languages.generic import analysis
from xgrasp.languages.tokens import Tokens
from xgrasp.settings import TextSettings


class Analysis(analysis.Analysis):
    """Cuts as jieba does, and takes a form's folded characters for its lemma."""

    def annotate(self, tokens: Tokens, settings: TextSettings) -> Tokens:
        """Give each form its lemma."""
        return self.complete(tokens)

    def complete(self, tokens: Tokens) -> Tokens:
        """Fold the lemmas that were given, and the forms that have none."""
        tokens = super().complete(tokens)
        return replace(tokens, lemmas=[fold(lemma) for lemma in tokens.lemmas])

    @cached_property
    def _cutter(self) -> analysis.Cutter:
        from xgrasp.languages.chinese.cutting import cut_chinese

        return cut_chinese

"""Cuts and annotates English."""

from functools import cache, cached_property

from xgrasp.languages.english.annotating import annotator, complete
from xgrasp.languages.generic import analysis
from xgrasp.languages.tokens import Tokens
from xgrasp.settings import TextSettings

_annotator = cache(annotator)


class Analysis(analysis.Analysis):
    """Tags with the built-in tagger or with spaCy, then lemmatizes and chunks."""

    def annotate(self, tokens: Tokens, settings: TextSettings) -> Tokens:
        """Give tokens that have only been cut their tags, lemmas and chunks."""
        return _annotator(settings.annotator)(tokens)

    def complete(self, tokens: Tokens) -> Tokens:
        """Fill in what others' annotation lacks. The words may be numbered anew."""
        return complete(tokens)

    @cached_property
    def _cutter(self) -> analysis.Cutter:
        from xgrasp.languages.english.cutting import EnglishCutter

        return EnglishCutter(self.language.code)

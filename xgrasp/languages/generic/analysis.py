"""Cuts and annotates a language's text. Only builds come here, as it imports much."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

from xgrasp.languages.generic.cutting import split_on_spaces
from xgrasp.languages.parts import Part
from xgrasp.languages.tokens import Tokens
from xgrasp.settings import TextSettings

Cutter = Callable[[Sequence[str]], Tokens]


class Analysis(Part):
    """Cuts as Moses does, and takes each form for its own lemma."""

    def cut(self, texts: Sequence[str], raw: bool = True) -> Tokens:
        """Return a row of tokens for each text. Text that is not `raw` is cut only at spaces."""
        return self._cutter(texts) if raw else split_on_spaces(texts)

    def analyze(self, texts: Sequence[str], settings: TextSettings) -> Tokens:
        """Return a row of annotated tokens for each text, empty if it has none."""
        return self.annotate(self.cut(texts, settings.tokens == "raw"), settings)

    def annotate(self, tokens: Tokens, settings: TextSettings) -> Tokens:
        """Give tokens that have only been cut their tags, lemmas and chunks."""
        return tokens

    def complete(self, tokens: Tokens) -> Tokens:
        """Fill in what others' annotation lacks: tags that are 0, lemmas that are "", chunks."""
        lemmas = [lemma or form for lemma, form in zip(tokens.lemmas, tokens.forms, strict=True)]
        return replace(tokens, lemmas=lemmas)

    def readings(self, lemmas: Sequence[str]) -> Sequence[str]:
        """Return lemmas in a script that shows how they sound."""
        return lemmas

    @cached_property
    def _cutter(self) -> Cutter:
        from xgrasp.languages.generic.moses import MosesCutter

        return MosesCutter(self.language.code)

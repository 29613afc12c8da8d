"""Translations of a word or phrase, from the bitext."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from xgrasp.api.base import ModelBase
from xgrasp.results import MAX_EXAMPLES, check_range, checked_query
from xgrasp.store.origins import Where

if TYPE_CHECKING:
    from xgrasp.evaluate.translation import TranslationScores
    from xgrasp.translate.results import Completions, Translations
    from xgrasp.translate.translator import Translator

MAX_TRANSLATIONS = 1000


class TranslationQueries(ModelBase):
    """Queries of the bitext, in either of its languages."""

    def translate_query(
        self,
        query: str,
        *,
        top: int | None = None,
        proximity: int | None = None,
        context: str | None = None,
        examples: int = 2,
        patterns: bool = True,
        language: str | None = None,
        where: Where | None = None,
        min_confidence: float | None = None,
        script: str | None = None,
    ) -> "Translations":
        """Return a query's `top` translations, with `examples` sentence pairs for each.

        `context` is the English sentence that the translation is wanted for. `language` is the
        query's, and is otherwise worked out. The first three translations get `patterns`.
        `where` chooses the pairs in which the query is looked for. `min_confidence` lists every
        translation that is so likely to be right, and so gives longer lists than the default.
        `script`, such as "zh-TW" or "Hans", is the one that Chinese translations are written in.
        """
        from xgrasp.translate.lookup import DEFAULT_TOP
        from xgrasp.translate.translator import Request

        check_range("top", top, 1, MAX_TRANSLATIONS)
        check_range("min_confidence", min_confidence, 0, 1)
        check_range("examples", examples, 0, MAX_EXAMPLES)
        settings = self._with("patterns", proximity=proximity)
        query, context = checked_query(query), checked_query(context) if context else None
        options = top or DEFAULT_TOP, examples, patterns, context, language, where, min_confidence
        request = Request(query, settings, *options, script or "")
        return self._translator.translate(request)

    def complete(
        self, prefix: str, *, top: int = 8, language: str | None = None, script: str | None = None
    ) -> "Completions":
        """Return the bitext's commonest words and phrases that begin with `prefix`.

        They are in the script of `prefix`, or in `script` if that does not show which it is.
        """
        from xgrasp.translate.find.completion import complete
        from xgrasp.translate.results import Completions

        check_range("top", top, 1, MAX_TRANSLATIONS)
        checked_query(prefix)
        directions = self._translator.directions(prefix, language)
        found = [complete(direction, prefix, top, script or "") for direction in directions]
        return Completions(prefix, max(found, key=lambda each: each[0].count if each else 0))

    def evaluate_translations(self, gold: str | Path) -> "TranslationScores":
        """Measure how often the queries of a file get one of their acceptable translations."""
        from xgrasp.evaluate.translation import evaluate, read_questions

        return evaluate(
            read_questions(Path(gold)),
            lambda query: self.translate_query(query, examples=0, patterns=False),
            self.settings.as_dict(),
        )

    @cached_property
    def _translator(self) -> "Translator":
        from xgrasp.translate.translator import Translator

        return Translator(self._snapshot)

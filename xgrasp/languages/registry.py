"""Chooses how the sentences of a language are cut and annotated."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache

from xgrasp.errors import UsageError
from xgrasp.languages.codes import language_code
from xgrasp.languages.tokens import Analyzer, Tokens
from xgrasp.settings import TextSettings

Cutter = Callable[[Sequence[str]], Tokens]

_CHINESE = ("zh", "yue")


@dataclass(frozen=True)
class _Pipeline:
    cut: Cutter
    annotate: Callable[[Tokens], Tokens] | None = None

    def analyze(self, texts: Sequence[str]) -> Tokens:
        tokens = self.cut(texts)
        return self.annotate(tokens) if self.annotate else tokens


@cache
def analyzer(language: str, settings: TextSettings) -> Analyzer:
    """Return a language's analyzer, importing only what it needs."""
    language, raw = language_code(language), settings.tokens == "raw"
    cut = cutter(language, raw)
    if language == "en":
        from xgrasp.languages.english.annotating import annotator

        return _Pipeline(cut, annotator(settings.annotator))
    return _Pipeline(cut, _with_folded_lemmas if language in _CHINESE and not raw else None)


@cache
def cutter(language: str, raw: bool = True) -> Cutter:
    """Return the function that cuts a language's sentences, without tagging them."""
    language = language_code(language)
    if not raw:
        from xgrasp.languages.generic.cutting import split_on_spaces

        return split_on_spaces
    if language in _CHINESE:
        from xgrasp.languages.chinese.cutting import cut_chinese

        return cut_chinese
    from xgrasp.languages.generic.moses import LANGUAGES, MosesCutter

    if language not in LANGUAGES:
        raise UsageError(
            f"there is no tokenizer for the language `{language}`; put spaces between its tokens "
            f"and use --pretokenized, or choose from {', '.join(sorted(LANGUAGES))}"
        )
    return MosesCutter(language)


def _with_folded_lemmas(tokens: Tokens) -> Tokens:
    from xgrasp.languages.chinese.folding import fold

    return replace(tokens, lemmas=[fold(form) for form in tokens.forms])

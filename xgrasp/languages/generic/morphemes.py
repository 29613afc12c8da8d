"""Cuts and lemmatizes text with an analyser that is an extra, as Japanese and Korean need."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from importlib.util import find_spec
from itertools import accumulate
from typing import ClassVar, NamedTuple

import numpy as np

from alignment.arrays.ragged import Ragged, offsets_of
from xgrasp.errors import UsageError
from xgrasp.languages.generic import analysis
from xgrasp.languages.generic.normalizing import UNUSUAL, normalize, simplified
from xgrasp.languages.tokens import Tokens
from xgrasp.settings import TextSettings

Word = tuple[str, str]
"""A form and its lemma."""


class Morpheme(NamedTuple):
    """A stretch of a text. Its lemma is "" if that is the form itself."""

    start: int
    stop: int
    lemma: str
    inflects: bool = False


class MorphemeAnalysis(analysis.Analysis):
    """Pretokenized text needs no analyser, but has lemmas only with it."""

    modules: ClassVar[tuple[str, ...]]
    """What the language's extra installs."""

    def morphemes(self, text: str) -> Iterable[Morpheme]:
        """Analyse a text that has no invisible characters, and only plain spaces."""
        raise NotImplementedError

    def annotate(self, tokens: Tokens, settings: TextSettings) -> Tokens:
        """Give lemmas to tokens that others have cut. Ours have had theirs since they were cut."""
        if settings.tokens == "raw" or not self._is_installed:
            return tokens
        rows = [
            [tokens.forms[word] for word in tokens.sentences[row].tolist()]
            for row in range(len(tokens.texts))
        ]
        words = [word for row in rows for word in self._lemmatized(row)]
        return _with_words(tokens, words)

    @cached_property
    def _is_installed(self) -> bool:
        return all(map(find_spec, self.modules))

    @cached_property
    def _cutter(self) -> analysis.Cutter:
        if not self._is_installed:
            raise UsageError(
                "no-language-extra",
                "raw text in the language `{language}` needs an extra; "
                'in xgrasp\'s clone, run `uv tool install ".[{language}]"` or '
                '`pip install ".[{language}]"`, as you installed it, or use --pretokenized',
                language=self.language.code,
            )
        return self._cut

    def _cut(self, texts: Sequence[str]) -> Tokens:
        words: list[Word] = []
        starts, ends = [], [0]
        for text in texts:
            plain = _plain(text)
            for start, stop, lemma, _ in self.morphemes(plain):
                if form := normalize(plain[start:stop]):
                    words.append((form, normalize(lemma) or form))
                    starts.append(start)
            ends.append(len(words))
        sentences = Ragged(np.zeros(len(words), np.int32), offsets_of(np.diff(ends)))
        return _with_words(Tokens.untagged(texts, sentences, np.array(starts, np.int64), []), words)

    def _lemmatized(self, forms: list[str]) -> Iterable[Word]:
        """A token has the lemma of the morpheme that it is, or of a verb that begins as it does."""
        joint = " " * self.language.is_spaced
        found = {each.start: each for each in self.morphemes(_plain(joint.join(forms)))}
        starts = accumulate((len(form) + len(joint) for form in forms), initial=0)
        for form, start in zip(forms, starts, strict=False):
            own = found.get(start)
            fits = own and (own.inflects or own.stop == start + len(form))
            yield form, (own and fits and own.lemma) or form


def _plain(text: str) -> str:
    """Blank what is invisible or a lone surrogate, keeping every offset."""
    if text.isprintable():
        return text
    encodable = text.encode(errors="replace").decode()
    return UNUSUAL.sub(lambda found: found[0] if simplified(found[0]).strip() else " ", encodable)


def _with_words(tokens: Tokens, words: list[Word]) -> Tokens:
    """Return tokens that are some words, one for each."""
    numbers: dict[Word, int] = {}
    values = np.array([numbers.setdefault(word, len(numbers)) for word in words], np.int32)
    return replace(
        tokens,
        sentences=Ragged(values, tokens.sentences.offsets),
        forms=[form for form, _ in numbers],
        lemmas=[lemma for _, lemma in numbers],
        tags=np.zeros(len(numbers), np.uint8),
    )

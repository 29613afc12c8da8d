"""Cuts and annotates Chinese."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from alignment.arrays.ragged import Ragged
from xgrasp.languages.chinese.folding import fold
from xgrasp.languages.chinese.tagger import builtin_tagger, tag
from xgrasp.languages.generic import analysis
from xgrasp.languages.tokens import Tokens, number_words
from xgrasp.settings import TextSettings


class Analysis(analysis.Analysis):
    """Cuts as jieba does, takes a form's folded characters for its lemma, tags and parses."""

    def annotate(self, tokens: Tokens, settings: TextSettings) -> Tokens:
        """Give tokens that have only been cut their lemmas, tags and arcs."""
        return self.complete(tokens)

    def complete(self, tokens: Tokens) -> Tokens:
        """Fold the lemmas, and fill in the tags and arcs that are lacking. Words are renumbered."""
        lemmas = list(map(fold, super().complete(tokens).lemmas))
        if not self.language.is_analysed:
            return replace(tokens, lemmas=lemmas)
        sentences = tokens.sentences
        tags = tokens.tags[sentences.values]
        if not tags.all():
            tags = np.where(tags, tags, tag(lemmas, sentences, builtin_tagger()))
        words, sources, word_tags = number_words(sentences.values, tags)
        rows = sources.tolist()
        tagged = replace(
            tokens,
            sentences=Ragged(words, sentences.offsets),
            forms=[tokens.forms[row] for row in rows],
            lemmas=[lemmas[row] for row in rows],
            tags=word_tags,
        )
        return self.language.grammar.complete(tagged)

    @cached_property
    def _cutter(self) -> analysis.Cutter:
        from xgrasp.languages.chinese.cutting import cut_chinese

        return cut_chinese

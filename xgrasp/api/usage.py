"""How words are used: patterns, collocations, search, concordances and comparisons."""

from functools import partial
from typing import TYPE_CHECKING

from xgrasp.api.base import ModelBase
from xgrasp.results import MAX_EXAMPLES, check_range, checked_query
from xgrasp.store.origins import Where
from xgrasp.store.snapshot import Corpus

if TYPE_CHECKING:
    from xgrasp.grasp.results import Collocations, Comparison, Patterns, Search
    from xgrasp.grasp.search.syntax import Readings

MAX_TOP = 100_000
MAX_LINES = 1000
SIMILAR_WORDS = 10
"""How many other words `~word` takes."""


class UsageQueries(ModelBase):
    """Queries of the text in one language, which the query's script tells unless `lang` does.

    They read its general corpus if there is one, else its side of the bitext; `corpus` may name
    either, as "general" or "bitext". `where` selects a part, as in "genre=news" or
    {"year": "2000..2010"}. An option left at None has the value in the settings.
    """

    def patterns(
        self,
        query: str,
        *,
        proximity: int | None = None,
        top: int | None = None,
        examples: int | None = None,
        context: int | None = None,
        lexicalize: bool | None = None,
        noun_classes: bool | None = None,
        collocations: bool = True,
        corpus: str | None = None,
        lang: str | None = None,
        where: Where | None = None,
    ) -> "Patterns":
        """Return the patterns of some words, given in any form and order.

        `top` limits the patterns of each distance and side, and `examples` those of a pattern.
        A lone word also gets its `collocations`, each with its patterns, which takes longest.
        """
        from xgrasp.grasp.patterns.hierarchy import find_patterns
        from xgrasp.grasp.results import FULL

        check_range("top", top, 1, MAX_TOP)
        check_range("examples", examples, 0, MAX_EXAMPLES)
        depth = FULL if examples is None else FULL._replace(examples=examples)
        depth = depth if top is None else depth.listing(top)
        depth = depth if collocations else depth._replace(collocations=0)
        settings = self._with(
            "patterns",
            proximity=proximity,
            context=context,
            lexicalize=lexicalize,
            noun_classes=noun_classes,
        )
        text = self._corpus(corpus, lang, where, query).require_tags()
        return find_patterns([text], checked_query(query), settings, depth)

    def collocations(
        self,
        word: str,
        *,
        pos: str | None = None,
        relation: str | None = None,
        top: int | None = None,
        order: str | None = None,
        min_count: int | None = None,
        corpus: str | None = None,
        lang: str | None = None,
        where: Where | None = None,
    ) -> "Collocations":
        """Return a word's best collocations in one relation, or a sketch with `top` from each."""
        from xgrasp.grasp.collocations.sketch import find_collocations

        check_range("top", top, 1, MAX_TOP)
        settings = self._with("collocations", order=order, min_count=min_count).collocations
        text = self._corpus(corpus, lang, where, word).require_tags()
        return find_collocations(text, checked_query(word), settings, pos, relation, top)

    def compare(
        self,
        first: str,
        second: str,
        *,
        pos: str | None = None,
        relation: str | None = None,
        top: int | None = None,
        corpus: str | None = None,
        lang: str | None = None,
        where: Where | None = None,
    ) -> "Comparison":
        """Return the collocates that prefer one word, the other or neither, `top` a relation."""
        from xgrasp.grasp.collocations.compare import compare_words

        check_range("top", top, 1, MAX_TOP)
        words, settings = (checked_query(first), checked_query(second)), self.settings.collocations
        text = self._corpus(corpus, lang, where, f"{first} {second}").require_tags()
        return compare_words(text, words, settings, pos, relation, top)

    def search(
        self,
        pattern: str,
        *,
        top: int = 20,
        lines: int = 5,
        by: str | None = None,
        proximity: int | None = None,
        corpus: str | None = None,
        lang: str | None = None,
        where: Where | None = None,
    ) -> "Search":
        """Return the phrases that fit a pattern such as `play a adj. role`, and some sentences.

        `by` names a field, such as "genre", for each of whose values the hits are counted too.
        """
        from xgrasp.grasp.search.phrases import search_phrases

        check_range("top", top, 1, MAX_TOP)
        check_range("lines", lines, 0, MAX_LINES)
        text, pattern = self._corpus(corpus, lang, where, pattern), checked_query(pattern)
        readings = self._parse(text, pattern, proximity)
        return search_phrases(text, pattern, readings, top, lines, by and checked_query(by))

    def _parse(self, corpus: Corpus, pattern: str, proximity: int | None) -> "Readings":
        from xgrasp.grasp.search.syntax import parse

        similar = partial(self._similar_words, corpus.tokens.language.code)
        return parse(corpus.tokens, pattern, self._proximity(proximity), similar)

    def _proximity(self, given: int | None) -> int:
        return self._with("patterns", proximity=given).patterns.proximity

    def _similar_words(self, language: str, word: str) -> list[str]:
        from xgrasp.thesaurus.similarity import Thesaurus

        thesaurus = Thesaurus(self._snapshot, language)
        return [each.word for each in thesaurus.similar(word, top=SIMILAR_WORDS)]

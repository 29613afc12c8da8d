"""How English words are used: patterns, collocations, search, concordances and comparisons."""

from typing import TYPE_CHECKING

from xgrasp.api.base import ModelBase
from xgrasp.errors import ModelError
from xgrasp.results import MAX_EXAMPLES, check_choice, check_range, checked_query
from xgrasp.store.snapshot import Corpus

if TYPE_CHECKING:
    from xgrasp.grasp.results import Collocations, Comparison, Concordance, Patterns, Search
    from xgrasp.grasp.search_syntax import Item

MAX_TOP = 100_000
MAX_LINES = 1000
MAX_PAGE = 10**9
SIMILAR_WORDS = 10
"""How many other words `~word` takes."""


class UsageQueries(ModelBase):
    """Queries of the English text.

    They read the general corpus if there is one, else the bitext's English side; `corpus` may name
    either, as "general" or "bitext". An option left at None has the value in the settings.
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
        corpus: str | None = None,
    ) -> "Patterns":
        """Return the patterns of some words, given in any form and order.

        `top` limits the patterns of each distance and side, and `examples` those of a pattern.
        """
        from xgrasp.grasp.patterns import find_patterns
        from xgrasp.grasp.results import FULL

        check_range("top", top, 1, MAX_TOP)
        check_range("examples", examples, 0, MAX_EXAMPLES)
        depth = FULL if examples is None else FULL._replace(examples=examples)
        depth = depth if top is None else depth.listing(top)
        settings = self._with(
            "patterns",
            proximity=proximity,
            context=context,
            lexicalize=lexicalize,
            noun_classes=noun_classes,
        )
        return find_patterns([self._english(corpus)], checked_query(query), settings, depth)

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
    ) -> "Collocations":
        """Return a word's best collocations in one relation, or a sketch with `top` from each."""
        from xgrasp.grasp.collocations import find_collocations

        check_range("top", top, 1, MAX_TOP)
        settings = self._with("collocations", order=order, min_count=min_count).collocations
        english = self._english(corpus)
        return find_collocations(english, checked_query(word), settings, pos, relation, top)

    def compare(
        self,
        first: str,
        second: str,
        *,
        pos: str | None = None,
        relation: str | None = None,
        top: int | None = None,
        corpus: str | None = None,
    ) -> "Comparison":
        """Return the collocates that prefer one word, the other or neither, `top` a relation."""
        from xgrasp.grasp.compare import compare_words

        check_range("top", top, 1, MAX_TOP)
        words, settings = (checked_query(first), checked_query(second)), self.settings.collocations
        return compare_words(self._english(corpus), words, settings, pos, relation, top)

    def search(
        self,
        pattern: str,
        *,
        top: int = 20,
        lines: int = 5,
        proximity: int | None = None,
        corpus: str | None = None,
    ) -> "Search":
        """Return the phrases that fit a pattern such as `play a adj. role`, and some sentences."""
        from xgrasp.grasp.search import search_phrases

        check_range("top", top, 1, MAX_TOP)
        check_range("lines", lines, 0, MAX_LINES)
        english, pattern = self._english(corpus), checked_query(pattern)
        return search_phrases(
            english, pattern, self._parse(english, pattern, proximity), top, lines
        )

    def concordance(
        self,
        query: str,
        *,
        pattern: bool = False,
        instance: str | None = None,
        sort: str = "corpus",
        page: int = 1,
        page_size: int = 20,
        proximity: int | None = None,
        corpus: str | None = None,
    ) -> "Concordance":
        """Return a page of hits, in "corpus" order, by the "left" or "right" words, or "learner".

        The query is words as for `patterns`, or with `pattern` as for `search`. With `instance`,
        it is a pattern from `patterns`, and only the hits of that instance of it are listed.
        """
        from xgrasp.grasp.concordance import SORTS, concordance_page, narrowed
        from xgrasp.grasp.patterns import match_words
        from xgrasp.grasp.search import extents, place, stretches_of
        from xgrasp.index.words import headwords, query_words

        check_range("page", page, 1, MAX_PAGE)
        check_range("page_size", page_size, 1, MAX_LINES)
        check_choice("sort", sort, SORTS)
        english, query = self._english(corpus), checked_query(query)
        store = english.tokens
        if pattern or instance is not None:
            items = self._parse(english, query, proximity)
            if instance is not None:
                items = narrowed(store, items, checked_query(instance))
            hits = extents(stretches_of(english, items, place(store, items)))
        else:
            reach = self._proximity(proximity)
            lemmas = headwords(store, query_words(store, query), reach)
            hits = extents(match_words(store, lemmas, reach))
        return concordance_page(english, query, hits, sort, page, page_size)

    def _parse(self, corpus: Corpus, pattern: str, proximity: int | None) -> "list[Item]":
        from xgrasp.grasp.search_syntax import parse

        return parse(corpus.tokens, pattern, self._proximity(proximity), self._similar_words)

    def _proximity(self, given: int | None) -> int:
        return self._with("patterns", proximity=given).patterns.proximity

    def _similar_words(self, word: str) -> list[str]:
        from xgrasp.thesaurus.similarity import Thesaurus

        return [each.word for each in Thesaurus(self._snapshot).similar(word, top=SIMILAR_WORDS)]

    def _english(self, label: str | None) -> Corpus:
        default = self._snapshot.require_english()
        check_choice("corpus", label, ("general", "bitext"))
        for corpus in self._snapshot.corpora:
            if corpus.label == (label or default.label):
                return corpus
        raise ModelError(f"the model's only English text is the {default.label} corpus")

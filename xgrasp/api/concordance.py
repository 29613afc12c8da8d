"""Every line that has a phrase, or that is behind a count of another query."""

from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from xgrasp.api.translation import TranslationQueries
from xgrasp.api.usage import MAX_LINES, UsageQueries
from xgrasp.errors import QueryError
from xgrasp.results import check_choice, check_range, checked_query
from xgrasp.store.origins import Where
from xgrasp.store.snapshot import DEFAULT_LANGUAGE, Corpus

if TYPE_CHECKING:
    from alignment.arrays.ragged import Array
    from xgrasp.grasp.concordance import Page
    from xgrasp.grasp.results import Concordance

MAX_PAGE = 10**9
_ALL_LINES = 2**40


class NamedCount(NamedTuple):
    """The keywords of `concordance` that name a count of another query."""

    relation: str | None
    collocate: str | None
    collocate_first: bool
    versus: str | None
    main: str | None
    instance: str | None
    phrase: str | None
    item: str | None
    pos: str | None
    forms: bool
    tags: bool
    every_hit: bool
    clear_classes: bool

    @property
    def is_given(self) -> bool:
        """Whether any count is named."""
        named = self.relation, self.main, self.phrase, self.item, self.every_hit, self.clear_classes
        return any(named)


class ConcordanceQueries(TranslationQueries, UsageQueries):
    """The concordance, in the language that the query's script tells unless `lang` does."""

    def concordance(
        self,
        query: str,
        *,
        lines: int | None = None,
        rendering: str | None = None,
        as_translated: bool = False,
        pattern: bool = False,
        instance: str | None = None,
        sort: str = "corpus",
        page: int = 1,
        page_size: int = 20,
        proximity: int | None = None,
        corpus: str | None = None,
        lang: str | None = None,
        where: Where | None = None,
        relation: str | None = None,
        collocate: str | None = None,
        collocate_first: bool = False,
        versus: str | None = None,
        main: str | None = None,
        phrase: str | None = None,
        item: str | None = None,
        pos: str | None = None,
        forms: bool = False,
        tags: bool = False,
        every_hit: bool = False,
        clear_classes: bool = False,
    ) -> "Concordance":
        """Return a page of hits; from a bitext, each with its translation and its rendering.

        The query is words as for `patterns`. With tags or wildcards, or with `pattern`, it is read
        as by `search`, and `instance` then keeps the hits of one instance of it. `lines` replaces
        `page_size`, and 0 gives all. `rendering` keeps the lines that have one translation.
        `as_translated` lists the very pairs that `translate_query` counts, unless it samples them.
        `sort` is "corpus", "left", "right", "learner" or "rendering". The options from `relation`
        on list the lines behind another query's count; docs/search.md says how.
        """
        from xgrasp.grasp.concordance import BY_RENDERING, SORTS, Page

        check_range("page", page, 1, MAX_PAGE)
        check_range("page_size", page_size, 1, MAX_LINES)
        check_range("lines", lines, 0, MAX_PAGE)
        check_choice("sort", sort, (*SORTS, BY_RENDERING))
        query = checked_query(query)
        if rendering is not None or as_translated or sort == BY_RENDERING:
            if corpus == "general":
                raise QueryError("no-renderings", "only the bitext has renderings")
            self._snapshot.require_bitext()
            corpus = "bitext"
        wanted = Page(sort, page, page_size if lines is None else lines or _ALL_LINES)
        count = NamedCount(
            relation, collocate, collocate_first, versus, main, instance, phrase, item,
            pos, forms, tags, every_hit, clear_classes,
        )  # fmt: skip
        answers = []
        for language in self._languages(query, lang, corpus):
            text = self._corpus(corpus, language, where, query)
            options = wanted, rendering, as_translated, pattern, count, proximity, where
            answers.append(self._lines(text, query, *options))
            if answers[-1].hits:
                return answers[-1]
        return answers[0]

    def _languages(self, query: str, lang: str | None, label: str | None) -> list[str]:
        """Return the languages that a query may be in: those of its script, English first."""
        if lang is not None:
            return [lang]
        texts = (each for each in self._snapshot.all_corpora if label in (None, each.label))
        known = {each.tokens.language.code: each.tokens.language.recognition for each in texts}
        own = [code for code, each in known.items() if each.has_own_script]
        codes = [code for code in own if known[code].has_letters(query)] or [
            code for code in known if code not in own
        ]
        return sorted(codes or known, key=DEFAULT_LANGUAGE.__ne__) or [DEFAULT_LANGUAGE]

    def _lines(
        self,
        text: Corpus,
        query: str,
        page: "Page",
        rendering: str | None,
        as_translated: bool,
        is_pattern: bool,
        count: NamedCount,
        proximity: int | None,
        where: Where | None,
    ) -> "Concordance":
        from xgrasp.grasp.concordance import concordance_page, has_syntax, narrowed, uses_of_words
        from xgrasp.grasp.search.phrases import extents, stretches_of
        from xgrasp.memory.concordance import Hits, find_characters, parallel_page
        from xgrasp.translate.find.occurrences import spread
        from xgrasp.translate.lookup import Lookup

        store, reach, hits = text.tokens, self._proximity(proximity), None
        direction = (
            None if text.general else self._translator.directions("", store.language.code)[0]
        )
        direction = direction.restricted(where) if direction and where else direction
        if as_translated and direction:
            lookup = Lookup(direction, query, reach)
            if lookup.found.scale == 1:
                return parallel_page(text, query, Hits.of_lookup(lookup), lookup, page, rendering)
        instance = count.instance
        is_pattern = is_pattern or instance is not None or has_syntax(store.language, query)
        if count.is_given:
            is_pattern = True
            hits = Hits.of_tokens(spread(*self._behind(text, query, count, proximity)))
        elif is_pattern:
            readings = self._parse(text, query, proximity)
            if instance is not None:
                readings = narrowed(store, readings, checked_query(instance))
            hits = Hits.of_tokens(spread(*extents(stretches_of(text, readings))))
        elif direction and direction.characters and proximity is None:
            hits = find_characters(text, direction.characters, query)
        if hits is None or not (is_pattern or len(hits.tokens)):
            hits = Hits.of_tokens(uses_of_words(store, query, reach))
        if direction is None:
            edges = hits.tokens.min(axis=1), hits.tokens.max(axis=1)
            return concordance_page(text, query, edges, *page)
        # A pattern has no translations of its own, so each line is named by its linked words.
        asked = "" if is_pattern or not len(hits.tokens) else query
        lookup = Lookup(direction, asked, reach)
        return parallel_page(text, query, hits, lookup, page, rendering)

    def _behind(
        self, text: Corpus, query: str, count: NamedCount, proximity: int | None
    ) -> "tuple[Array, Array]":
        """Return the first and the last position of each hit behind another query's count."""
        from xgrasp.grasp import behind
        from xgrasp.grasp.frequencies.shapes import Shape
        from xgrasp.grasp.search.phrases import extents, stretches_of
        from xgrasp.index.phrases import match_phrase

        for value in count:
            checked_query(value if isinstance(value, str) else "")
        reach = self._proximity(proximity)
        if count.relation and count.versus:
            words, collocate = (query, count.versus), count.collocate or ""
            return behind.of_contrast(
                text.require_tags(),
                words,
                count.pos,
                count.relation,
                collocate,
                count.collocate_first,
            )
        if count.relation:
            return behind.of_collocation(text.require_tags(), query.split(), count.relation)
        if count.main:
            return behind.of_main_pattern(text, query, reach, count.main, count.instance)
        if count.phrase:
            found = stretches_of(text, self._parse(text, query, proximity))
            return behind.of_phrase(text, found, count.phrase)
        if count.clear_classes:
            return behind.of_clear_classes(stretches_of(text, self._parse(text, query, proximity)))
        if count.item:
            check_choice("item", count.item, ("frequency", "keyword"))
            shape = Shape.of(len(query.split()), count.pos, count.forms, count.tags)
            return behind.of_item(text, replace(shape, is_trimmed=count.item == "keyword"), query)
        return extents(match_phrase(text.tokens, query, reach)[1])

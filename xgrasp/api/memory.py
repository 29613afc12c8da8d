"""What a translator asks of a memory: every line that has a phrase, and the nearest segments."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from xgrasp.api.translation import TranslationQueries
from xgrasp.api.usage import MAX_LINES, MAX_PAGE, Count, UsageQueries
from xgrasp.errors import QueryError
from xgrasp.languages import Language, get_language
from xgrasp.languages.codes import language_code
from xgrasp.results import check_choice, check_range, checked_query
from xgrasp.store.origins import Where
from xgrasp.store.snapshot import DEFAULT_LANGUAGE, Corpus

if TYPE_CHECKING:
    from xgrasp.grasp.concordance import Page
    from xgrasp.grasp.results import Concordance
    from xgrasp.memory.results import Matches
    from xgrasp.readers.files.opening import InputFile

MAX_MATCHES = 100
MAX_SENTENCE_CHARACTERS = 5000
TOP_MATCHES = 5
MIN_SIMILARITY = 0.3

_ALL_LINES = 2**40


class MemoryQueries(TranslationQueries, UsageQueries):
    """Queries in any of the model's languages, which is told from the script unless `lang` says."""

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
        count = Count(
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

    def match(
        self,
        sentence: str,
        *,
        top: int = TOP_MATCHES,
        min_similarity: float = MIN_SIMILARITY,
        lang: str | None = None,
        where: Where | None = None,
    ) -> "Matches":
        """Return the stored pairs that are nearest to a sentence, with the differences marked."""
        from xgrasp.index.nearest.memory import Memory
        from xgrasp.memory.results import Matches

        check_range("top", top, 1, MAX_MATCHES)
        check_range("min_similarity", min_similarity, 0, 1)
        sentence = checked_query(sentence, MAX_SENTENCE_CHARACTERS)
        bitext, answers = self._snapshot.require_bitext(), []
        for direction in self._translator.directions(sentence, lang and language_code(lang)):
            side = bitext.sides[direction.is_reversed]
            memory = Memory(
                bitext, self._part(side, where) if where else side, direction.characters
            )
            found = memory.nearest(sentence, top, min_similarity)
            answers.append(Matches(sentence, direction.source.language.code, found))
        return max(answers, key=lambda each: each.matches[0].similarity if each.matches else 0)

    def match_file(
        self, path: str | Path, *, lang: str | None = None, **options: Any
    ) -> "Iterator[Matches]":
        """Yield what `match` gives for each sentence of a document or a text file."""
        from xgrasp.readers.bitext.running.texts import split_paragraphs
        from xgrasp.readers.documents.reading import read_paragraphs
        from xgrasp.readers.documents.sides import is_foreign
        from xgrasp.readers.files.opening import rereadable, single_file, unheard

        def sentences(file: "InputFile", language: Language) -> Sequence[str]:
            paragraphs = read_paragraphs(file, language, unheard)
            return split_paragraphs(paragraphs, language).text.sentences

        sides = [side.tokens.language for side in self._snapshot.require_bitext().sides]
        with rereadable(path) as (place, name):
            file = replace(single_file(place, name), languages=tuple(each.code for each in sides))
            found = sentences(file, get_language(lang) if lang else sides[0])
            if not lang and sum(is_foreign(each, sides[0]) for each in found) >= len(found) / 2:
                found = sentences(file, sides[1])
        for sentence in found:
            yield self.match(sentence[:MAX_SENTENCE_CHARACTERS], lang=lang, **options)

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
        count: Count,
        proximity: int | None,
        where: Where | None,
    ) -> "Concordance":
        from xgrasp.grasp.concordance import concordance_page, has_syntax, narrowed, uses_of_words
        from xgrasp.grasp.search.phrases import extents, stretches_of
        from xgrasp.memory.concordance import Hits, find_characters, parallel_page
        from xgrasp.memory.renderings import look_up
        from xgrasp.translate.find.occurrences import spread

        store, reach, hits = text.tokens, self._proximity(proximity), None
        direction = (
            None if text.general else self._translator.directions("", store.language.code)[0]
        )
        direction = direction.restricted(where) if direction and where else direction
        if as_translated and direction:
            lookup = look_up(direction, query, reach)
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
        lookup = look_up(direction, asked, reach)
        return parallel_page(text, query, hits, lookup, page, rendering)

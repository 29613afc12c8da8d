"""The views of the page: what each asks the model, and how its answer is downloaded."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from xgrasp.api.model import Model
from xgrasp.api.rows import Row, rows_of
from xgrasp.errors import QueryError
from xgrasp.grasp.results import Comparison
from xgrasp.languages.codes import language_code
from xgrasp.memory.results import Matches
from xgrasp.store.manifest import BITEXT
from xgrasp.store.snapshot import DEFAULT_LANGUAGE
from xgrasp.terms.files import rows_of_terms
from xgrasp.thesaurus.results import Synonym
from xgrasp.web.page import exercises, lists, rows
from xgrasp.web.page.address import Address
from xgrasp.web.page.checking import check
from xgrasp.web.page.lookup import look_up
from xgrasp.web.page.scope import Scope, scope_of, texts_of
from xgrasp.web.parameters import listed, question, word_pair

_MATCHES = 10


class View(NamedTuple):
    """A view, whose template has its name."""

    ask: Callable[[Model, Address, Scope], Any]
    is_answer: Callable[[Any], object]
    """Whether a result found anything."""
    exercises: Callable[[Any], Iterable[exercises.Exercise]]
    rows: Callable[[Any], Iterable[Row]] = rows_of
    words: Callable[[Address], list[str]] | None = lambda address: address.q.split()
    """The words to blame when nothing is found. None if that is no failure."""
    needs_query: bool = True
    reads: str = "any"
    """Its text: "any" that the reader chooses, the language's "first", or the "bitext"."""
    language: str | None = None
    """That of its text, if the query does not tell."""

    def scope(self, model: Model, address: Address) -> Scope:
        """Return the text that it reads for an address."""
        info = model.info()
        language = self.language or address.lang or model.language_of(address.q)
        if self.reads == BITEXT:
            return scope_of(info, address, model.settings.text.src_lang, BITEXT)
        language = language_code(language)
        corpora = (each.corpus for each in texts_of(info) if each.language == language)
        return scope_of(info, address, language, None if self.reads == "any" else next(corpora, ""))

    def answer(self, model: Model, address: Address) -> Any:
        """Return its result."""
        return self.ask(model, address, self.scope(model, address))


def _match(model: Model, address: Address, scope: Scope) -> Matches:
    return model.match(address.q, top=_MATCHES, where=scope.where)


def _synonym(model: Model, address: Address, scope: Scope) -> Synonym:
    problem, choices = question(address.q, listed(address.choices))
    method, context, where, lang = address.method, address.context, scope.where, scope.language
    return model.synonym(problem, choices, method=method, context=context, where=where, lang=lang)


def _compare(model: Model, address: Address, scope: Scope) -> Comparison:
    first, second = word_pair(address.q, address.second)
    if model.language_of(first) != model.language_of(second):
        wording = "`{first}` and `{second}` are in different languages"
        raise QueryError("two-languages", wording, first=first, second=second)
    return model.compare(first, second, pos=address.pos, **scope.options)


def _synonym_words(address: Address) -> list[str]:
    problem, choices = question(address.q, listed(address.choices))
    return [problem, *choices]


VIEWS = {
    "lookup": View(look_up, lambda found: found.is_answer, exercises.of_lookup, rows.of_lookup),
    "concordance": View(lists.concordance, lambda found: found.hits, exercises.of_lines),
    "search": View(lists.search, lambda found: found.hits, exercises.of_lines),
    "match": View(
        _match,
        lambda found: found.matches,
        exercises.of_matches,
        words=lambda address: [],
        reads=BITEXT,
    ),
    "synonym": View(
        _synonym,
        lambda found: any(found.scores.values()),
        exercises.of_synonym,
        words=_synonym_words,
        reads="first",
    ),
    "compare": View(
        _compare,
        lambda found: found.first or found.second or found.both,
        exercises.of_comparison,
        words=lambda address: list(word_pair(address.q, address.second)),
    ),
    "check": View(
        check,
        lambda checked: checked.picks,
        exercises.of_check,
        rows.of_check,
        words=None,
        reads="first",
        language=DEFAULT_LANGUAGE,
    ),
    "words": View(
        lists.word_list,
        lambda listed: listed.found.items,
        exercises.of_word_list,
        lambda listed: rows_of(listed.found),
        words=None,
        needs_query=False,
    ),
    "glossary": View(
        lists.terms,
        lambda terms: terms.found.terms,
        exercises.of_terms,
        lambda terms: map(tuple, rows_of_terms(terms.found)),
        words=None,
        needs_query=False,
        reads=BITEXT,
    ),
}

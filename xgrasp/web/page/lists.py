"""The views that are long lists: a page shows a part of one, and a download has all of it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any
from weakref import WeakKeyDictionary, proxy

from xgrasp.api.model import Model
from xgrasp.grasp.concordance import BY_RENDERING
from xgrasp.grasp.results import Concordance, Frequencies, Keywords, Line, Search
from xgrasp.languages import get_language
from xgrasp.store.manifest import BITEXT
from xgrasp.terms.results import Glossary, Term
from xgrasp.web.page.address import Address
from xgrasp.web.page.scope import Scope

PAGE_LINES = 25
MOST_DOWNLOADED = 100_000
FIRST_PHRASES = 20
FIRST_WORDS = 50
MOST_GROUPS = 200
TERM_CHOICES = (200, 500, 1000)

_SEARCH_LINES = 10
_KEPT_GLOSSARIES = 4
_GLOSSARIES: WeakKeyDictionary[Model, Callable[..., Glossary]] = WeakKeyDictionary()


@dataclass(frozen=True)
class WordList:
    """Frequent or typical items."""

    found: Frequencies | Keywords
    to_lines: dict[str, Any]
    """The options with which the concordance of an item has just the lines that were counted."""
    lines: dict[str, Line]
    """A sentence for each item, if exercises were asked for."""


@dataclass(frozen=True)
class Terms:
    """Those of a glossary's `total` terms that the reader asked for."""

    found: Glossary
    total: int
    inconsistent: int


def concordance(
    model: Model, address: Address, scope: Scope, lines: int = PAGE_LINES
) -> Concordance:
    """Return the page of hits that an address names, or for a download all of them."""
    # Left free, the engine also tries the model's other languages of the query's script.
    is_chosen = address.corpus or address.where or address.lang
    cannot_sort = address.sort == BY_RENDERING and scope.corpus != BITEXT
    return model.concordance(
        address.q,
        sort="learner" if cannot_sort else address.sort,
        page=1 if address.wants_all else address.page,
        lines=MOST_DOWNLOADED if address.wants_all else lines,
        proximity=address.proximity,
        **address.narrowing,
        **(scope.options if is_chosen else {}),
    )


def search(model: Model, address: Address, scope: Scope) -> Search:
    """Return the commonest phrases, or for a spreadsheet all of them."""
    top = MOST_DOWNLOADED if address.download == "csv" else address.top or FIRST_PHRASES
    by, reach = address.by, address.proximity
    return model.search(
        address.q, top=top, lines=_SEARCH_LINES, by=by, proximity=reach, **scope.options
    )


def word_list(model: Model, address: Address, scope: Scope) -> WordList:
    """Return the top of a list, or for a spreadsheet all of it."""
    top = MOST_DOWNLOADED if address.download == "csv" else address.top or FIRST_WORDS
    options: dict[str, Any] = dict(scope.options, pos=address.pos, forms=address.forms)
    ask = model.keywords if address.keywords else model.frequencies
    found = ask(n=address.n, top=top, **options)
    options["item"] = "keyword" if address.keywords else "frequency"
    lines = {
        each.text: line
        for each in (found.items if address.download in ("anki", "worksheet") else ())
        for line in model.concordance(each.text, lines=1, sort="learner", **options).lines
    }
    return WordList(found, options, lines)


def terms(model: Model, address: Address, scope: Scope) -> Terms:
    """Return the terms that have the query in them. A glossary takes seconds, so a few are kept."""
    if model not in _GLOSSARIES:
        _GLOSSARIES[model] = lru_cache(_KEPT_GLOSSARIES)(partial(Model.terms, proxy(model), jobs=1))
    whole = _GLOSSARIES[model](top=address.top or TERM_CHOICES[0], where=scope.where or None)
    fold = get_language(whole.source_language).fold

    def is_wanted(term: Term) -> bool:
        texts = term.source, term.target, *(each.target for each in term.variants)
        is_found = any(fold(address.q.strip()) in fold(text) for text in texts)
        return is_found and (term.inconsistent or not address.inconsistent)

    found = replace(whole, terms=tuple(filter(is_wanted, whole.terms)))
    return Terms(found, len(whole.terms), sum(each.inconsistent for each in whole.terms))

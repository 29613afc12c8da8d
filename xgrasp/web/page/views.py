"""The views of the page: what each asks the model, and how its answer is downloaded."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from xgrasp.api.model import Model
from xgrasp.api.rows import Row, rows_of
from xgrasp.grasp.results import Comparison, Concordance, Search
from xgrasp.thesaurus.results import Synonym
from xgrasp.web.page import cards, rows
from xgrasp.web.page.address import Address
from xgrasp.web.page.lookup import look_up
from xgrasp.web.parameters import listed, question, word_pair

PAGE_LINES = 25
DOWNLOAD_LINES = 1000
_SEARCH_LINES = 10


class View(NamedTuple):
    """A view, whose template has its name."""

    ask: Callable[[Model, Address], Any]
    is_answer: Callable[[Any], object]
    """Whether a result found anything."""
    rows: Callable[[Any], Iterable[Row]]
    cards: Callable[[Any], Iterable[cards.Card]]


def concordance(model: Model, address: Address, lines: int = PAGE_LINES) -> Concordance:
    """Return the page of hits that an address names, or for a download the first hits."""
    return model.concordance(
        address.q,
        pattern=address.pattern,
        instance=address.instance,
        sort=address.sort,
        page=1 if address.download else address.page,
        page_size=DOWNLOAD_LINES if address.download else lines,
        proximity=address.proximity,
        corpus=address.corpus,
    )


def _search(model: Model, address: Address) -> Search:
    return model.search(address.q, lines=_SEARCH_LINES, corpus=address.corpus)


def _synonym(model: Model, address: Address) -> Synonym:
    problem, choices = question(address.q, listed(address.choices))
    return model.synonym(problem, choices, method=address.method, context=address.context)


def _compare(model: Model, address: Address) -> Comparison:
    return model.compare(*word_pair(address.q, address.second), pos=address.pos)


VIEWS = {
    "lookup": View(
        look_up,
        lambda found: found.is_answer,
        rows.of_lookup,
        cards.of_lookup,
    ),
    "concordance": View(concordance, lambda found: found.hits, rows_of, cards.of_lines),
    "search": View(_search, lambda found: found.hits, rows_of, cards.of_lines),
    "synonym": View(_synonym, lambda found: any(found.scores.values()), rows_of, cards.of_synonym),
    "compare": View(
        _compare,
        lambda found: found.first or found.second or found.both,
        rows_of,
        cards.of_comparison,
    ),
    "check": View(
        lambda model, address: model.check(address.q, thorough=address.thorough),
        lambda found: found.suggestions,
        rows_of,
        cards.of_check,
    ),
}

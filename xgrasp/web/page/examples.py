"""The example queries of the empty pages, each tried on the model before it is offered."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice, pairwise
from weakref import WeakKeyDictionary

from xgrasp.api.model import Model
from xgrasp.errors import XgraspError
from xgrasp.web.page.address import Address
from xgrasp.web.page.lookup import Lookup
from xgrasp.web.page.views import VIEWS

Example = dict[str, str]
"""The options of an address."""

_MOST = 6
_FEWEST = 3
_OWN_PHRASES = 6


def _queries(*texts: str) -> list[Example]:
    return [{"q": text} for text in texts]


_FAVOURITES = {
    "lookup": _queries(
        "扮演角色", "打击犯罪", "解決問題", "make up", "have effect", "knowledge", "decision"
    ),
    "concordance": _queries("play role", "make up", "take into account", "depend on"),
    "search": _queries(
        "play a adj. role", "discuss ?about the issue", "v. a decision", "depend prep.", "a ~big n."
    ),
    "match": _queries(
        "父母在孩子的教育中扮演重要角色。", "我们必须尽快解决这个问题。", "I have to go to sleep."
    ),
    "synonym": [
        {"q": "levied", "choices": "imposed, believed, requested, correlated"},
        {"q": "big", "choices": "small, large, red, early"},
        {"q": "problem", "choices": "issue, answer, river, teacher"},
    ],
    "compare": [
        {"q": "strong", "second": "powerful"},
        {"q": "big", "second": "large"},
        {"q": "make", "second": "take"},
    ],
    "check": _queries(
        "Students go to school to learn knowledge.",
        "There was a big rain last night.",
        "The result depends of the weather.",
        "She plays an important role on this project.",
    ),
}
_KNOWN: WeakKeyDictionary[Model, dict[str, list[Example]]] = WeakKeyDictionary()


def examples_for(model: Model, view: str) -> list[Example]:
    """Return the favourites that a model can answer, and if they are few, some of its own words."""
    if view not in _FAVOURITES:
        return []
    known = _KNOWN.setdefault(model, {})
    if view not in known:
        found = list(islice(_answered(model, view, iter(_FAVOURITES[view])), _MOST))
        own = (each for each in _from_corpus(model, view) if each not in found)
        for example in islice(_answered(model, view, own), max(0, _FEWEST - len(found))):
            found.append(example)
        known[view] = found
    return known[view]


def _answered(model: Model, view: str, examples: Iterator[Example]) -> Iterator[Example]:
    with suppress(XgraspError):
        for example in examples:
            found = VIEWS[view].answer(model, Address.model_validate(example))
            if _is_showy(found) if view == "lookup" else VIEWS[view].is_answer(found):
                yield example


def _is_showy(found: Lookup) -> bool:
    """Known parts or a composed translation are answers, but poor examples."""
    return bool(found.chosen.count if found.chosen else found.usage)


def _from_corpus(model: Model, view: str) -> Iterator[Example]:
    """Yield examples made of the commonest adjective-noun phrases."""
    has_bitext = "bitext" in model.info().inputs
    corpus = "bitext" if has_bitext and view in ("lookup", "match") else None
    common = model.search("adj. n.", top=_OWN_PHRASES, lines=0, corpus=corpus).phrases
    for phrase, following in pairwise([each.text.lower() for each in chain(common, common[:1])]):
        adjective, *_, noun = phrase.split()
        if view == "lookup" and has_bitext:
            translations = model.translate_query(phrase, top=1, patterns=False).translations
            yield from _queries(*(each.text for each in translations))
        if view in ("lookup", "concordance"):
            yield {"q": phrase}
        elif view == "match":
            lines = model.search(phrase, lines=1, corpus=corpus).lines
            yield from _queries(*(line.left + line.match + line.right for line in lines))
        elif view == "search" and noun.isalpha():
            yield {"q": f"adj. {noun}"}
        elif view == "compare" and adjective != following.split()[0]:
            yield {"q": adjective, "second": following.split()[0]}

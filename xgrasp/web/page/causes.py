"""Works out why a query found nothing, so that the page can name the cause and its remedy."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from xgrasp.api.model import Model
from xgrasp.errors import XgraspError
from xgrasp.languages import get_language
from xgrasp.languages.scripts import LETTER
from xgrasp.web.page.address import Address
from xgrasp.web.page.scope import Scope, texts_of

_MOST_WORDS = 12


class Cause(NamedTuple):
    """A key of the messages' `[causes]`, and the options that would find something."""

    name: str
    words: Sequence[str] = ()
    remedy: dict[str, Any] | None = None


def cause_of_nothing(
    model: Model,
    address: Address,
    scope: Scope,
    words: Sequence[str],
    finds: Callable[[Address], object],
) -> Cause | None:
    """Try the query's `words` alone, and then the query with one of its options changed."""
    words = [each for each in words[:_MOST_WORDS] if each.replace(" ", "").isalpha()]
    recognitions = [get_language(each.language).recognition for each in texts_of(model.info())]
    if foreign := [
        word
        for word in words
        if LETTER.search(word) and not any(each.has_letters(word) for each in recognitions)
    ]:
        return Cause("other-script", foreign)
    own = get_language(scope.language).recognition
    if mixed := [word for word in words if not own.has_letters(word)]:
        return Cause("two-languages", mixed)
    changes: dict[str, dict[str, Any]] = {}
    if address.where:
        changes["filtered"] = {"where": ()}
    if address.proximity:
        changes["too-near"] = {"proximity": None}
    if scope.others:
        changes[f"in-{scope.others[0]}"] = {"corpus": scope.others[0]}
    for name, change in changes.items():
        with suppress(XgraspError):
            if finds(address.model_copy(update=change)):
                return Cause(name, remedy=change)
    with suppress(XgraspError):
        options = scope.options
        if unknown := [word for word in words if not model.search(word, lines=0, **options).hits]:
            return Cause("unknown-words", unknown)
        if len(words) > 1:
            return Cause("never-together")
    return None

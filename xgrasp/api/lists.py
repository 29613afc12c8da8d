"""Lists of all of a text's words and phrases."""

from pathlib import Path
from typing import TYPE_CHECKING

from xgrasp.api.base import ModelBase
from xgrasp.errors import QueryError
from xgrasp.results import MAX_COUNT, check_range, checked_query
from xgrasp.store.origins import Where
from xgrasp.store.snapshot import Corpus

if TYPE_CHECKING:
    from xgrasp.grasp.frequencies.shapes import Shape
    from xgrasp.grasp.results import Frequencies, Keywords

TOP_ITEMS = 50


class WordLists(ModelBase):
    """Word lists and keywords. `corpus`, `lang` and `where` choose the text, as for `search`.

    An item is `n` lemmas in a row, or with `forms` as they are written. `pos` is a class or a tag
    that one of them must have, or one for each, as in "adjective noun". A `top` of 0 lists all.
    """

    def frequencies(
        self,
        *,
        n: int | None = None,
        pos: str | None = None,
        forms: bool = False,
        tags: bool = False,
        top: int = TOP_ITEMS,
        min_count: int = 1,
        corpus: str | None = None,
        lang: str | None = None,
        where: Where | None = None,
        memory: str | int | None = None,
    ) -> "Frequencies":
        """Return the commonest words or n-grams. `tags` writes tags for all that `pos` leaves."""
        from xgrasp.grasp.frequencies.lists import find_frequencies

        shape = _shape(n, pos, forms, tags, top, min_count)
        text = self._listed(shape, corpus, lang, where)
        return find_frequencies(text, shape, top, min_count, _room(memory))

    def keywords(
        self,
        *,
        where: Where | None = None,
        against: "ModelBase | str | Path | None" = None,
        n: int | None = None,
        pos: str | None = None,
        forms: bool = False,
        top: int = TOP_ITEMS,
        min_count: int = 2,
        corpus: str | None = None,
        lang: str | None = None,
        memory: str | int | None = None,
    ) -> "Keywords":
        """Return the items most typical of a part, against the rest or against another model."""
        from xgrasp.api.opening import open_model
        from xgrasp.grasp.frequencies.lists import find_keywords
        from xgrasp.index.restricted import Restricted

        shape = _shape(n, pos, forms, False, top, min_count)
        text = self._listed(shape, corpus, lang, where)
        if against is not None:
            other = against if isinstance(against, ModelBase) else open_model(against)
            reference = other._corpus(None, text.tokens.language.code).tokens
        elif isinstance(text.tokens, Restricted) and text.tokens.rest.token_count:
            reference = text.tokens.rest
        else:
            raise QueryError(
                "no-reference",
                "keywords need other text to be compared with; choose only a part with --where "
                "KEY=VALUE, or name another model with --against",
            )
        return find_keywords(text, reference, shape, top, min_count, _room(memory))

    def _listed(
        self, shape: "Shape", corpus: str | None, lang: str | None, where: Where | None
    ) -> Corpus:
        text = self._corpus(corpus, lang, where)
        return text.require_tags() if shape.pos or shape.tags else text


def _shape(
    n: int | None, pos: str | None, forms: bool, tags: bool, top: int, min_count: int
) -> "Shape":
    from xgrasp.grasp.frequencies.lists import MAX_ITEMS
    from xgrasp.grasp.frequencies.shapes import Shape

    check_range("top", top, 0, MAX_ITEMS)
    check_range("min_count", min_count, 1, MAX_COUNT)
    return Shape.of(n, checked_query(pos or ""), forms, tags)


def _room(memory: str | int | None) -> int:
    from xgrasp.budget.bound import MemoryBound

    return MemoryBound.of(memory, "export").room(1)

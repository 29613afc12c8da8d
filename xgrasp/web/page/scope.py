"""Which of a model's texts a page reads, and which of the reader's filters fit that text."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from xgrasp.api.info import HalfInfo, Info
from xgrasp.store.manifest import BITEXT
from xgrasp.store.origins import INPUT, conditions
from xgrasp.web.page.address import Address

_MOST_INPUTS_LISTED = 200


class Text(NamedTuple):
    """A general corpus, or one side of the bitext."""

    corpus: str
    language: str
    half: HalfInfo


class Filter(NamedTuple):
    """A field by which a half can be restricted. `values` is empty if they are too many to list."""

    key: str
    distinct: int
    values: list[str]


class Scope(NamedTuple):
    """The text that is read. `corpus` is None if the model has none in the language."""

    language: str
    corpus: str | None = None
    where: tuple[str, ...] = ()
    unused: tuple[str, ...] = ()
    """The filters that are about another of the model's texts."""
    missing: str | None = None
    """The corpus that was asked for, if the model lacks it in this language."""
    others: tuple[str, ...] = ()
    """The other corpora in this language."""
    filters: tuple[Filter, ...] = ()

    @property
    def options(self) -> dict[str, Any]:
        """The keywords that make a query, or a link, read the same text."""
        return {"corpus": self.corpus, "lang": self.language, "where": self.where}


def texts_of(info: Info) -> Iterator[Text]:
    """Yield the general corpora, and then the sides of the bitext."""
    yield from (Text("general", half.name, half) for half in info.halves if half.name != BITEXT)
    for half in info.halves:
        for side in ("tgt_lang", "src_lang") if half.name == BITEXT else ():
            yield Text(BITEXT, info.settings["text"][side], half)


def filters_of(half: HalfInfo) -> tuple[Filter, ...]:
    """Return the fields that tell a half's records apart."""
    if half.fields is None:
        return ()
    inputs = [each.input for each in half.inputs if each.records]
    fields = [(INPUT, len(inputs), inputs[:_MOST_INPUTS_LISTED])]
    fields += [(each.key, each.distinct, each.values) for each in half.fields]
    return tuple(
        Filter(key, distinct, values if len(values) == distinct else [])
        for key, distinct, values in fields
    )


def scope_of(info: Info, address: Address, language: str, only: str | None = None) -> Scope:
    """Return the corpus that was asked for, else the first that all the filters fit.

    A view that can read `only` one corpus gets that whatever was asked.
    """
    texts = [each for each in texts_of(info) if each.language == language]
    texts = [each for each in texts if only in (None, each.corpus)]
    if not texts:
        return Scope(language, where=address.where)
    named = [each for each in texts if each.corpus == address.corpus]
    fitting = [each for each in texts if all(_fits(each.half, one) for one in address.where)]
    text = (named or fitting or texts)[0]
    # A filter that fits nothing is passed on, so that the engine lists the real fields.
    unused = tuple(
        each
        for each in address.where
        if not _fits(text.half, each) and any(_fits(half, each) for half in info.halves)
    )
    return Scope(
        language,
        text.corpus,
        tuple(each for each in address.where if each not in unused),
        unused,
        None if named or only else address.corpus,
        tuple(each.corpus for each in texts if each is not text),
        filters_of(text.half),
    )


def _fits(half: HalfInfo, condition: str) -> bool:
    """Say whether a half has a field and, as far as its listed values tell, the value."""
    [(key, value)] = conditions(condition)
    is_plain = not any(sign in value for sign in ("|", "..", "*", "?", "["))
    return any(
        each.key == key and (value in each.values or not (each.values and is_plain))
        for each in filters_of(half)
    )

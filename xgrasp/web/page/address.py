"""A page's URL, which holds all that decides what the page shows."""

from typing import Annotated, Any, Literal
from urllib.parse import urlencode

from pydantic import Field

from xgrasp.store.snapshot import DEFAULT_LANGUAGE
from xgrasp.web.parameters import Parameters

FIRST_EXAMPLES = 5
MOST_EXAMPLES = 30
MOST_ROWS = 1000


class Narrowing(Parameters):
    """The options of `Model.concordance` that choose the lines behind one count."""

    pattern: bool = False
    instance: str | None = None
    phrase: str | None = None
    main: str | None = None
    every_hit: bool = False
    clear_classes: bool = False
    relation: str | None = None
    collocate: str | None = None
    collocate_first: bool = False
    versus: str | None = None
    item: Literal["frequency", "keyword"] | None = None
    pos: str | None = None
    forms: bool = False
    as_translated: bool = False
    rendering: str | None = None


class Address(Narrowing):
    """The options of all views. Each view reads those that it has a use for."""

    q: str = ""
    corpus: Literal["general", "bitext"] | None = None
    lang: str | None = None
    where: tuple[str, ...] = ()
    proximity: Annotated[int, Field(ge=1, le=20)] | None = None
    download: Literal["csv", "anki", "worksheet", "text"] | None = None

    t: str | None = None
    """The chosen translation."""
    examples: Annotated[int, Field(ge=1, le=MOST_EXAMPLES)] = FIRST_EXAMPLES
    usage: str | None = None
    """The language whose patterns are wanted."""
    as_typed: bool = False
    """Whether the query is looked up even if it looks like another view's."""
    typed: str | None = None
    """What was typed into the main box, if that led to another view."""

    sort: str = "learner"
    page: int = 1
    unlinked: bool = False
    """Whether only the lines without a rendering are wanted."""
    top: Annotated[int, Field(ge=1, le=MOST_ROWS)] | None = None
    by: str | None = None
    n: int | None = None
    keywords: bool = False
    inconsistent: bool = False

    choices: str = ""
    context: str | None = None
    method: str | None = None
    second: str | None = None
    thorough: bool = False
    picks: dict[int, int] = Field(default={}, exclude=True)
    """By a suggestion's number: that of its chosen replacement, from 1, or 0 to refuse it."""

    @property
    def options(self) -> dict[str, Any]:
        """Those that do not have their default."""
        return self.model_dump(exclude_defaults=True)

    @property
    def narrowing(self) -> dict[str, Any]:
        """The options that choose among a query's lines."""
        chosen = self.model_dump(include=set(Narrowing.model_fields), exclude_defaults=True)
        return chosen | {"rendering": ""} if self.unlinked else chosen

    @property
    def wants_all(self) -> bool:
        """Whether it asks for a file of a whole list, and not for one page of it."""
        return self.download in ("csv", "anki")


_DEFAULTS = dict(Address())


def path_of(view: str) -> str:
    """Return the path at which a view is served."""
    return "/" if view == "lookup" else f"/{view}"


def url(view: str, **options: object) -> str:
    """Return the address of a view, leaving out the options that have their default."""
    given = {
        name: 1 if value is True else value
        for name, value in options.items()
        if value != _DEFAULTS.get(name) and (name, value) != ("lang", DEFAULT_LANGUAGE)
    }
    return f"{path_of(view)}?{urlencode(given, doseq=True)}" if given else path_of(view)

"""A page's URL, which holds all that decides what the page shows."""

from typing import Annotated, Literal
from urllib.parse import urlencode

from pydantic import Field

from xgrasp.web.parameters import Parameters

FIRST_EXAMPLES = 5
MOST_EXAMPLES = 30


class Address(Parameters):
    """The options of all views. Each view reads those that it has a use for."""

    q: str = ""
    t: str | None = None
    """The chosen translation."""
    examples: Annotated[int, Field(ge=1, le=MOST_EXAMPLES)] = FIRST_EXAMPLES
    proximity: Annotated[int, Field(ge=1, le=20)] | None = None
    corpus: Literal["general", "bitext"] | None = None
    pos: str | None = None
    pattern: bool = False
    instance: str | None = None
    sort: str = "learner"
    page: int = 1
    choices: str = ""
    context: str | None = None
    method: str | None = None
    second: str | None = None
    thorough: bool = False
    download: Literal["csv", "anki"] | None = None


_DEFAULTS = dict(Address())


def path_of(view: str) -> str:
    """Return the path at which a view is served."""
    return "/" if view == "lookup" else f"/{view}"


def url(view: str, **options: object) -> str:
    """Return the address of a view, leaving out the options that have their default."""
    given = {name: value for name, value in options.items() if value != _DEFAULTS.get(name)}
    return f"{path_of(view)}?{urlencode(given)}" if given else path_of(view)

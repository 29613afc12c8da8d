"""The errors that xgrasp raises. Each message is one line that names the cause."""

from typing import Any, Self


class XgraspError(Exception):
    """The base of every error that xgrasp raises on purpose.

    `code` names the cause and `parameters` holds its details, so that an interface can word the
    error in its user's language. `wording` is the English, as a template for `str.format`.

    >>> error = QueryError("too-many-hits", "the query has over {limit:,} hits", limit=5000)
    >>> error.code, error.parameters, str(error)
    ('too-many-hits', {'limit': 5000}, 'the query has over 5,000 hits')
    """

    def __init__(self, code: str, wording: str, /, **parameters: Any) -> None:
        # Pickling passes `args` to the constructor, and then restores the attributes.
        super().__init__(code, wording)
        self.code = code
        self.wording = wording
        self.parameters = parameters

    @classmethod
    def like(cls, error: "XgraspError") -> Self:
        """Return an error of this class that says what another does."""
        return cls(error.code, error.wording, **error.parameters)

    def __str__(self) -> str:
        return self.wording.format(**self.parameters)


class UsageError(XgraspError):
    """An option or a setting is wrong."""


class QueryError(UsageError):
    """A query is malformed or past a limit."""


class DataError(XgraspError):
    """An input cannot be read as what it should be."""


class ModelError(XgraspError):
    """A model is missing, damaged, or lacks the half that a command needs."""


class NewerModelError(ModelError):
    """A model was written by a later xgrasp, in a format that this one does not know."""


class BuildError(XgraspError):
    """A build could not finish."""

"""The errors that xgrasp raises. Each message is one line that names the cause."""


class XgraspError(Exception):
    """The base of every error that xgrasp raises on purpose."""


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

"""The HTTP status of each error."""

from http import HTTPStatus

from xgrasp.errors import ModelError, UsageError, XgraspError


class UnavailableError(XgraspError):
    """A query was not answered for want of time or of a worker."""


def status_of(error: XgraspError) -> HTTPStatus:
    """Return the status that says whose fault an error is."""
    if isinstance(error, UsageError):
        return HTTPStatus.BAD_REQUEST
    if isinstance(error, ModelError):
        return HTTPStatus.CONFLICT
    if isinstance(error, UnavailableError):
        return HTTPStatus.SERVICE_UNAVAILABLE
    return HTTPStatus.INTERNAL_SERVER_ERROR

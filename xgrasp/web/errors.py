"""Errors as a visitor gets them: with a status, a code and parameters, and no path of ours."""

import re
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any, Self

from starlette.responses import JSONResponse

from xgrasp.errors import ModelError, QueryError, UsageError, XgraspError
from xgrasp.results import to_dict

# From the start of an absolute path to the last slash, since a folder's name may have spaces.
_FOLDERS = re.compile(r"(?<![\w.])/(?:.*/)?", re.DOTALL)


class UnavailableError(XgraspError):
    """A query was not answered for want of time or of a worker."""


@dataclass(frozen=True)
class Error:
    """Why a request was refused: one line of English, and its cause and details for programs."""

    error: str
    code: str
    parameters: dict[str, Any]

    @classmethod
    def of(cls, error: XgraspError) -> Self:
        """Describe an error. Only a query's own errors quote the visitor, and keep every slash."""
        parameters = error.parameters
        if not isinstance(error, QueryError):
            parameters = {name: _without_folders(value) for name, value in parameters.items()}
        return cls(
            str(XgraspError(error.code, error.wording, **parameters)), error.code, parameters
        )

    def response(self, status: int) -> JSONResponse:
        """Return it as JSON."""
        return JSONResponse(to_dict(self), status)


def status_of(error: XgraspError) -> HTTPStatus:
    """Return the status that says whose fault an error is."""
    if isinstance(error, UsageError):
        return HTTPStatus.BAD_REQUEST
    if isinstance(error, ModelError):
        return HTTPStatus.CONFLICT
    if isinstance(error, UnavailableError):
        return HTTPStatus.SERVICE_UNAVAILABLE
    return HTTPStatus.INTERNAL_SERVER_ERROR


def _without_folders(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_without_folders(each) for each in value]
    return _FOLDERS.sub("", value) if isinstance(value, str) else value

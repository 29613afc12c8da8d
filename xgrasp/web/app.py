"""The application: the page, the API and their errors, over a pool of workers."""

from collections.abc import AsyncIterator, Collection, Mapping
from contextlib import asynccontextmanager
from http import HTTPStatus
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.staticfiles import StaticFiles
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp

from xgrasp import __version__
from xgrasp.api.model import Model
from xgrasp.errors import QueryError, XgraspError
from xgrasp.web.api import commands
from xgrasp.web.api import routes as api_routes
from xgrasp.web.errors import Error, status_of
from xgrasp.web.page import pages
from xgrasp.web.page import routes as page_routes
from xgrasp.web.serving.guard import API, Guard
from xgrasp.web.serving.pool import WorkerPool, default_size
from xgrasp.web.serving.worker import ModelSource


def warm_up(model: Model) -> None:
    """Load all that a worker's first visitors would otherwise wait for."""
    pages.warm_up(model)
    commands.warm_up(model)


def create_app(
    source: ModelSource,
    *,
    workers: int | None = None,
    time_limit: float = 60,
    hosts: Collection[str] | None = (),
) -> ASGIApp:
    """Return the ASGI application for a model. It answers for loopback and `hosts`; None is any."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[dict[str, WorkerPool]]:
        pool = WorkerPool(source, warm_up, workers or default_size(), time_limit)
        try:
            pool.start()
            yield {"pool": pool}
        finally:
            pool.close()

    app = FastAPI(
        title="xgrasp",
        version=__version__,
        description="Each command returns what it prints with --json on the command line.",
        lifespan=lifespan,
        # FastAPI's own pages load their scripts from a CDN.
        docs_url=None,
        redoc_url=None,
    )
    api_routes.add_to(app)
    page_routes.add_to(app)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    for kind in (XgraspError, ValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _error_response)
    app.add_exception_handler(ClientDisconnect, _no_response)
    return Guard(app, hosts, _refusal)


def _refusal(request: Request, status: int, error: Error) -> Response:
    if request.scope["path"].startswith(API):
        return error.response(status)
    return page_routes.error_page(request, status, error)


async def _error_response(request: Request, error: Exception) -> Response:
    status, cause = _explained(error)
    response = _refusal(request, status, Error.of(cause))
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    return response


def _explained(error: Exception) -> tuple[int, XgraspError]:
    """Return the status that says whose fault an exception is, and what to tell the visitor."""
    if isinstance(error, XgraspError):
        return status_of(error), error
    if isinstance(error, ValidationError):
        return HTTPStatus.BAD_REQUEST, _option_error(error.errors()[0])
    if isinstance(error, HTTPException) and error.status_code == HTTPStatus.BAD_REQUEST:
        return error.status_code, QueryError("bad-body", "{problem}", problem=error.detail)
    if isinstance(error, HTTPException):
        wrong_address = XgraspError(
            "no-page", "{problem}; /docs lists what is served", problem=error.detail
        )
        return error.status_code, wrong_address
    failure = XgraspError("failed", "xgrasp failed; the server's output says where")
    return HTTPStatus.INTERNAL_SERVER_ERROR, failure


def _option_error(fault: Mapping[str, Any]) -> QueryError:
    name = next((part for part in reversed(fault["loc"]) if isinstance(part, str)), "the body")
    problem = "no such option" if fault["type"] == "extra_forbidden" else fault["msg"]
    return QueryError(
        "bad-option", "{option}: {problem}", option=ascii(name)[1:-1], problem=problem
    )


async def _no_response(request: Request, error: Exception) -> Response:
    """Nobody is left to read it. A proxy's log would show this status too."""
    return Response(status_code=499)

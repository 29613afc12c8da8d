"""The application: the page, the API and their errors, over a pool of workers."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from http import HTTPStatus
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from xgrasp import __version__
from xgrasp.errors import XgraspError
from xgrasp.web import api_routes, page_routes
from xgrasp.web.errors import status_of
from xgrasp.web.guard import Guard
from xgrasp.web.pages import warm_up
from xgrasp.web.pool import WorkerPool, default_size
from xgrasp.web.worker import ModelSource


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
    for kind in (XgraspError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _error_response)
    return Guard(app, hosts)


async def _error_response(request: Request, error: Exception) -> Response:
    status, message = _described(error)
    if request.scope["path"].startswith("/api/"):
        response: Response = JSONResponse({"error": message}, status)
    else:
        response = page_routes.error_page(request, status, message)
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    return response


def _described(error: Exception) -> tuple[int, str]:
    if isinstance(error, XgraspError):
        return status_of(error), str(error)
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        name = next(part for part in reversed(first["loc"]) if isinstance(part, str))
        problem = "no such option" if first["type"] == "extra_forbidden" else first["msg"]
        return HTTPStatus.BAD_REQUEST, f"{ascii(name)[1:-1]}: {problem}"
    if isinstance(error, HTTPException):
        return error.status_code, f"{error.detail}; /docs lists what is served"
    return HTTPStatus.INTERNAL_SERVER_ERROR, "xgrasp failed; the server's output says where"

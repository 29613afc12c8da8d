"""The addresses of the page."""

import re
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Annotated
from urllib.parse import quote

from fastapi import FastAPI, Query, Request, Response
from fastapi.responses import HTMLResponse

from xgrasp.web.errors import Error
from xgrasp.web.page import pages
from xgrasp.web.page.address import Address, path_of
from xgrasp.web.page.messages import LANGUAGES, TAG_STYLES, Preferences, browser_language
from xgrasp.web.page.rendering import render
from xgrasp.web.page.views import VIEWS
from xgrasp.web.serving.asking import ask

Asked = Annotated[Address, Query()]

_CHOICES = {"ui": tuple(LANGUAGES), "tags": TAG_STYLES}
_DOWNLOADS = {"csv": ("text/csv", ".csv"), "anki": ("text/plain", ".anki.txt")}
_VIEW_AT = {path_of(view): view for view in VIEWS}
_TYPED_OPTIONS = ("q", "choices", "context", "second")
_COOKIE_SECONDS = 365 * 24 * 60 * 60
_NAME_CHARACTERS = 40


def add_to(app: FastAPI) -> None:
    """Add each view, the sentences that open under a phrase, and the API's documentation."""
    add = partial(app.add_api_route, methods=["GET", "HEAD"], include_in_schema=False)
    for path, view in _VIEW_AT.items():
        add(path, _view_route(view))
    add("/sentences", _sentences)
    add("/docs", _docs)


def error_page(request: Request, status: int, error: Error) -> Response:
    """Return the view that was asked for, with what was typed and what is wrong."""
    view = _VIEW_AT.get(request.scope["path"], "lookup")
    typed = {name: request.query_params.get(name, "") for name in _TYPED_OPTIONS}
    address = Address.model_validate(typed)
    preferences = _preferences(request)
    html = render(view, preferences, view=view, address=address, error=error, status=status)
    return HTMLResponse(html, status)


def _view_route(view: str) -> Callable[[Request, Address], Awaitable[Response]]:
    async def route(request: Request, address: Asked) -> Response:
        if address.download:
            media_type, suffix = _DOWNLOADS[address.download]
            content = await ask(request, partial(pages.download, view, address))
            words = re.sub(r"\W+", "-", address.q[:_NAME_CHARACTERS]).strip("-")
            disposition = f"attachment; filename*=UTF-8''{view}-{quote(words)}{suffix}"
            return Response(content, 200, {"Content-Disposition": disposition}, media_type)
        job = partial(pages.page, view, address, _preferences(request))
        return _remembering(request, await ask(request, job))

    return route


async def _sentences(request: Request, address: Asked) -> Response:
    job = partial(pages.sentences, address, _preferences(request))
    return HTMLResponse(await ask(request, job))


async def _docs(request: Request) -> Response:
    schema = request.app.openapi()
    html = render("docs", _preferences(request), view="docs", address=Address(), schema=schema)
    return _remembering(request, html)


def _preferences(request: Request) -> Preferences:
    """The address decides, else what was last chosen, else the browser's language."""
    chosen = {"ui": browser_language(request.headers.get("accept-language", ""))}
    for name, allowed in _CHOICES.items():
        for value in (request.cookies.get(f"xgrasp-{name}"), request.query_params.get(name)):
            if value is not None and value in allowed:
                chosen[name] = value
    return Preferences(**chosen)


def _remembering(request: Request, html: str) -> Response:
    response = HTMLResponse(html)
    for name, allowed in _CHOICES.items():
        if (value := request.query_params.get(name, "")) in allowed:
            response.set_cookie(f"xgrasp-{name}", value, _COOKIE_SECONDS, httponly=True)
    return response

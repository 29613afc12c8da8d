"""The addresses of the page."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import ValidationError
from starlette.datastructures import ImmutableMultiDict, UploadFile

from xgrasp.web.api.reference import reference
from xgrasp.web.errors import Error
from xgrasp.web.page import pages
from xgrasp.web.page.address import Address, path_of
from xgrasp.web.page.checking import Upload
from xgrasp.web.page.messages import CHOICES, Preferences, browser_language
from xgrasp.web.page.rendering import render
from xgrasp.web.page.views import VIEWS
from xgrasp.web.serving.asking import ask
from xgrasp.web.serving.guard import MAX_FORM_BYTES

_VIEW_AT = {path_of(view): view for view in VIEWS}
_COOKIE_SECONDS = 365 * 24 * 60 * 60
_MOST_FIELDS = 20_000
_PICK = "pick-"


def add_to(app: FastAPI) -> None:
    """Add each view, the sentences that open under a row, and the API's documentation."""
    for path in _VIEW_AT:
        app.add_route(path, _view, ["GET", "POST"], include_in_schema=False)
    app.add_route("/sentences", _sentences, include_in_schema=False)
    app.add_route("/docs", _docs, include_in_schema=False)


def error_page(request: Request, status: int, error: Error) -> Response:
    """Return the view that was asked for, with every option that could be read."""
    typed = getattr(request.state, "typed", None) or _typed(request.query_params)
    try:
        address = Address.model_validate(typed)
    except ValidationError as wrong:
        faulty = {each["loc"][0] for each in wrong.errors()}
        address = Address.model_validate({name: typed[name] for name in typed.keys() - faulty})
    view = _VIEW_AT.get(request.scope["path"], "lookup")
    asked = pages.Asked(view, address, _preferences(request), request.method == "POST")
    return Response(*pages.refusal(asked, status, error))


async def _view(request: Request) -> Response:
    typed, upload, is_posted = _typed(request.query_params), None, request.method == "POST"
    if is_posted:
        limits = {"max_files": 1, "max_fields": _MOST_FIELDS, "max_part_size": MAX_FORM_BYTES}
        async with request.form(**limits) as form:
            typed = _typed(form)
            if isinstance(file := form.get("file"), UploadFile) and file.filename:
                upload = Upload(file.filename, await file.read())
    request.state.typed = typed
    view, address = _VIEW_AT[request.scope["path"]], Address.model_validate(typed)
    asked = pages.Asked(view, address, _preferences(request), is_posted, upload)
    return _remembering(request, Response(*await ask(request, partial(pages.answer, asked))))


async def _sentences(request: Request) -> Response:
    address = Address.model_validate(_typed(request.query_params))
    job = partial(pages.sentences, address, _preferences(request))
    return HTMLResponse(await ask(request, job))


async def _docs(request: Request) -> Response:
    values = {"schema": request.app.openapi(), "site": str(request.base_url).rstrip("/")}
    values |= {"view": "docs", "address": Address(), "commands": await ask(request, reference)}
    return _remembering(request, HTMLResponse(render("docs", _preferences(request), **values)))


def _typed(fields: ImmutableMultiDict[str, Any]) -> dict[str, Any]:
    """Return the options of an address or a form, which writes a line end as two characters."""
    typed: dict[str, Any] = {"where": [], "picks": {}}
    for name, value in fields.multi_items():
        if not isinstance(value, str):
            continue
        if name == "where":
            typed["where"] += [value] * bool(value.strip() and value not in typed["where"])
        elif name.startswith(_PICK):
            typed["picks"][name.removeprefix(_PICK)] = value
        else:
            typed[name] = value.replace("\r\n", "\n")
    return typed


def _preferences(request: Request) -> Preferences:
    """The address decides, else what was last chosen, else the browser's language."""
    remembered = {name: request.cookies.get(f"xgrasp-{name}") for name in CHOICES}
    chosen = {"ui": browser_language(request.headers.get("accept-language", ""))}
    return Preferences(**chosen | _choices(remembered) | _choices(request.query_params))


def _choices(given: Mapping[str, Any]) -> dict[str, str]:
    return {name: given[name] for name, allowed in CHOICES.items() if given.get(name) in allowed}


def _remembering(request: Request, response: Response) -> Response:
    for name, value in _choices(request.query_params).items():
        response.set_cookie(f"xgrasp-{name}", value, _COOKIE_SECONDS, httponly=True)
    return response

"""`/api/<command>`: each route hands its options to a worker, and sends back the JSON."""

import re
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any
from urllib.parse import parse_qsl

from fastapi import FastAPI, Request, Response

from xgrasp.errors import QueryError
from xgrasp.web.api.commands import COMMANDS, Command, Options, answer
from xgrasp.web.errors import Error
from xgrasp.web.serving.asking import ask

_JSON_OBJECT = re.compile(r'\s*\{\s*"')
_REPEATED = ("where", "choice", "choices")
_CHECK = COMMANDS["check"].parameters


def add_to(app: FastAPI) -> None:
    """Add a route for each command."""
    errors: dict[int | str, dict[str, Any]] = {"4XX": {"model": Error}, "5XX": {"model": Error}}
    for name, command in COMMANDS.items():
        app.add_api_route(
            f"/api/{name}",
            _route(name),
            operation_id=name,
            summary=command.summary,
            response_model=command.result,
            responses=errors,
            openapi_extra={"parameters": _described(command)},
        )
    bodies = {"text/plain": {"type": "string"}, "application/json": _CHECK.model_json_schema()}
    content = {kind: {"schema": schema} for kind, schema in bodies.items()}
    app.add_api_route(
        "/api/check",
        _check_body,
        methods=["POST"],
        operation_id="check-body",
        summary='POST takes the text as the body: plain UTF-8, a form, or JSON as {"q": "..."}.',
        response_model=COMMANDS["check"].result,
        responses=errors,
        openapi_extra={"requestBody": {"required": True, "content": content}},
    )


def _described(command: Command) -> list[dict[str, Any]]:
    """Routes read their own options, which is quicker, and so FastAPI does not know them."""
    schema = command.parameters.model_json_schema()
    return [
        {"name": name, "in": "query", "required": name in schema.get("required", ())}
        | {"description": option.get("description", ""), "schema": option}
        for name, option in schema["properties"].items()
    ]


def _route(name: str) -> Callable[[Request], Awaitable[Response]]:
    async def route(request: Request) -> Response:
        return await _answer(request, name, _options(request.query_params.multi_items()))

    return route


def _options(fields: list[tuple[str, str]]) -> Options:
    options: Options = {}
    for name, value in fields:
        options[name] = [*options.get(name, ()), value] if name in _REPEATED else value
    return options


async def _check_body(request: Request) -> Response:
    """curl calls any body a form unless it is told otherwise, so the body itself decides."""
    kind, fields = request.headers.get("content-type", ""), request.query_params.multi_items()
    options: Options = {}
    if kind.startswith("multipart/form-data"):
        async with request.form(max_files=1) as form:
            for name, value in form.multi_items():
                fields.append(
                    (name, value) if isinstance(value, str) else ("q", _text(await value.read()))
                )
    elif _JSON_OBJECT.match(body := _text(await request.body())) or "json" in kind:
        options = _CHECK.model_validate_json(body).model_dump(exclude_unset=True)
    elif "urlencoded" in kind and body.partition("=")[0] in _CHECK.model_fields:
        fields += parse_qsl(body)
    else:
        options = {"q": body}
    given = _options(fields) | options
    if not given.get("q"):
        raise QueryError("bad-body", 'the body has no text; send it as it is, or as {{"q": "..."}}')
    return await _answer(request, "check", given)


def _text(body: bytes) -> str:
    try:
        return body.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise QueryError("text-not-utf8", "the text is not valid UTF-8") from error


async def _answer(request: Request, name: str, options: Options) -> Response:
    checked = COMMANDS[name].parameters.model_validate(options).model_dump(exclude_none=True)
    json = await ask(request, partial(answer, name, checked))
    return Response(json, media_type="application/json")

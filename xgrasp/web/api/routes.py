"""`/api/<command>`: each route hands its options to a worker, and sends back the JSON."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Annotated, Any

from fastapi import Body, FastAPI, Query, Request, Response

from xgrasp.web.api.commands import COMMANDS, Options, StrictParameters, answer
from xgrasp.web.errors import Error
from xgrasp.web.parameters import Parameters
from xgrasp.web.serving.asking import ask


class CheckQuery(StrictParameters):
    """A text to check."""

    q: str
    thorough: bool | None = None


def add_to(app: FastAPI) -> None:
    """Add a route for each command."""
    errors: dict[int | str, dict[str, Any]] = {"4XX": {"model": Error}, "5XX": {"model": Error}}
    for name, command in COMMANDS.items():
        app.add_api_route(
            f"/api/{name}",
            _route(name, Annotated[command.parameters(), Query()]),
            operation_id=name,
            summary=command.summary,
            response_model=command.result,
            responses=errors,
        )
    app.add_api_route(
        "/api/check",
        _check_body,
        methods=["POST"],
        operation_id="check-body",
        summary='POST takes a longer text as the body: plain UTF-8, or JSON as {"q": "..."}.',
        response_model=COMMANDS["check"].result,
        responses=errors,
    )


def _route(name: str, parameters: Any) -> Callable[[Request, Parameters], Awaitable[Response]]:
    async def route(request: Request, given: parameters) -> Response:
        return await _answer(request, name, given.model_dump(exclude_none=True))

    return route


async def _check_body(
    request: Request, body: Annotated[CheckQuery | str, Body()], thorough: bool = False
) -> Response:
    asked = CheckQuery(q=body) if isinstance(body, str) else body
    return await _answer(request, "check", {"q": asked.q, "thorough": asked.thorough or thorough})


async def _answer(request: Request, name: str, options: Options) -> Response:
    json = await ask(request, partial(answer, name, options))
    return Response(json, media_type="application/json")

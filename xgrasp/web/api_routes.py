"""`/api/<command>`: each route hands its options to a worker, and sends back the JSON."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Body, FastAPI, Query, Request, Response

from xgrasp.web.commands import COMMANDS, CheckQuery, Command


@dataclass(frozen=True)
class Error:
    """Why a request was refused."""

    error: str


def add_to(app: FastAPI) -> None:
    """Add a route for each command."""
    errors: dict[int | str, dict[str, Any]] = {"4XX": {"model": Error}, "5XX": {"model": Error}}
    for name, command in COMMANDS.items():
        app.add_api_route(
            f"/api/{name}",
            _route(Annotated[command, Query()]),
            operation_id=name,
            summary=command.__doc__,
            response_model=command.result,
            responses=errors,
        )
    app.add_api_route(
        "/api/check",
        _check_body,
        methods=["POST"],
        operation_id="check-body",
        summary='POST takes a longer text as the body: plain UTF-8, or JSON as {"q": "..."}.',
        response_model=CheckQuery.result,
        responses=errors,
    )


def _route(options: Any) -> Callable[[Request, Command], Awaitable[Response]]:
    async def route(request: Request, command: options) -> Response:
        return await _answer(request, command)

    return route


async def _check_body(
    request: Request, body: Annotated[CheckQuery | str, Body()], thorough: bool = False
) -> Response:
    asked = CheckQuery(q=body, thorough=None) if isinstance(body, str) else body
    return await _answer(request, CheckQuery(q=asked.q, thorough=asked.thorough or thorough))


async def _answer(request: Request, command: Command) -> Response:
    return Response(await request.state.pool.run(command.answer), media_type="application/json")

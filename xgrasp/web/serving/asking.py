"""Runs a request's query for as long as its visitor is there to get the answer."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from starlette.requests import ClientDisconnect, Request

from xgrasp.api.model import Model
from xgrasp.web.serving.pool import WorkerPool

Result = TypeVar("Result")


async def ask(request: Request, job: Callable[[Model], Result]) -> Result:
    """Return `job(model)` from a worker, or raise `ClientDisconnect` and give the job up."""
    pool: WorkerPool = request.state.pool
    answer, leaving = asyncio.create_task(pool.run(job)), asyncio.create_task(_left(request))
    try:
        await asyncio.wait((answer, leaving), return_when=asyncio.FIRST_COMPLETED)
        if not answer.done():
            raise ClientDisconnect
        return answer.result()
    finally:
        answer.cancel()
        leaving.cancel()


async def _left(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass

"""Clients that stall or leave, on a server of the test's own on loopback."""

import asyncio
import socket
from contextlib import ExitStack, asynccontextmanager, suppress
from functools import partial
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
import uvicorn
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from uvicorn.server import ServerState

from xgrasp.web.serving import connections
from xgrasp.web.serving.asking import ask

PATIENCE = 0.2
WHOLE = b"GET /%b HTTP/1.1\r\nHost: localhost\r\n\r\n"


@asynccontextmanager
async def connected(answer, most=10):
    """Yield a function that connects to a server of `answer(request)`, and its connections."""

    async def app(scope, receive, send):
        with suppress(ClientDisconnect):
            await (await answer(Request(scope, receive)))(scope, receive, send)

    state, writers = ServerState(), []
    config = uvicorn.Config(app, log_config=None)
    protocol = partial(connections.Connection, config, state, {}, most=most, timers={})

    async def connect(sent):
        reader, writer = await asyncio.open_connection(*server.sockets[0].getsockname())
        writer.write(sent)
        writers.append(writer)
        return reader, writer

    server = await asyncio.get_running_loop().create_server(protocol, "127.0.0.1", 0)
    try:
        async with asyncio.timeout(30):
            yield connect, state.connections
    finally:
        server.close()
        for writer in writers:
            writer.close()


async def until(is_so):
    while not is_so():
        await asyncio.sleep(0.01)


@pytest.mark.parametrize(
    "sent",
    [
        b"",
        b"GET / HTTP/1.1\r\nHost: loc",
        b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\nhalf",
        WHOLE % b"" + b"GET / HT",
        WHOLE % b"large",
    ],
    ids=["nothing", "half a head", "half a body", "half a second request", "an unread answer"],
)
def test_a_client_that_stalls_is_dropped(monkeypatch, sent):
    async def answer(request):
        await request.body()
        return Response(bytes(30 << 20 if request.url.path == "/large" else 1))

    async def stall():
        async with connected(answer) as (connect, held):
            await connect(sent)
            await until(lambda: held)
            await until(lambda: not held)
            return len(held)

    monkeypatch.setattr(connections, "PATIENCE_SECONDS", PATIENCE)
    assert asyncio.run(stall()) == 0


def test_a_client_that_awaits_its_answer_outlasts_time_and_a_crowd(monkeypatch):
    async def wait():
        asked = asyncio.Event()

        async def answer(request):
            asked.set()
            await asyncio.sleep(3 * PATIENCE)
            return Response("late")

        async with connected(answer, most=3) as (connect, _):
            reader, _ = await connect(WHOLE % b"")
            await asked.wait()
            for _ in range(6):
                await connect(b"GET")
            return await reader.readuntil(b"late")

    monkeypatch.setattr(connections, "PATIENCE_SECONDS", PATIENCE)
    assert asyncio.run(wait()).startswith(b"HTTP/1.1 200")


def test_a_client_that_leaves_gives_up_its_query():
    events = []

    async def run(job):
        events.append("started")
        try:
            await asyncio.sleep(60)
        except asyncio.CancelledError:
            events.append("cancelled")

    async def answer(request):
        request.state.pool = SimpleNamespace(run=run)
        return await ask(request, None)

    async def leave():
        async with connected(answer) as (connect, _):
            _, writer = await connect(WHOLE % b"")
            await until(lambda: events)
            writer.close()
            await until(lambda: len(events) == 2)

    asyncio.run(leave())
    assert events == ["started", "cancelled"]


@pytest.mark.slow
def test_more_half_sent_requests_than_descriptors_stop_nothing(serve, sample_model, tmp_path):
    with (tmp_path / "log").open("w") as log, ExitStack() as held:
        site = serve(sample_model.path, stderr=log, most_descriptors=100)
        address = "127.0.0.1", urlsplit(site.url).port
        for _ in range(120):
            held.enter_context(socket.create_connection(address, 30)).sendall(b"GET / HT")
        for path in ("/?q=role", "/static/theme.css"):
            assert site.get(path, headers={"Connection": "close"}).status_code == 200
    assert (tmp_path / "log").read_text().count("\n") == 1

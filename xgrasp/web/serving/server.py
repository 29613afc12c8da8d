"""Listens on a socket, and serves until it is interrupted."""

import asyncio
import logging
import math
import socket
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from typing import Any, cast

import uvicorn

from xgrasp.errors import XgraspError
from xgrasp.web.app import create_app
from xgrasp.web.serving.connections import ACCEPTED_AT_ONCE, Connection, most_connections
from xgrasp.web.serving.guard import MAX_ADDRESS_BYTES, is_loopback
from xgrasp.web.serving.pool import default_size
from xgrasp.web.serving.worker import ModelSource

_SECONDS_TO_FINISH = 2
_SECONDS_BETWEEN_WARNINGS = 60


class _AnnouncingServer(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, announce: Callable[[], None]) -> None:
        super().__init__(config)
        self._announce = announce
        self._last_warning = -math.inf

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().set_exception_handler(self._report)
        await super().startup(sockets)
        # asyncio takes one number both for the system's queue and for how many it accepts at once.
        for each in sockets or ():
            each.listen(socket.SOMAXCONN)
        if not self.should_exit:
            self._announce()

    def _report(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """asyncio would print a traceback for each try at a connection that it has no room for."""
        if "socket" not in context:
            loop.default_exception_handler(context)
        elif time.monotonic() - self._last_warning > _SECONDS_BETWEEN_WARNINGS:
            self._last_warning = time.monotonic()
            logging.getLogger(__name__).error("Connections must wait: %s", context["exception"])


class Server:
    """A server that accepts connections from when it is made, and answers them in `run`."""

    def __init__(self, host: str, port: int) -> None:
        try:
            family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
            self._socket = socket.create_server(address, family=family)
        except (OSError, UnicodeError) as error:
            raise XgraspError(
                "cannot-listen",
                "cannot listen on {host}, port {port}: {cause}; try another --port or --host",
                host=host,
                port=port,
                cause=str(error),
            ) from error
        # asyncio does not set this on a socket it is handed, and each response would wait 40 ms.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._host = host
        bound, port = self._socket.getsockname()[:2]
        self.is_private = is_loopback(bound)
        self.url = f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"

    def run(
        self,
        source: ModelSource,
        workers: int | None,
        time_limit: float,
        hosts: Collection[str],
        announce: Callable[[], None],
    ) -> None:
        """Serve a model, calling `announce` once every worker is warm.

        `hosts` are the names to answer for, besides the one listened on.
        """
        allowed = [self._host, *hosts] if hosts or self.is_private else None
        workers = workers or default_size()
        connection = partial(Connection, most=most_connections(workers), timers={})
        config = uvicorn.Config(
            create_app(source, workers=workers, time_limit=time_limit, hosts=allowed),
            # h11, unlike httptools, bounds a request's head. The guard's clearer limit is lower.
            http=cast(type[Connection], connection),
            h11_max_incomplete_event_size=4 * MAX_ADDRESS_BYTES,
            ws="none",
            loop="asyncio",
            backlog=ACCEPTED_AT_ONCE,
            lifespan="on",
            # Its warnings are of malformed requests, with which anyone could fill the log.
            log_level="error",
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        with self._socket, suppress(KeyboardInterrupt):
            _AnnouncingServer(config, announce).run([self._socket])

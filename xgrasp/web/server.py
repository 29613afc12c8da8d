"""Listens on a socket, and serves until it is interrupted."""

import socket
from collections.abc import Callable, Collection
from contextlib import suppress

import uvicorn

from xgrasp.errors import XgraspError
from xgrasp.web.app import create_app
from xgrasp.web.guard import MAX_ADDRESS_BYTES, is_loopback
from xgrasp.web.worker import ModelSource

_SECONDS_TO_FINISH = 2


class _AnnouncingServer(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, announce: Callable[[], None]) -> None:
        super().__init__(config)
        self._announce = announce

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if not self.should_exit:
            self._announce()


class Server:
    """A server that accepts connections from when it is made, and answers them in `run`."""

    def __init__(self, host: str, port: int) -> None:
        try:
            family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
            self._socket = socket.create_server(address, family=family)
        except (OSError, UnicodeError) as error:
            raise XgraspError(
                f"cannot listen on {host}, port {port}: {error}; try another --port or --host"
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
        config = uvicorn.Config(
            create_app(source, workers=workers, time_limit=time_limit, hosts=allowed),
            # h11, unlike httptools, bounds a request's head. The guard's clearer limit is lower.
            http="h11",
            h11_max_incomplete_event_size=4 * MAX_ADDRESS_BYTES,
            ws="none",
            lifespan="on",
            log_level="warning",
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        with self._socket, suppress(KeyboardInterrupt):
            _AnnouncingServer(config, announce).run([self._socket])

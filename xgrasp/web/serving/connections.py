"""Drops the connections that hold a file descriptor and ask for nothing.

uvicorn closes a connection that is idle after a response. It waits for ever on one that never
starts or finishes a request, or never reads the answer, and accepts any number of them.
"""

import asyncio
from typing import Any

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

from xgrasp.system import raise_descriptor_limit

PATIENCE_SECONDS = 15
ACCEPTED_AT_ONCE = 8
"""A connection has its descriptor for a few turns of the event loop before it can be counted."""

_MOST_CONNECTIONS = 1024
_WANTED_DESCRIPTORS = 4096
_DESCRIPTORS_PER_WORKER = 4
_OTHER_DESCRIPTORS = 16 + 4 * ACCEPTED_AT_ONCE


def most_connections(workers: int) -> int:
    """Raise the limit on descriptors if that is allowed, and return how many connections fit."""
    limit = raise_descriptor_limit(_WANTED_DESCRIPTORS)
    free = limit - _OTHER_DESCRIPTORS - _DESCRIPTORS_PER_WORKER * workers
    # Each connection may also have a static file open.
    return max(ACCEPTED_AT_ONCE, min(free // 2, _MOST_CONNECTIONS))


class Connection(H11Protocol):
    """A client has `PATIENCE_SECONDS` to send each request, and must keep reading the answer."""

    def __init__(
        self,
        *arguments: Any,
        most: int,
        timers: "dict[Connection, asyncio.TimerHandle]",
        **options: Any,
    ) -> None:
        """`timers` is shared by a server's connections, and has the longest waiting first."""
        super().__init__(*arguments, **options)
        self._most, self._timers = most, timers

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_timer()
        if len(self._timers) > self._most:
            # If all the others await their answers, this is the one that goes.
            next(each for each in self._timers if not each._awaits_answer())._drop()

    def on_response_complete(self) -> None:
        if self in self._timers:
            self._start_timer()
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_timer()
        super().connection_lost(exc)

    def _awaits_answer(self) -> bool:
        has_asked = self.conn.their_state not in (h11.IDLE, h11.SEND_BODY)
        is_unanswered = self.conn.our_state in (h11.SEND_RESPONSE, h11.SEND_BODY)
        return has_asked and is_unanswered and not self.transport.get_write_buffer_size()

    def _start_timer(self) -> None:
        self._stop_timer()
        unsent = self.transport.get_write_buffer_size()
        self._timers[self] = self.loop.call_later(PATIENCE_SECONDS, self._time_is_up, unsent)

    def _stop_timer(self) -> None:
        if timer := self._timers.pop(self, None):
            timer.cancel()

    def _time_is_up(self, unsent_before: int) -> None:
        if self._awaits_answer() or self.transport.get_write_buffer_size() < unsent_before:
            self._start_timer()
        else:
            self._drop()

    def _drop(self) -> None:
        self._stop_timer()
        self.transport.abort()  # `close` would wait until the client had read everything.

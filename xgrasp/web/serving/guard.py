"""What every request must pass, and what every response says to the browser."""

import ipaddress
from collections.abc import Callable, Collection
from http import HTTPStatus
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from xgrasp.errors import XgraspError
from xgrasp.web.errors import Error

MAX_ADDRESS_BYTES = 256 * 1024
MAX_BODY_BYTES = 1024 * 1024
MAX_FORM_BYTES = 8 * MAX_BODY_BYTES
"""The page takes documents too."""
API = "/api/"

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = Headers(
    {
        "Content-Security-Policy": _POLICY,
        "Cross-Origin-Resource-Policy": "same-origin",
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        # The model may be rebuilt at any time.
        "Cache-Control": "no-cache",
    }
).raw


def is_loopback(host: str) -> bool:
    """Say whether a name or an address can only mean this machine."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


class Guard:
    """Refuses oversized requests, and those for a host that is neither loopback nor in `hosts`.

    Without the host check, any site could point its own name at 127.0.0.1 and read a private
    corpus through its visitor's browser. With `hosts` None, every host is answered.
    """

    def __init__(
        self,
        app: ASGIApp,
        hosts: Collection[str] | None,
        refuse: Callable[[Request, int, Error], ASGIApp],
    ) -> None:
        self._app, self._refuse = app, refuse
        self._hosts = None if hosts is None else {host.lower() for host in hosts}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        app = self._app
        if scope["type"] == "http" and (refusal := self._refusal(scope)):
            app = self._refuse(Request(scope), refusal[0], Error.of(refusal[1]))
        await app(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> tuple[HTTPStatus, XgraspError] | None:
        headers = Headers(scope=scope)
        if not self._answers_for(headers.get("host", "")):
            return HTTPStatus.FORBIDDEN, XgraspError(
                "host-not-served", "this host name is not served; add it with --allow-host"
            )
        if len(scope["raw_path"]) + len(scope["query_string"]) > MAX_ADDRESS_BYTES:
            return HTTPStatus(414), XgraspError(
                "long-address",
                "the address is longer than {limit:,} bytes",
                limit=MAX_ADDRESS_BYTES,
            )
        if "transfer-encoding" in headers:
            return HTTPStatus.LENGTH_REQUIRED, XgraspError(
                "no-body-length", "a body needs a Content-Length"
            )
        limit = MAX_BODY_BYTES if scope["path"].startswith(API) else MAX_FORM_BYTES
        if int(headers.get("content-length", 0)) > limit:
            return HTTPStatus(413), XgraspError(
                "long-body", "the body is longer than {limit:,} bytes", limit=limit
            )
        return None

    def _answers_for(self, header: str) -> bool:
        if self._hosts is None:
            return True
        try:
            host = urlsplit(f"//{header}").hostname or ""
        except ValueError:
            return False
        return is_loopback(host) or host in self._hosts

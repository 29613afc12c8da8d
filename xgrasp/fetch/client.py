"""HTTP requests that are tried again, and downloads that go on where they broke off."""

import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import IO, TypeVar

import requests

from xgrasp import __version__
from xgrasp.build.runtime.progress import Progress
from xgrasp.errors import DataError

Result = TypeVar("Result")

PAUSES = (0.5, 1.0, 2.0, 4.0)
"""The seconds before each new try."""

_TIMEOUT_SECONDS = 30
_BLOCK_BYTES = 1 << 16
_MAX_ANSWER_BYTES = 1 << 26
_PASSING_STATUSES = (408, 429, 500, 502, 503, 504)
_PASSING_ERRORS = (
    requests.ConnectionError,
    requests.Timeout,
    requests.exceptions.ChunkedEncodingError,
)


class NotFoundError(DataError):
    """The server has no such file."""


class Client:
    """Asks servers for files, and reports how that goes."""

    def __init__(self, progress: Progress) -> None:
        self.progress = progress

    def ask(self, url: str, query: Mapping[str, str]) -> bytes:
        """Return a short answer."""

        def attempt() -> bytes:
            answer = bytearray()
            with _get(url, query, {}) as response:
                for block in response.iter_content(_BLOCK_BYTES):
                    answer += block
                    if len(answer) > _MAX_ANSWER_BYTES:
                        raise DataError(
                            "long-listing",
                            "the answer from {url} is too long to be a listing",
                            url=url,
                        )
            return bytes(answer)

        return self._retrying(url, attempt)

    def download(self, url: str, path: Path, version: Path | None = None) -> None:
        """Write a file. With a `version` to note the server's in, a later call can go on."""
        started = time.perf_counter()
        self.progress.start("downloading")
        headers = {"Accept-Encoding": "identity"}
        if version and version.is_file() and path.is_file():
            headers["If-Range"] = version.read_text("latin-1")
        try:
            with path.open("r+b" if "If-Range" in headers else "wb") as file:
                # A server refuses to send the nothing that is left of a whole file.
                file.seek(max(path.stat().st_size - 1, 0))
                self._retrying(url, lambda: self._continue(url, file, headers, version))
        finally:
            self.progress.finish("downloading", time.perf_counter() - started, reused=False)

    def _continue(
        self, url: str, file: IO[bytes], headers: dict[str, str], noted: Path | None
    ) -> None:
        """Ask for the rest; a server whose file has changed since sends all of it."""
        rest = {"Range": f"bytes={file.tell()}-"} if "If-Range" in headers else {}
        with _get(url, {}, headers | rest) as response:
            if response.status_code != 206:
                file.seek(0)
                file.truncate()
            if version := response.headers.get("ETag") or response.headers.get("Last-Modified"):
                headers["If-Range"] = version
                if noted:
                    noted.write_text(version, "latin-1")
            length = response.headers.get("Content-Length", "")
            total = file.tell() + int(length) if length.isdecimal() else None
            for block in response.iter_content(_BLOCK_BYTES):
                file.write(block)
                self.progress.advance(file.tell(), total)

    def _retrying(self, url: str, attempt: Callable[[], Result]) -> Result:
        pauses = iter(PAUSES)
        while True:
            try:
                return attempt()
            except requests.RequestException as error:
                status = None if error.response is None else error.response.status_code
                passing = status in _PASSING_STATUSES or isinstance(error, _PASSING_ERRORS)
                cause = _cause(error, status)
                if not passing:
                    kind = NotFoundError if status == 404 else DataError
                    raise kind(
                        "download-refused", "cannot download {url}: {cause}", url=url, cause=cause
                    ) from error
                if (pause := next(pauses, None)) is None:
                    raise DataError(
                        "download-failed",
                        "cannot download {url}: {cause}; check the network, or try later",
                        url=url,
                        cause=cause,
                    ) from error
            self.progress.notice(f"Trying again in {pause:g} s, as {cause}.")
            time.sleep(pause)


def _get(url: str, query: Mapping[str, str], headers: Mapping[str, str]) -> requests.Response:
    headers = {"User-Agent": f"xgrasp/{__version__}", **headers}
    response = requests.get(url, query, headers=headers, stream=True, timeout=_TIMEOUT_SECONDS)
    if not response.ok:
        response.close()
        response.raise_for_status()
    return response


def _cause(error: requests.RequestException, status: int | None) -> str:
    if status is not None:
        return f"the server answered with HTTP status {status}"
    if isinstance(error, requests.exceptions.SSLError):
        return "no secure connection could be made"
    if isinstance(error, requests.exceptions.ChunkedEncodingError):
        return "the connection broke off"
    if isinstance(error, _PASSING_ERRORS):
        return "the server could not be reached"
    return "it is not a usable web address" if isinstance(error, ValueError) else str(error)

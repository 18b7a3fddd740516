"""One request, capped in size and time. It knows no proxies, cookies or passwords, and follows no redirect."""

import socket
import ssl
import time
from collections.abc import Container, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from email.message import Message
from http.client import HTTPException
from importlib.metadata import version
from threading import Timer
from urllib.parse import quote, urlsplit

from urllib3 import HTTPHeaderDict, Retry
from urllib3.connection import HTTPConnection
from urllib3.exceptions import HTTPError, InvalidHeader

from footpath.config.errors import FootpathError
from footpath.config.settings import SpiderSettings
from footpath.importer.spider.errors import FetchError
from footpath.importer.spider.guard import Guard
from footpath.importer.spider.urls import PORTS, host_of, normalised, origin_of

AGENT = "Footpath"
MOST_REDIRECTS = 5


@dataclass(frozen=True, slots=True)
class Response:
    url: str
    status: int
    headers: HTTPHeaderDict
    media_type: str
    charset: str | None
    body: bytes
    cut: bool
    """The body went on beyond the limit."""

    @property
    def is_redirect(self) -> bool:
        return self.status in (301, 302, 303, 307, 308) and "Location" in self.headers

    @property
    def is_failure(self) -> bool:
        return self.status in (408, 429) or self.status >= 500

    def target(self) -> str:
        # Headers arrive as Latin-1, whatever their bytes mean.
        return normalised(quote(self.headers["Location"], safe=bytes(range(128)), encoding="latin-1"), self.url)

    def retry_after(self) -> float:
        try:
            return Retry().parse_retry_after(self.headers.get("Retry-After", "0"))
        except (InvalidHeader, ValueError, OverflowError):
            return 0


class Fetcher:
    def __init__(self, settings: SpiderSettings, guard: Guard, contact: str) -> None:
        self._guard, self._seconds = guard, settings.timeout_seconds
        self._agent = f"{AGENT}/{version('footpath')} (+{quote(contact, safe='%/:?=&[]')})"
        self._tls = ssl.create_default_context()
        if settings.ca_file:
            try:
                self._tls.load_verify_locations(settings.ca_file)
            except OSError as error:
                raise FootpathError(f"spider.ca_file must hold certificates in PEM: {settings.ca_file}") from error

    def get(self, url: str, limit: int, headers: Mapping[str, str], types: Container[str] | None = None) -> Response:
        """`limit` counts bytes after decompression. The body of an error, or of a type not named, is left unread."""
        parts, host = urlsplit(url), host_of(url)
        port, deadline = parts.port or PORTS[parts.scheme], time.monotonic() + self._seconds
        sent = {"Host": parts.netloc, "User-Agent": self._agent, "Accept-Encoding": "gzip", "Connection": "close"}
        with (
            self._guard.open(host, port, deadline) as plain,
            self._watched(plain, deadline),
            closing(HTTPConnection(host, port, timeout=self._seconds)) as connection,
        ):
            connection.sock = self._tls.wrap_socket(plain, server_hostname=host) if parts.scheme == "https" else plain
            path = url.removeprefix(origin_of(url))
            connection.request("GET", path, headers={**sent, **headers}, preload_content=False)
            with connection.getresponse() as answer:
                kind = Message()
                kind["Content-Type"] = answer.headers.get("Content-Type", "text/html")
                media_type, charset = kind.get_content_type(), kind.get_content_charset()
                wanted = 200 <= answer.status < 300 and (types is None or media_type in types)
                body = answer.read(limit + 1, decode_content=True) if wanted else b""
                return Response(
                    url, answer.status, answer.headers, media_type, charset, body[:limit], len(body) > limit
                )

    @contextmanager
    def _watched(self, plain: socket.socket, deadline: float) -> Iterator[None]:
        """Cuts the line at the deadline. A socket's own timeout starts anew with every byte."""
        line = plain.dup()  # TLS takes over the original

        def cut() -> None:
            with suppress(OSError):
                line.shutdown(socket.SHUT_RDWR)

        plain.settimeout(self._seconds)
        timer = Timer(deadline - time.monotonic(), cut)
        timer.daemon = True
        timer.start()
        try:
            yield
        except ssl.SSLCertVerificationError as error:
            raise FetchError(f"The certificate is not trusted: {error.verify_message.rstrip('.')}.") from error
        except (OSError, ValueError, HTTPException, HTTPError) as error:
            if time.monotonic() < deadline:
                raise FetchError(f"The answer was broken ({type(error).__name__}).") from error
        finally:
            timer.cancel()
            timer.join()
            line.close()
        # A body of no stated length looks complete when it is cut.
        if time.monotonic() >= deadline:
            raise FetchError(f"The answer took more than {self._seconds:g} seconds.")

"""A web site on loopback, and a network in which every connection ends at that site."""

import socket
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from footpath.importer.spider.guard import Guard

PUBLIC = "93.184.215.14"
"""Only ever an answer of the stand-in resolver, and an argument of the stand-in for connecting."""


class Request(NamedTuple):
    path: str
    headers: dict
    time: float


def article(name, links=(), head=""):
    prose = "".join(
        f"<p>In year {year} the {name} is pruned to an open goblet, so that light and air reach every spur, "
        "and the fruit is thinned in early summer.</p>"
        for year in range(1, 5)
    )
    menu = "".join(f'<li><a href="{link}">Menu entry</a></li>' for link in links)
    return (
        f"<html><head><title>{name}</title>{head}</head><body><nav><ul>{menu}</ul></nav>"
        f"<article>{prose}</article><footer>All rights reserved</footer></body></html>"
    )


class Site:
    """`pages` maps a path to HTML, to (status, headers, body), or to a function that writes to the connection."""

    def __init__(self, port):
        self.port, self.pages, self.requests = port, {}, []
        self.answers, self.connections = {}, []

    @property
    def paths(self):
        return [request.path for request in self.requests]

    def guard(self, allowed=()):
        def connect(address, seconds):
            self.connections.append(address)
            return socket.create_connection(("127.0.0.1", self.port), seconds)

        return Guard(allowed, lambda host: self.answers.get(host, [PUBLIC]), connect)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server.site
        site.requests.append(Request(self.path, dict(self.headers), time.monotonic()))
        page = site.pages.get(self.path, (404, {}, ""))
        with suppress(OSError):
            if callable(page):
                page(self.wfile)
            else:
                self._answer(*((200, {}, page) if isinstance(page, str) else page))

    def _answer(self, status, headers, body):
        if "ETag" in headers and self.headers["If-None-Match"] == headers["ETag"]:
            status, body = 304, ""
        body = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        for name, value in ({"Content-Type": "text/html", "Content-Length": len(body)} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def serving(tls=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.site = Site(server.server_port)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server.site
        finally:
            server.shutdown()

"""Stands between the sidecar and the wiki, and holds one chosen call until a fault has done its work."""

import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Lock, Thread

from demo.server import HOST
from tests.soak.moments import PULL


class Trap:
    def __init__(self, moment, late):
        """A late trap holds the wiki's answer, and any other the request."""
        self.moment, self.late = moment, late or moment == PULL
        self.connection = self.answer = self.reply = None
        self.released = Event()

    def release(self, reply=None):
        """With a reply, the sidecar gets those bytes, and the call goes no further."""
        if not self.released.is_set():
            self.reply = reply
            self.released.set()

    def catches(self, body, answer):
        wanted = f"action={self.moment.action}&".encode() in body and self.moment.sign.encode() in body
        return wanted and self.late == (answer is not None) and (self.moment != PULL or b'"kind"' in answer)

    def wait_for_hang_up(self):
        with suppress(ConnectionError):
            self.connection.recv(1)


class Proxy(ThreadingHTTPServer):
    def __init__(self, wiki_port):
        super().__init__((HOST, 0), _Forwarder)
        self.wiki_port, self.trap, self._springing = wiki_port, None, Lock()
        self.shift = 0
        """Seconds by which the wiki's clock is wrong for the sidecar's calls."""

    def hold(self, connection, body, answer):
        """Returns the trap, if one has held the call."""
        with self._springing:
            if not ((trap := self.trap) and trap.catches(body, answer)):
                return None
            self.trap, trap.connection = None, connection
        trap.released.wait()
        return trap


class _Forwarder(BaseHTTPRequestHandler):
    def do_POST(self):
        body, proxy = self.rfile.read(int(self.headers["Content-Length"])), self.server
        trap = proxy.hold(self.connection, body, None)
        if not trap or trap.reply is None:
            answer = self._ask_wiki(body)
            if trap := trap or proxy.hold(self.connection, body, answer):
                trap.answer = answer
        with suppress(ConnectionError):
            self.wfile.write(trap.reply if trap and trap.reply is not None else answer)

    def _ask_wiki(self, body):
        headers = dict(self.headers) | {"Accept-Encoding": "identity"}
        if shift := self.server.shift:
            headers["X-Soak-Time"] = str(time.time() + shift)
        with closing(HTTPConnection(HOST, self.server.wiki_port)) as wiki:
            wiki.request("POST", "/api.php", body, headers)
            answer = wiki.getresponse()
            lines = [f"HTTP/1.0 {answer.status} {answer.reason}", *map(": ".join, answer.getheaders()), "", ""]
            return "\r\n".join(lines).encode() + answer.read()


@contextmanager
def proxy_for(wiki):
    with Proxy(wiki.port) as proxy:
        Thread(target=proxy.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()

"""Stands between the sidecar and the wiki, and holds one chosen call until a fault has done its work."""

import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Lock, Thread

from demo.server import HOST
from tests.soak.moments import DELIVER, PULL


class Trap:
    def __init__(self, moment, late):
        """A late trap holds the wiki's answer, and any other the request."""
        self.moment, self.late = moment, late or moment == PULL
        self.connection = self.answer = self.reply = None
        self.released = Event()
        self.work_waits = False

    def release(self, reply=None):
        """With a reply, the sidecar gets those bytes, and the call goes no further."""
        if not self.released.is_set():
            self.reply = reply
            self.released.set()

    def catches(self, body, answer):
        has_work = self.moment != PULL or b'"kind"' in (answer or b"")
        return self._is_for(body) and self.late == (answer is not None) and has_work and not self.turns_away(body)

    def turns_away(self, body):
        """A request to deliver does not show whether mail waits, so only the one that is caught may find it."""
        is_shut = not self.work_waits or (self.connection and not self.released.is_set())
        return self.moment == DELIVER and is_shut and self._is_for(body)

    def _is_for(self, body):
        return f"action={self.moment.action}&".encode() in body and self.moment.sign.encode() in body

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
            if not ((trap := self.trap) and not trap.connection and trap.catches(body, answer)):
                return None
            trap.connection = connection
        trap.released.wait()
        return trap


class _Forwarder(BaseHTTPRequestHandler):
    def do_POST(self):
        body, proxy = self.rfile.read(int(self.headers["Content-Length"])), self.server
        if (trap := proxy.trap) and trap.turns_away(body):
            return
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

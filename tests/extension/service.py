"""A stand-in for the sidecar's query service, written from docs/protocol-service.md."""

import hmac
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.extension.protocol import status


class StandIn:
    """Answers each path from `answers`, with a value or a function of the request, and keeps the signed requests."""

    def __init__(self, secret):
        self.answers = {
            "/recommend": {"entries": []},
            "/interests": {"pages": []},
            "/views": {"views": []},
            "/nudge": lambda request: {"pages": request["pages"][::-1]},
        }
        self.status = 200
        self.stalled = False
        self.requests = []
        self._secret = secret.encode()
        self._stopping = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def announce(self, sidecar, starters=()):
        sidecar.acknowledge([], status(servicePort=self.port, starters=list(starters)))

    def recommend(self, *pages, because=0):
        self.answers["/recommend"] = {"entries": [{"page": page, "because": because} for page in pages]}

    def estimate(self, interests):
        reading = {"views": 3, "seconds": 140.5, "last": 1798899950}
        pages = [{"page": page, "interest": interest} | reading for page, interest in interests.items()]
        self.answers["/interests"] = {"pages": pages}

    def asked(self, path):
        return [request for asked, request in self.requests if asked == path]

    def stop(self):
        self._stopping.set()
        self._server.shutdown()
        self._server.server_close()

    def _answer(self, path, body, signature):
        request = json.loads(body)
        expected = hmac.new(self._secret, path.encode() + b"\n" + body, "sha256").hexdigest()
        if signature != expected or abs(request["time"] - time.time()) > 300:
            return 403, {"error": "Bad signature"}
        self.requests.append((path, request))
        if self.stalled:
            self._stopping.wait(30)
        answer = self.answers[path]
        return self.status, answer(request) if callable(answer) else answer

    def _handler(self):
        service = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                code, answer = service._answer(self.path, body, self.headers["X-Footpath-Signature"])
                if not service._stopping.is_set():
                    self.send_response(code)
                    self.end_headers()
                    self.wfile.write(json.dumps(answer).encode())

            def log_message(self, *_):
                """Keeps the tests' output clean."""

        return Handler

"""A proxy on loopback that names its client, since a beacon from a closing tab carries no header that a test adds."""

from contextlib import closing, contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from demo.server import HOST


@contextmanager
def proxy_for(wiki, address):
    """Yields Playwright's `proxy` option. Requests for anything but the wiki are refused."""

    class Forwarder(BaseHTTPRequestHandler):
        def forward(self):
            if not self.path.startswith(f"{wiki.url}/"):
                return self.send_error(403)
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            headers = dict(self.headers) | {"X-Forwarded-For": address}
            with closing(HTTPConnection(HOST, wiki.port)) as upstream:
                upstream.request(self.command, self.path.removeprefix(wiki.url), body, headers)
                answer = upstream.getresponse()
                self.send_response_only(answer.status)
                for header in answer.getheaders():
                    self.send_header(*header)
                self.end_headers()
                return self.wfile.write(answer.read())

        do_GET = do_POST = forward  # noqa: N815

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer((HOST, 0), Forwarder) as server:
        server.handle_error = lambda *_: None  # a closing tab does not wait for its answers
        Thread(target=server.serve_forever, args=[0.05]).start()
        try:
            yield {"server": f"http://{HOST}:{server.server_port}", "bypass": "<-loopback>"}
        finally:
            server.shutdown()

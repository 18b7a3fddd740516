"""What stands in front of a wiki may answer in its place."""

from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from demo.server import HOST
from footpath.bridge.wiki.errors import WikiError
from footpath.bridge.wiki.session import Session
from footpath.config.settings import WikiSettings

OK = b"HTTP/1.0 200 OK\r\n\r\n"
TOKEN = OK + b'{"query": {"tokens": {"logintoken": "t"}}}'


@pytest.mark.parametrize(
    ("replies", "words"),
    [
        ([OK + b"null"], "API's JSON"),
        ([OK + b'{"error": "upstream"}'], "API's JSON"),
        ([TOKEN, b"HTTP/1.0 307 Moved\r\nLocation: /w/api.php?a=b\r\n\r\n"], "redirects to /w/api.php. "),
        ([b"HTTP/1.0 413 Too Large\r\n\r\n"], "too large"),
        ([b"HTTP/1.0 200 OK\r\nX-Database-Lag: 9\r\nRetry-After: 5\r\n\r\n{}"], "replicas lag"),
        ([OK + b'{"error": {"code": "internal_api_error_DBError", "info": "SELECT"}}'], r"with DBError\. See its log"),
        ([TOKEN, OK + b'{"login": {"result": "WrongToken"}}'], "refused the login"),
    ],
)
def test_an_odd_answer_is_one_clear_error_and_nothing_is_sent_again(replies, words):
    waiting = [*replies, OK]

    class Front(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            self.wfile.write(waiting.pop(0))

    with HTTPServer((HOST, 0), Front) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            with pytest.raises(WikiError, match=words):
                Session(WikiSettings(api_url=f"http://{HOST}:{server.server_port}/api.php")).call("footpathpull")
        finally:
            server.shutdown()
    assert waiting == [OK]

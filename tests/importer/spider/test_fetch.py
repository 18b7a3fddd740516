import gzip
import ssl
import subprocess
import threading
import time
import tracemalloc
from dataclasses import replace
from ipaddress import ip_network

import pytest

from footpath.config.settings import SpiderSettings
from footpath.importer.spider.errors import FetchError, RefusedError
from footpath.importer.spider.fetch import Fetcher
from tests.web import PUBLIC, serving

URL = "http://pears.test/"
INSIDE = """
127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 192.0.0.9 198.18.0.1 224.0.0.1 240.0.0.1
255.255.255.255 :: ::1 fe80::1 fe80::1%eth0 fc00::1 fec0::1 ff0e::1 ::ffff:127.0.0.1 ::ffff:a00:1 ::10.0.0.1
::ffff:0:a00:1 64:ff9b::7f00:1 64:ff9b:1::1 2002:a00:1:: 2001:0:1::1 2001:db8::1
"""


@pytest.fixture
def site():
    with serving() as served:
        served.pages["/"] = "Pears"
        yield served


def get(guard, url=URL, limit=1000, **settings):
    return Fetcher(SpiderSettings(**settings), guard, "https://wiki.test/Übersicht").get(url, limit, {})


def test_no_connection_is_made_to_an_address_that_is_not_public(site):
    for address in INSIDE.split():
        for answer in ([address], [PUBLIC, address]):
            site.answers["pears.test"] = answer
            with pytest.raises(RefusedError, match="allowed_networks"):
                site.guard().open("pears.test", 80, time.monotonic() + 5)
    assert not site.connections


def test_public_addresses_and_allowed_networks_are_reached(site):
    guard = site.guard([ip_network("10.1.0.0/16")])
    for address in (PUBLIC, "2a00:1::1", f"64:ff9b::{PUBLIC}", "10.1.2.3", "::ffff:10.1.2.3"):
        site.answers["pears.test"] = [address]
        assert get(guard).body == b"Pears"
    site.answers["pears.test"] = ["10.2.0.1"]
    with pytest.raises(RefusedError):
        get(guard)


def test_the_address_that_was_checked_is_the_one_connected_to(site):
    answers = iter([[PUBLIC], ["127.0.0.1"]])
    guard = replace(site.guard(), resolve=lambda _: next(answers))
    get(guard)
    with pytest.raises(RefusedError):
        get(guard)
    assert site.connections == [(PUBLIC, 80)]


def test_it_names_itself_and_takes_nothing_from_the_environment(site, monkeypatch, tmp_path):
    (tmp_path / "netrc").write_text("machine pears.test login ada password secret")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    with serving() as proxy:
        for name in ("http_proxy", "HTTP_PROXY", "all_proxy"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{proxy.port}")
        get(site.guard())
    [request] = site.requests
    assert (proxy.requests, site.connections, request.path) == ([], [(PUBLIC, 80)], "/")
    assert request.headers.keys() == {"Host", "User-Agent", "Accept-Encoding", "Connection"}
    assert request.headers["Host"] == "pears.test"
    assert request.headers["User-Agent"].startswith("Footpath/")
    assert request.headers["User-Agent"].endswith("(+https://wiki.test/%C3%9Cbersicht)")


def test_the_certificate_must_be_trusted_and_for_the_host(tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    options = "req -x509 -newkey ed25519 -nodes -subj /CN=pears.test -addext subjectAltName=DNS:pears.test"
    subprocess.run(["openssl", *options.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with serving(tls) as site:
        site.pages |= {"/": "Pears", "/slow": drip(b"HTTP/1.0 200 OK\r\n\r\n")}
        assert get(site.guard(), "https://pears.test/", ca_file=certificate).body == b"Pears"
        assert site.connections == [(PUBLIC, 443)]
        with pytest.raises(FetchError, match="not trusted"):
            get(site.guard(), "https://pears.test/")
        with pytest.raises(FetchError, match="mismatch"):
            get(site.guard(), "https://plums.test/", ca_file=certificate)
        with pytest.raises(FetchError, match="took more"):
            get(site.guard(), "https://pears.test/slow", ca_file=certificate, timeout_seconds=0.3)


def test_the_size_is_capped_after_decompression(site):
    site.pages["/"] = (200, {"Content-Encoding": "gzip"}, gzip.compress(b" " * 30_000_000, 1))
    tracemalloc.start()
    response = get(site.guard(), limit=200_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (response.cut, response.body) == (True, b" " * 200_000)
    assert peak < 5_000_000


def drip(start):
    def write(connection):
        connection.write(start)
        for _ in range(500):
            connection.write(b"a")
            time.sleep(0.02)

    return write


@pytest.mark.parametrize("start", [b"HTTP/1.0 200 OK\r\nServer: ", b"HTTP/1.0 200 OK\r\n\r\n"])
def test_a_slow_drip_is_cut_off(site, start):
    site.pages["/"], began = drip(start), time.monotonic()
    with pytest.raises(FetchError, match="took more"):
        get(site.guard(), timeout_seconds=0.3)
    assert time.monotonic() - began < 5


def test_a_slow_resolver_is_not_waited_for(site):
    over = threading.Event()
    with pytest.raises(FetchError, match="timed out"):
        get(replace(site.guard(), resolve=lambda _: over.wait(10) and []), timeout_seconds=0.1)
    over.set()


@pytest.mark.parametrize(
    "page",
    [(200, {"Content-Length": 99}, "Half"), (200, {"Content-Encoding": "gzip"}, "Plain"), lambda to: to.write(b"?\n")],
)
def test_a_broken_answer_is_a_failure(site, page):
    site.pages["/"] = page
    with pytest.raises(FetchError, match="broken"):
        get(site.guard())

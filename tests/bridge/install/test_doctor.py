import contextlib
import re
import socket
import ssl
import subprocess
import threading
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from demo.wiki import BOT_LOGIN
from footpath.bridge.install.doctor import examine
from footpath.bridge.install.extension_folder import table_names
from footpath.bridge.install.findings import Verdict


@pytest.fixture
def doctor(monkeypatch, tmp_path):
    """Examines a wiki, with some `FOOTPATH_` variables changed, and returns the findings by link."""

    def examined(wiki, **changes):
        changed = {f"FOOTPATH_{name}": str(value) for name, value in changes.items()}
        with monkeypatch.context() as patch:
            for name, value in (wiki.sidecar_environment | {"FOOTPATH_HOME": str(tmp_path)} | changed).items():
                patch.setenv(name, value)
            return {finding.link: finding for finding in examine()}

    return examined


def broken(findings):
    return {link: finding.text for link, finding in findings.items() if finding.verdict is Verdict.BROKEN}


@contextlib.contextmanager
def behind_tls(wiki, folder):
    certificate, key = folder / "ca.pem", folder / "key.pem"
    options = ["-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=wiki", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(["openssl", "req", *options, "-out", certificate, "-keyout", key], check=True, capture_output=True)

    class Proxy(BaseHTTPRequestHandler):
        def relay(self):
            with contextlib.closing(HTTPConnection("127.0.0.1", wiki.port)) as inner:
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                inner.request(self.command, self.path, body, dict(self.headers))
                reply = inner.getresponse()
                self.send_response_only(reply.status)
                for header in reply.getheaders():
                    self.send_header(*header)
                self.end_headers()
                self.wfile.write(reply.read())

        do_GET = do_POST = relay  # noqa: N815

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    with ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"https://127.0.0.1:{server.server_port}/api.php", certificate
        finally:
            server.shutdown()


def test_it_follows_a_wiki_from_new_to_working(wiki, store_url, footpath):
    environment = wiki.sidecar_environment | {"FOOTPATH_STORE__URL": store_url}
    wiki.add_pages({"Quince": "The quince is a pome, like the [[pear]].", "Pear": "The pear is a pome."})
    wiki.add_accounts(["Ada"])

    def warnings():
        return re.findall(r"^warning +(\w+)", footpath("doctor", **environment), re.MULTILINE)

    assert warnings() == ["sidecar", "lists", "views"]
    wiki.session("Ada").view("Quince")
    footpath("run", "--once", **environment)
    assert warnings() == ["sidecar"]


def test_each_wrong_setting_breaks_its_own_link(make_wiki, doctor):
    wiki = make_wiki()
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        nowhere = f"127.0.0.1:{closed.getsockname()[1]}"
        mistakes = [
            ("WIKI__API_URL", "", "settings", "footpath install"),
            ("WIKI__API_URL", "wiki.example", "settings", "wiki.api_url"),
            ("STORE__URL", f"mysql+pymysql://root:hunter2@{nowhere}/store", "store", "store.url"),
            ("WIKI__API_URL", f"http://{nowhere}/api.php", "address", "wiki.api_url"),
            ("WIKI__API_URL", f"{wiki.url}/w/api.php", "address", "wiki.api_url"),
            ("WIKI__PASSWORD", "a" * 32, "login", "wiki.password"),
            ("WIKI__SECRET", "other", "secret", "$wgFootpathSecret"),
        ]
        for name, value, link, fix in mistakes:
            found = broken(doctor(wiki, **{name: value}))
            assert list(found) == [link]
            assert fix in found[link]
            assert "hunter2" not in found[link]


def test_each_fault_of_the_wiki_is_named(wiki, doctor, monkeypatch):
    wiki.add_accounts(["Ada"])
    wiki.session("Ada").view("Main Page")
    wiki.sql("UPDATE footpath_outbox SET fpo_time = 1600000000")
    assert list(broken(doctor(wiki))) == ["backlog"]

    wiki.configure("$wgReadOnly = 'Backup';")
    assert "$wgReadOnly" in broken(doctor(wiki))["writing"]

    wiki.configure("$wgReadOnly = false; $wgFootpathRelated = false;")
    assert doctor(wiki)["switch"].verdict is Verdict.WARNING

    for table in table_names():
        wiki.sql(f"DROP TABLE IF EXISTS {table}")
    wiki.restart()
    assert "update" in broken(doctor(wiki))["tables"]

    monkeypatch.setattr("footpath.bridge.wiki.session.PROTOCOL", 99)
    assert "footpath install" in broken(doctor(wiki))["protocol"]

    wiki.sql("DELETE FROM user_groups WHERE ug_group = 'footpath'")
    assert "group `footpath`" in broken(doctor(wiki))["right"]

    wiki.settings_file.write_text(re.sub(r"wfLoadExtension\( 'Footpath'.*", "", wiki.settings_file.read_text()))
    findings = doctor(wiki)
    assert list(broken(findings)) == ["extension"]
    assert findings["login"] == ("login", Verdict.OK, BOT_LOGIN)


def test_a_private_ca_has_to_be_named(make_stock, tree, footpath, tmp_path):
    wiki = make_stock(settings="$wgCookieDomain = '.wiki.example'; $wgCookieSecure = true;")
    with behind_tls(wiki, tmp_path) as (address, certificate):
        printed = footpath("install", tree, "--yes", "--api-url", address, status=1)
        assert re.search(r"broken +certificate .*wiki.ca_file", printed)
        footpath("install", tree, "--yes", "--ca-file", certificate)
        assert re.search(r"ok +certificate +trusted", footpath("doctor"))


def test_a_settings_file_that_anyone_may_read_is_pointed_out(make_wiki, doctor, tmp_path):
    (tmp_path / "footpath.toml").touch()
    (tmp_path / "footpath.toml").chmod(0o644)
    assert "chmod 600" in doctor(make_wiki())["settings"].text

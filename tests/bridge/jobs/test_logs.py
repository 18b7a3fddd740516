"""Whatever fails, the sidecar's log holds no secret and nothing about a reader."""

import json
import os
import subprocess
import sys
import time
from contextlib import closing

import pytest
import sqlalchemy as sa

from demo.server import process_group
from demo.sidecar import FOOTPATH
from footpath.bridge.install.doctor import examine
from footpath.bridge.jobs import intake
from footpath.bridge.store import schema
from footpath.bridge.store.database import StoreError, open_store
from footpath.bridge.wiki.messages import Overflow
from footpath.config.settings import Settings

NAME, MEMBER, PROXY_PASSWORD = "Telltale", 7654321, "hunter2"
ECHO = f"echo '<html>{NAME} {MEMBER}', json_encode( [ $_POST, $_SERVER ] );"
WIKI_FAULTS = {
    "did not answer in": f"{ECHO} exit;",
    "answered 500": f"http_response_code( 500 ); {ECHO} exit;",
    "RuntimeException": "$wgHooks['ApiCheckCanExecute'][] = static fn ( $module ) => !$module->isInternal() "
    f"?: throw new RuntimeException( 'No row for {NAME}, {MEMBER}' );",
    " in Pull": "",
}
FAILING_THREADS = f"""
import threading, warnings
from unittest.mock import Mock
from footpath.bridge.jobs import logs
from footpath.bridge.service.server import application
logs.start()
member = int("{MEMBER}")
fail = lambda *_: {{}}[member]
app = application(Mock(), Mock(), Mock(), "secret")
app.get("/failing")(fail)
app.test_client().get("/failing")
warnings.warn(str(member))
threading.Thread(target=fail).start()
raise ValueError(member) from OSError(2, "No such file", str(member))
"""


def test_the_log_and_the_doctor_tell_of_failures_and_losses_and_give_nothing_away(make_wiki, tmp_path, monkeypatch):
    wiki, log = make_wiki(), tmp_path / "log"
    fields = json.dumps({"member": MEMBER, "source": [NAME], "views": NAME})
    wiki.sql(f"INSERT INTO footpath_outbox VALUES (NULL, 'id', {int(time.time())}, 'views', NULL, 1, '{fields}')")
    wiki.sql(f"INSERT INTO footpath_tally VALUES ({int(time.time()) // 86400}, 'overflow', 1234)")
    working = wiki.settings_file.read_text()
    environment = wiki.sidecar_environment | {
        "FOOTPATH_HOME": str(tmp_path / "home"),
        "FOOTPATH_WIKI__API_URL": wiki.api_url.replace("//", f"//proxy:{PROXY_PASSWORD}@"),
        "FOOTPATH_SCHEDULE__POLL_SECONDS": "0.02",
    }
    for name, value in environment.items():
        monkeypatch.setenv(name, value)

    def await_line(told):
        deadline = time.monotonic() + 60
        while told not in log.read_text():
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.05)

    wiki.configure("exit;")
    findings = list(examine())
    with log.open("wb") as output, process_group([str(FOOTPATH), "run"], os.environ, output):
        for told, fault in WIKI_FAULTS.items():
            wiki.settings_file.write_text(f"{working}\n{fault}")
            await_line(told)
        wiki.sql("DELETE FROM footpath_outbox")
        await_line("dropped 1,234 views")
    findings += examine()
    assert "dropped 1,234 views" in str(findings)
    wiki.take_errors()
    for private in (NAME, str(MEMBER), PROXY_PASSWORD, wiki.bot_password, wiki.secret):
        assert private not in log.read_text() + str(findings)


def test_a_traceback_from_any_thread_says_where_but_not_with_what():
    log = subprocess.run([sys.executable, "-c", FAILING_THREADS], capture_output=True, text=True).stderr
    assert (log.count("KeyError"), log.count("in <lambda>"), log.count("ValueError")) == (2, 2, 1)
    assert "FileNotFoundError: No such file" in log
    assert str(MEMBER) not in log


def test_the_stores_errors_quote_neither_a_row_nor_a_password(mariadb_store_url, tmp_path):
    row = {"member": MEMBER, "page": 1, "rating": 1, "correction": 0, "registered": 0}
    store = open_store(Settings(home=tmp_path, store={"url": mariadb_store_url}))
    with closing(store), pytest.raises(StoreError, match="Duplicate") as twice, store.writing() as transaction:
        transaction.connection.execute(sa.insert(schema.rating), [row, row])
    assert str(MEMBER) not in str(twice.value)
    for url in (f"{mariadb_store_url}?password=hunter2", mariadb_store_url.replace("root@", "root:hunter2@")):
        with pytest.raises(StoreError, match="Access denied") as refused:
            open_store(Settings(home=tmp_path, store={"url": url}))
        assert "hunter2" not in str(refused.value)


def test_each_loss_of_views_is_logged_once(tmp_path, caplog):
    with closing(open_store(Settings(home=tmp_path))) as store:
        for views, day in ((0, 0), (1200, 9), (1200, 9), (1300, 9), (100, 9), (50, 40)):
            intake.tell_of_overflow(store, Overflow(views=views, day=day))
    assert [message.partition("dropped ")[2].split()[0] for message in caplog.messages] == ["1,200", "1,300", "50"]

import dataclasses
import operator
import os
import shutil
import signal
import socket
import sys
import threading
from collections import Counter
from itertools import count, islice

import numpy as np
import pytest
import sqlalchemy as sa
from scipy import sparse

from footpath.bridge.cli.terminal import open_home
from footpath.bridge.jobs import indexing, learning
from footpath.bridge.jobs.cluster import ClusterError, connected, preferred
from footpath.bridge.jobs.exploring import Explorer
from footpath.bridge.store import model_file, pages, schema
from footpath.config.settings import ClusterSettings
from footpath.importer import log
from footpath.learner import hebbian, ordering
from footpath.learner.library import spaces
from footpath.learner.records import Site
from footpath.learner.spread import in_turn
from footpath.recommender.topics.atlas import Atlas
from tests.benchmarks.access_log import write_log
from tests.benchmarks.large_wiki import make_links, make_pages, make_views
from tests.cluster import Cluster, wait_until

LINKS = make_links(400)


@pytest.fixture(scope="module")
def standing(tmp_path_factory):
    """A cluster with one worker, which no test kills."""
    with Cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        (cluster.folder / "packages").mkdir()
        cluster.worker = cluster.add_worker(PYTHONPATH=str(cluster.folder / "packages"))
        yield cluster


@pytest.fixture
def home(footpath, monkeypatch):
    """With pages, and parts so small that there are several of each kind."""
    monkeypatch.setattr(log, "BLOCK_LINES", 1000)
    monkeypatch.setattr(ordering, "SMALLEST_PART", 300)
    monkeypatch.setattr(spaces, "LARGEST_PART", 150)
    store, settings = open_home()
    with store.writing() as transaction:
        pages.save(transaction, [(page, "") for page in make_pages(LINKS)])
    store.close()
    (settings.home / "import.key").write_bytes(bytes(32))
    return settings.home


@pytest.fixture
def dead_address(monkeypatch):
    monkeypatch.setenv("FOOTPATH_CLUSTER__TIMEOUT_SECONDS", "0.2")
    with socket.create_server(("127.0.0.1", 0)) as mute:
        yield f"127.0.0.1:{mute.getsockname()[1]}"


def plain(value):
    """Records and arrays as what can be compared, bit for bit."""
    if dataclasses.is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in dataclasses.fields(value)}
    if sparse.issparse(value):
        return [plain(array) for array in (value.data, value.indices, value.indptr)]
    return (value.shape, value.tobytes()) if isinstance(value, np.ndarray) else value


def outcome():
    store, settings = open_home()
    columns = [column for column in schema.view.c if column.name != "arrived"]
    with store.reading() as transaction:
        views = transaction.connection.execute(sa.select(*columns).order_by(*columns)).all()
    return views, plain(model_file.MODEL.read(settings.home).model), plain(indexing.FILE.read(settings.home).library)


def test_a_cluster_that_loses_a_worker_midway_learns_what_one_machine_does(
    standing, footpath, home, tmp_path, monkeypatch
):
    doomed = standing.add_worker(dies_in=hebbian.count.__name__)
    write_log(path := tmp_path / "access.log", make_views(LINKS, 1500, days=2))
    path.write_text(f"torn\n{path.read_text()}torn again\n")
    shutil.copytree(home, other := tmp_path / "other")
    said, skipped = footpath("learn", "--index", "--log", path), footpath.notes
    expected = outcome()

    monkeypatch.setenv("FOOTPATH_HOME", str(other))
    standing.wait_for_workers(2)
    told = footpath("learn", "--cluster", standing.address, "--log", path)

    assert doomed.wait(5) == -signal.SIGKILL
    assert standing.work_of(doomed)[:1] + standing.work_of(doomed)[-1:] == ["sift", "count"]
    assert {"sift", "count", "fit_space"} <= set(standing.work_of(standing.worker))
    assert outcome() == expected
    assert len(expected[0]) == 1500
    assert "400 documents in 4 parts" in told
    assert [line.rsplit(" in ", 1)[0] for line in told.splitlines()] == [
        line.rsplit(" in ", 1)[0] for line in said.splitlines()
    ]
    assert [line for line in footpath.notes.splitlines() if "skipped" in line] == [
        line for line in skipped.splitlines() if "skipped" in line
    ]
    assert "line 6002 skipped" in skipped


def test_no_address_name_or_referrer_is_spread(tmp_path):
    whole = '10.0.0.7 - Ada [14/Mar/2024:09:30:00 +0000] "GET /wiki/Fig HTTP/1.1" 200 5 "//mail" "Firefox" "192.0.2.9"'
    (path := tmp_path / "access.log").write_text(f"{whole}\n{whole[:60]}{whole}\n{whole[:30]}")
    sent = []

    def noting(work, shared, parts):
        sent.extend(parts)
        return in_turn(work, shared, sent)

    (view,) = log.read_log(path, Site(), print, print, Counter(), noting)
    assert view.reader.startswith("192.0.2.9 ")
    assert sent == [[("14/Mar/2024:09:30:00 +0000", "GET /wiki/Fig HTTP/1.1", "200", "Firefox"), None, None]]


class Counting(int):
    sendings = 0

    def __reduce__(self):
        Counting.sendings += 1
        return int, (int(self),)


def test_endless_parts_stream_and_an_interrupt_leaves_nothing_on_the_cluster(standing):
    standing.wait_for_workers(1)
    parts = count()

    def interrupted():
        with connected(ClusterSettings(address=standing.address)) as spread:
            results = spread(operator.add, Counting(100), parts)
            assert list(islice(results, 9)) == list(range(100, 109))
            assert (next(parts), Counting.sendings) == (10, 1)
            threading.Timer(0.1, os.kill, [os.getpid(), signal.SIGINT]).start()
            list(results)

    with pytest.raises(KeyboardInterrupt):
        interrupted()
    wait_until(lambda: not standing.ask(lambda client: client.who_has()), 5)


def test_a_worker_of_another_version_is_named(standing, footpath, home):
    standing.wait_for_workers(1)
    (other := standing.folder / "packages" / "footpath-0.0.1.dist-info").mkdir()
    (other / "METADATA").write_text("Name: footpath\nVersion: 0.0.1\n")
    refusal = footpath.refusal("learn", "--cluster", standing.address)
    shutil.rmtree(other)
    assert "has Footpath 0.0.1. Install Footpath" in refusal


def test_a_failing_part_is_one_line(standing):
    standing.wait_for_workers(1)
    failure = pytest.raises(ClusterError, match=r"failed at a task \(ZeroDivisionError: division by zero\)\.$")
    with connected(ClusterSettings(address=standing.address)) as spread, failure:
        list(spread(operator.truediv, 1, [1, 0]))


def test_work_outlasts_every_worker_that_held_it_but_not_the_scheduler(footpath, home, tmp_path, monkeypatch):
    write_log(path := tmp_path / "access.log", make_views(LINKS, 10))
    with Cluster(tmp_path) as cluster:
        holder = cluster.add_worker()
        with connected(ClusterSettings(address=cluster.address, timeout_seconds=100)) as spread:

            def parts():
                yield from (1, 2)
                holder.kill()
                cluster.add_worker(dies_in="sift")
                yield from (3, 4)

            assert list(spread(operator.add, 10, parts())) == [11, 12, 13, 14]

            monkeypatch.setenv("FOOTPATH_CLUSTER__TIMEOUT_SECONDS", "1")
            command = "learn", "--cluster", cluster.address, "--log", path
            assert "has lost all its workers" in footpath.refusal(*command)
            assert "has no workers" in footpath.refusal(*command)

            threading.Timer(0.2, cluster.scheduler.kill).start()
            with pytest.raises(ClusterError, match="Lost the scheduler"):
                list(spread(operator.add, 10, [1]))
    assert "10 new views" in footpath("import", "log", path)
    assert not model_file.MODEL.stamp(home)


def test_mistakes_are_refused_in_a_line(footpath, home, dead_address, monkeypatch):
    assert "after --log" in footpath.refusal("learn", "access.log")
    assert "is not a scheduler's address" in footpath.refusal("learn", "--cluster", "dask")
    assert footpath.refusal("learn", "--cluster", dead_address).startswith("Cannot reach a Dask scheduler at 127.")
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "footpath[cluster]" in footpath.refusal("learn", "--cluster", dead_address)
    assert not model_file.MODEL.stamp(home)


def test_the_sidecar_fits_on_its_cluster_or_else_alone(standing, home, dead_address, monkeypatch, caplog):
    monkeypatch.setenv("FOOTPATH_CLUSTER__ADDRESS", dead_address)
    assert preferred(learning.refit, *open_home())
    assert "This fit is done here instead" in caplog.text

    standing.wait_for_workers(1)
    monkeypatch.setenv("FOOTPATH_CLUSTER__ADDRESS", standing.address)
    monkeypatch.delenv("FOOTPATH_CLUSTER__TIMEOUT_SECONDS")
    before = len(standing.work_of(standing.worker))
    preferred(indexing.refit, *open_home())
    assert standing.work_of(standing.worker)[before:] == ["fit_space"] * 4


def test_learning_indexes_once_search_is_in_use_and_a_sidecar_takes_that_up(footpath, home):
    store, settings = open_home()
    explorer = Explorer(store, settings)
    assert "Indexed" not in footpath("learn")
    model = learning.stored_model(store, settings).model
    footpath("search", "w1")
    assert "Indexed" in footpath("learn")
    explorer.update(model, Atlas())
    assert len(explorer.directory.library.cards) == 400
    assert not explorer.fit_is_due(indexing.FILE.read(home).fitted_at + 7200)

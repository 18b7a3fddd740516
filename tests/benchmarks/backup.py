"""Times `footpath backup` and `footpath restore` on a store of random views, and measures their memory.

python -m tests.benchmarks.backup [--views 2000000] [--mariadb]
"""

import argparse
import os
import subprocess
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

import sqlalchemy as sa

from demo.mariadb import MariaDB
from demo.sidecar import FOOTPATH, NOT_INHERITED
from footpath.bridge.store.database import open_store
from footpath.config.settings import Settings

FILL = """
    WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < :views)
    INSERT INTO store_view (reader, id, added, visit, page, time, seconds, marks, arrived)
    SELECT i / 10 - (1 << 62), random(), 1, random(), abs(random() % 100000), :now - i / 7.0, i % 180, 0, :now FROM n
"""


def measure(label, home, *words, url=""):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(NOT_INHERITED)}
    environment |= {"FOOTPATH_HOME": str(home), "FOOTPATH_STORE__URL": url}
    began = time.monotonic()
    process = subprocess.Popen([FOOTPATH, *words], env=environment, stdout=subprocess.DEVNULL)
    _, status, used = os.wait4(process.pid, 0)
    assert not status
    cpu, wall = used.ru_utime + used.ru_stime, time.monotonic() - began
    print(f"{label}: {cpu:.1f} s of CPU, {wall:.1f} s in all, {used.ru_maxrss / 1024:.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--views", type=int, default=2_000_000)
    parser.add_argument("--mariadb", action="store_true")
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        home, file = folder / "home", folder / "backup"
        with closing(open_store(Settings(home=home))) as store, store.writing() as transaction:
            transaction.connection.execute(sa.text(FILL), {"views": options.views, "now": int(time.time())})
        measure("backup from SQLite", home, "backup", file)
        print(f"file: {file.stat().st_size / 2**20:.0f} MB")
        measure("restore to SQLite", home, "restore", file, "--yes")
        if options.mariadb:
            server = MariaDB(folder / "mariadb")
            server.start()
            stack.callback(server.stop)
            url = server.store_url(server.new_database())
            measure("restore to MariaDB", home, "restore", file, url=url)
            measure("backup from MariaDB", home, "backup", file, "--overwrite", url=url)


if __name__ == "__main__":
    main()

"""A throwaway MariaDB server on loopback, for wikis and stores alike."""

import getpass
import os
import secrets
import subprocess
from pathlib import Path
from typing import Any

import pymysql

from demo.server import HOST, Server, free_port


class MariaDB:
    """Its one account is `root`, without a password. Stopping kills it, so a restart is a recovery from a crash."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.port = free_port()
        self._server: Server | None = None
        # Debian keeps the server in /usr/sbin, which is not on an ordinary user's path.
        self._environment = {**os.environ, "PATH": f"{os.environ['PATH']}{os.pathsep}/usr/sbin"}
        self._options = [
            "--no-defaults",
            f"--datadir={folder / 'data'}",
            f"--tmpdir={folder}",
            "--innodb-log-file-size=16M",
            "--innodb-file-per-table=0",
            # A commit reaches the operating system, which is enough to survive a killed server.
            "--innodb-flush-log-at-trx-commit=2",
            "--debug-no-sync",
        ]
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(
            ["mariadb-install-db", *self._options, "--auth-root-authentication-method=normal", "--skip-test-db"],
            env=self._environment,
            check=True,
            capture_output=True,
        )

    def start(self) -> None:
        listen = [f"--bind-address={HOST}", f"--port={self.port}", "--socket=mariadb.sock"]
        # The server needs --user to run as root. The set-up script must not get it: it would re-own system files.
        command = ["mariadbd", *self._options, *listen, f"--user={getpass.getuser()}"]
        self._server = Server(command, self.port, self.folder / "server.log", self._environment)

    def stop(self) -> None:
        if self._server:
            self._server.stop()
            self._server = None

    def sql(self, *statements: str, database: str | None = None) -> list[tuple[Any, ...]]:
        """Runs the statements and returns the rows of the last."""
        connection = pymysql.connect(
            host=HOST, port=self.port, user="root", database=database, autocommit=True, ssl_disabled=True
        )
        with connection, connection.cursor() as cursor:
            for statement in statements:
                cursor.execute(statement)
            return list(cursor.fetchall())

    def new_database(self) -> str:
        name = f"db{secrets.token_hex(6)}"
        self.sql(f"CREATE DATABASE {name}")
        return name

    def copy_database(self, original: str) -> str:
        name = self.new_database()
        statements = []
        for (table,) in self.sql("SHOW TABLES", database=original):
            statements.append(f"CREATE TABLE `{table}` LIKE {original}.`{table}`")
            statements.append(f"INSERT INTO `{table}` SELECT * FROM {original}.`{table}`")
        self.sql(*statements, database=name)
        return name

    def store_url(self, database: str) -> str:
        return f"mysql+pymysql://root@{HOST}:{self.port}/{database}"

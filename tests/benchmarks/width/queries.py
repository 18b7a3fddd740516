"""What each query did, from MariaDB's slow log."""

import re
from typing import NamedTuple

from demo.mariadb import MariaDB

CALLER = re.compile(r"/\* *(?:MediaWiki\\Extension\\)?(.*?) *\*/")
TABLE = re.compile(r"\b(?:FROM|INTO|UPDATE)\s+(?:/\*.*?\*/\s*)?`(\w+)`")


class Query(NamedTuple):
    name: str
    """Its verb, its first table and the method that made it."""
    seconds: float
    examined: int
    used: int
    """The rows that it sent or changed."""
    scans: bool
    sorts: bool
    text: str
    """With the plan that it ran by."""

    @property
    def is_footpaths(self) -> bool:
        return "footpath" in self.name.lower()


class QueryLog:
    def __init__(self, server: MariaDB) -> None:
        self._path, self._read = server.folder / "queries.log", 0
        settings = {
            "slow_query_log_file": f"'{self._path}'",
            "long_query_time": 0,
            "log_slow_filter": "''",
            "log_slow_verbosity": "'query_plan,explain'",
            # Rows that the storage engine filters out of an index would not count as examined.
            "optimizer_switch": "'index_condition_pushdown=off'",
            "slow_query_log": 1,
        }
        server.sql(*(f"SET GLOBAL {name} = {value}" for name, value in settings.items()))

    def take(self) -> list[Query]:
        """Those on tables since the last call."""
        with self._path.open("rb") as file:
            file.seek(self._read)
            text, self._read = file.read().decode(errors="replace"), file.tell()
        return [query for entry in text.split("# User@Host:")[1:] if (query := _parse(entry))]


def _parse(entry: str) -> Query | None:
    head, _, statement = re.split(r"(SET [\w=,]*timestamp=\d+;\n)", entry, maxsplit=1)
    if not (table := TABLE.search(statement)):
        return None
    figures, caller = dict(re.findall(r"(\w+): ([\w.]+)", head)), CALLER.search(statement)
    plan = re.findall(r"(?m)^# explain: (.*)", head)
    return Query(
        name=f"{statement.split()[0]} {table[1]} in {caller[1] if caller else '?'}",
        seconds=float(figures["Query_time"]),
        examined=int(figures["Rows_examined"]),
        used=int(figures["Rows_sent"]) + int(figures["Rows_affected"]),
        scans=figures.get("Full_scan") == "Yes",
        sorts=figures.get("Filesort") == "Yes",
        text="\n".join([" ".join(statement[:700].split()), *plan]),
    )

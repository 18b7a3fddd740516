"""Puts rows into a wiki's database in bulk."""

import csv
import itertools
import time
from collections.abc import Iterable

from demo.wiki import Wiki
from footpath.learner.records import Page

NULL = "NULL"


def load(wiki: Wiki, table: str, columns: str, rows: Iterable[tuple], **same: object) -> None:
    """`same` gives the columns that all rows share. Of rows with one key, the first counts."""
    path = wiki.folder / "rows.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows((*row, *same.values()) for row in rows)
    names = ", ".join(itertools.chain(columns.split(), same))
    layout = "CHARACTER SET binary FIELDS TERMINATED BY ',' ENCLOSED BY '\"' ESCAPED BY ''"
    wiki.sql(f"LOAD DATA INFILE '{path}' IGNORE INTO TABLE `{table}` {layout} ({names})")
    path.unlink()


def timestamp(seconds: float) -> str:
    return time.strftime("%Y%m%d%H%M%S", time.gmtime(seconds))


def key_of(page: Page) -> tuple[int, str]:
    """Its namespace and title as the database has them."""
    return page.namespace, page.name.replace(" ", "_")

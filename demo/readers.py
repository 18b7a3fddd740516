"""Simulated readers of the demo wiki. Most follow links; some come with an errand that no link serves."""

import csv
import random
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path

from demo import community, orchard
from footpath.importer.titles import Titles
from footpath.importer.wikitext import WikitextReader
from footpath.learner.records import Page, Site
from footpath.recommender.weeks import WEEK, week_of

VISITS = 2500
DAYS = 70
AIMLESS = 18
"""Visits without an errand, for each one with a given errand."""

# No page of an errand links to the next, so only reading can bring them together.
ERRANDS = (
    ("Cherry", "Netting"),
    ("Blueberry", "Collecting rainwater"),
    ("Apricot", "Hand pollination", "Spring frost"),
    ("Restoring an old tree", "Ladder safety"),
    ("Plum", "Wasps"),
    ("Strawberry", "Jam"),
    ("Grafting", "Tool care"),
    ("Apple juice", "Compost"),
    ("Quince", "Fire blight"),
    ("Codling moth", "Helpful wildlife"),
)
IN_SEASON = (ERRANDS[2], ERRANDS[4], ERRANDS[5])
"""These errands have been much commoner since the start of last week."""


def write_visits(path: Path) -> None:
    """Writes the same visits every time, dated in the weeks before today."""
    chance = random.Random(1)
    links = _links()
    today = datetime.now(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
    starts = sorted(
        today - timedelta(days=chance.randint(1, DAYS), hours=-chance.uniform(7, 22)) for _ in range(VISITS)
    )
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(("visit", "time", "page", "seconds"))
        for visit, time in enumerate(starts, 1):
            grown = time > datetime.now(UTC) - timedelta(days=community.EXPANDED_DAYS_AGO)
            in_season = time.timestamp() >= week_of(today.timestamp()) - WEEK
            for title, usual in _visit(chance, links, ERRANDS + 6 * IN_SEASON * in_season):
                seconds = usual // 3 + 1 if title in community.EXPANDED[:2] and not grown else usual
                writer.writerow((visit, f"{time:%Y-%m-%dT%H:%M:%SZ}", title, seconds))
                time += timedelta(seconds=seconds + chance.randint(1, 8))


def _links() -> dict[str, list[str]]:
    """The links in each article's own text. Readers seldom use the navigation box, so templates are left out."""
    pages = orchard.pages()
    reader = WikitextReader(Titles(Site()), lambda title: None, pages)
    records = [reader.read(Page(id=0, title=title), text) for title, text in pages.items() if ":" not in title]
    articles = {page.title: page for page in records if page.categories}
    return {title: [link for link in page.links if link in articles] for title, page in articles.items()}


def _visit(
    chance: random.Random, links: dict[str, list[str]], errands: Sequence[Sequence[str]]
) -> Iterator[tuple[str, int]]:
    """Pages with their reading times. A page that was the point of the visit is read for longer."""
    on_errand = chance.random() < len(errands) / (len(errands) + AIMLESS)
    read = list(chance.choice(errands)) if on_errand else [chance.choice(list(links))]
    for title in read:
        yield title, chance.randint(30, 120)
    while chance.random() < (0.3 if on_errand else 0.75):
        unread = [link for link in links[read[-1]] if link not in read]
        if not unread:
            return
        read.append(chance.choice(unread))
        yield read[-1], round(3 + chance.lognormvariate(3.1, 0.7))

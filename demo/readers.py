"""The simulation's readers on the demo wiki. Most follow links; some come with an errand that no link serves."""

import csv
import random
from datetime import UTC, datetime, timedelta
from pathlib import Path

import numpy as np

from demo import community, orchard
from footpath.importer.titles import Titles
from footpath.importer.wikitext import WikitextReader
from footpath.lab.simulation.reader import Manner, Reader, Web
from footpath.lab.simulation.truth import Truth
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
MANNER = Manner(seconds=26, spread=0.5, bulk=0.1, noise=2, skimming=0.2, searching=0)
"""Only errands are searched for, so that each surprise in a box has a reason."""


def write_visits(path: Path) -> None:
    """Writes the same visits every time, dated in the weeks before today."""
    chance = random.Random(1)
    links = _links()
    titles, web = list(links), _web(links)
    reader = Reader(web)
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
            errand = chance.choice([*ERRANDS, *6 * in_season * IN_SEASON, *AIMLESS * [()]])
            for step in web.receive(reader, list(map(titles.index, errand))):
                title, usual = titles[step.page], round(step.seconds)
                seconds = usual // 3 + 1 if title in community.EXPANDED[:2] and not grown else usual
                writer.writerow((visit, f"{time:%Y-%m-%dT%H:%M:%SZ}", title, seconds))
                time += timedelta(seconds=seconds + chance.randint(1, 8))
    web.close()


def _links() -> dict[str, list[str]]:
    """The links in each article's own text. Readers seldom use the navigation box, so templates are left out."""
    pages = orchard.pages()
    reader = WikitextReader(Titles(Site()), lambda title: None, pages)
    records = [reader.read(Page(id=0, title=title), text) for title, text in pages.items() if ":" not in title]
    articles = {page.title: page for page in records if page.categories}
    return {title: [link for link in page.links if link in articles] for title, page in articles.items()}


def _web(links: dict[str, list[str]]) -> Web:
    """Pages are related if they link to the same pages, or to each other."""
    titles = list(links)
    near = np.array([[other == title or other in links[title] for other in titles] for title in titles], float)
    return Web(Truth.even(near @ near.T), MANNER, [list(map(titles.index, own)) for own in links.values()], seed=1)

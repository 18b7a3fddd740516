"""A query with marks inside the service, beside a plain query of bm25s, on 100,000 made-up pages.

python -m tests.benchmarks.search_speed [PAGES]
"""

import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import bm25s
import numpy as np
import Stemmer

from footpath.bridge.jobs import exploring, indexing
from footpath.bridge.service.explore import ExploreAnswers
from footpath.bridge.service.questions import Exploration
from footpath.bridge.store import pages as stored_pages
from footpath.bridge.store.database import open_store
from footpath.config.settings import Settings
from footpath.recommender.explore.directory import Request
from footpath.recommender.explore.ranking import Marks
from footpath.recommender.topics.atlas import Atlas
from tests.benchmarks.large_wiki import make_links, make_pages
from tests.benchmarks.timing import seconds, verdict

QUERIES, QUERY_WORDS, RESULTS = 400, 4, 10


def main(size, home):
    pages, settings = list(make_pages(make_links(size))), Settings(home=home)
    store = open_store(settings)
    with store.writing() as transaction:
        stored_pages.save(transaction, [(page, "") for page in pages])
    began = time.process_time()
    directory = exploring.directory_of(indexing.refit(store, settings), Atlas())
    print(
        f"{size:,} pages in {len(directory.library.spaces.rows)} spaces, indexed in {time.process_time() - began:.0f} s"
    )
    service, peer = ExploreAnswers(store, lambda: directory), bm25s.BM25()
    options = {"stemmer": Stemmer.Stemmer("en"), "show_progress": False}
    peer.index(bm25s.tokenize([page.text for page in pages], **options), show_progress=False)

    def plain(text):
        return peer.retrieve(bm25s.tokenize(text, return_ids=False, **options), k=RESULTS, show_progress=False)

    random, laps = np.random.default_rng(0), []
    for source in random.integers(size, size=QUERIES):
        text = " ".join(random.choice(pages[source].text.split(), QUERY_WORDS))
        first = directory.find(Request(text=text)).ranking.positions[:RESULTS].tolist()
        ids = [directory.library.cards[place].id for place in first]
        marked = Exploration(time=0, text=text, relevant=ids[::2], notRelevant=ids[1::2], limit=RESULTS)
        rivals = (
            partial(plain, text),
            partial(directory.find, Request(text=text, marks=Marks(first[::2], first[1::2]))),
            partial(service.explore, marked),
            partial(directory.find, Request(text=text)),
        )
        laps.append([seconds(rival) for rival in rivals])
    theirs, ranking, whole, unmarked = 1000 * np.median(laps, axis=0)
    print(f"bm25s: {theirs:.2f} ms. Without marks, which takes two passes: {unmarked:.2f} ms, {unmarked / theirs:.2f}×")
    verdict("Ranking with ten marks", f"{ranking:.2f} ms, {ranking / theirs:.2f}×", ranking <= 2 * theirs, "2×")
    verdict(
        "With snippets from the store, and branches",
        f"{whole:.2f} ms, {whole / theirs:.2f}×",
        whole <= 2 * theirs,
        "2×",
    )
    return directory, service, marked


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(int(sys.argv[1]) if sys.argv[1:] else 100_000, Path(folder))

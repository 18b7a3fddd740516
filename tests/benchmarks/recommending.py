"""A recommendation in the service, beside ALS and during a refit: `python -m tests.benchmarks.recommending`."""

import argparse
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from implicit.als import AlternatingLeastSquares
from scipy import sparse
from threadpoolctl import threadpool_limits

from footpath.bridge.jobs import learning
from footpath.bridge.jobs.upkeep import Task
from footpath.bridge.jobs.worker import Worker
from footpath.bridge.service.answers import Answers
from footpath.bridge.service.questions import Question
from footpath.bridge.store.database import open_store
from footpath.config.settings import Settings
from footpath.recommender.offers import Offers
from tests.benchmarks.large_wiki import fill_store, make_links, make_views
from tests.benchmarks.timing import seconds, verdict

PAUSE_SECONDS = 0.005


def fit_als(views, size):
    """With its default 100 factors. The time of a recommendation does not depend on how long it was trained."""
    threadpool_limits(1, "blas")  # as implicit advises
    visits = np.unique(views.visit, return_inverse=True)[1]
    table = sparse.csr_matrix((np.ones(len(views), np.float32), (visits, views.page - 1)), (visits.max() + 1, size))
    als = AlternatingLeastSquares(iterations=1, random_state=0)
    als.fit(table[:100_000], show_progress=False)
    return als


def measure(home, size, count):
    settings, links = Settings(home=home), make_links(size)
    store, views = open_store(settings), make_views(links, count)
    fill_store(store, links, views)
    model, als = learning.refit(store, settings).model, fit_als(views, size)
    serving = model, Offers(model)
    answers, later = Answers(store, lambda: serving), make_views(links, 200_000, seed=1)
    order = np.argsort(later.visit, kind="stable")
    visits = iter(np.split(later.page[order], np.flatnonzero(np.diff(later.visit[order])) + 1))

    def ours(visit):
        question = Question(time=time.time(), visit=[{"page": page} for page in visit[-50:].tolist()])
        return seconds(lambda: answers.recommend(question))

    def rival(visit):
        row = sparse.csr_matrix((np.ones(len(visit), np.float32), (np.zeros(len(visit)), visit - 1)), (1, size))
        return seconds(lambda: als.recommend(0, row, recalculate_user=True))

    def paced(going):
        times = []
        while going(times):
            times.append(ours(next(visits)))
            time.sleep(PAUSE_SECONDS)
        return 1e3 * np.percentile(times, 99)

    own, theirs = 1e3 * np.median(
        [(ours(visit), rival(visit)) for visit in (next(visits) for _ in range(2000))], axis=0
    )
    idle, worker = paced(lambda times: len(times) < 3000), Worker(settings)
    worker.start({Task.FIT})
    busy = paced(lambda times: not worker.idle())
    return [
        verdict(
            "Beside ALS", f"{own:.2f} ms against {theirs:.2f} ms, {own / theirs:.2f}", own <= theirs / 2, "0.5 at most"
        ),
        verdict(
            "p99 in a refit", f"{busy:.2f} ms against {idle:.2f} ms, {busy / idle:.2f}", busy <= 3 * idle, "3 at most"
        ),
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=100_000)
    parser.add_argument("--views", type=int, default=5_000_000)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        sys.exit(not all(measure(Path(home), arguments.pages, arguments.views)))


if __name__ == "__main__":
    main()

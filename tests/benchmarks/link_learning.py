"""Link learning beside implicit's item-kNN, from arrays in memory: `python -m tests.benchmarks.link_learning`."""

import argparse
import resource
import sys
import warnings

import numpy as np
from implicit.nearest_neighbours import CosineRecommender
from scipy import sparse

from footpath.config.learning import Learning
from footpath.learner import hebbian
from footpath.learner.catalogue import Catalogue
from footpath.learner.kernels import THREADS
from footpath.learner.ordering import number
from footpath.learner.recency import Recency
from footpath.learner.records import Page, Site
from footpath.learner.strengths import WIDTH
from tests.benchmarks.large_wiki import make_links, make_views
from tests.benchmarks.timing import race, verdict


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=100_000)
    parser.add_argument("--views", type=int, default=5_000_000)
    arguments = parser.parse_args()
    warnings.filterwarnings("ignore", module="implicit")  # about a conversion of its own
    size, learning = arguments.pages, Learning()
    views = make_views(make_links(size), arguments.views)
    catalogue = Catalogue(Site()).updated([Page(id=place + 1, title=str(place)) for place in range(size)])

    def ours():
        hebbian.learn(views, catalogue, Recency.fit(views.time, size, learning.old_view), learning, WIDTH)

    def matrix():
        visits = number(views.visit)[0]  # several times as quick as np.unique, so the peer loses nothing here
        return sparse.csr_matrix((np.ones(len(views)), (visits, views.page - 1)))

    def fit(visits):
        CosineRecommender(num_threads=THREADS).fit(visits, show_progress=False)

    ours()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    ready = matrix()
    own, whole, bare = race([ours, lambda: fit(matrix()), lambda: fit(ready)], 7)
    print(f"{len(views):,} views, {size:,} pages, {THREADS} threads")
    print(f"Footpath {own:.2f} s; item-kNN {whole:.2f} s from the same arrays, {bare:.2f} s from a ready matrix")
    met = [
        verdict("Speed beside item-kNN", f"{whole / own:.2f}×", whole >= 2 * own, "2×"),
        verdict("Beside its fit alone", f"{bare / own:.2f}×", bare >= 2 * own, "2×"),
        verdict("Peak memory, with the views", f"{peak:.2f} GB", peak < 1.5, "under 1.5 GB"),
    ]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()

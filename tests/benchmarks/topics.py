"""How well topics agree with a wiki's top-level categories, which they never see, and how steady they are.

python -m tests.benchmarks.topics EXPORT VISITS.csv
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import normalized_mutual_info_score
from sknetwork.clustering import Louvain

from footpath.bridge.jobs import importing
from footpath.bridge.store import facts, views
from footpath.bridge.store import pages as stored_pages
from footpath.bridge.store.database import open_store
from footpath.config.settings import Settings
from footpath.learner.model import fit, study
from footpath.learner.sealed import Sealed
from footpath.recommender.explore.shelving import category_tree
from footpath.recommender.topics.atlas import Atlas, chart
from tests.benchmarks.timing import verdict


def read(settings, export, visits):
    store = open_store(settings)
    importing.import_dump(store, export, lambda _: None)
    importing.import_visits(store, settings, visits, lambda *_: None, lambda _: None)
    with store.reading() as transaction:
        return facts.SITE.read(transaction), stored_pages.since(transaction)[0], views.current(transaction)


def subjects(articles, records):
    """By position, the category below the single top of the tree; −1 for a page without one."""
    tree = category_tree(articles, records)
    paths = [tree.path(min(own)) if len(own) else [] for own in np.split(tree.filed.indices, tree.filed.indptr[1:-1])]
    return np.array([path[1] if len(path) > 1 else -1 for path in paths])


def main(settings, export, visits):
    site, records, read_so_far = read(settings, export, visits)
    writing = study(site, records, settings.learning)
    articles = [page for _, page in writing.catalogue.holders(records)]
    earlier = read_so_far[np.argsort(read_so_far.time)[: int(len(read_so_far) / 1.05)]]
    before = chart(fit(writing, earlier, Sealed.empty(), settings.learning), Atlas())
    after = chart(fit(writing, read_so_far, Sealed.empty(), settings.learning), before)

    truth, parents = subjects(articles, records), {one.id: one.parent for one in before.topics}
    homes = {one.page: one.topics[0] for one in before.members}
    words = TfidfVectorizer(stop_words="english", sublinear_tf=True, min_df=2).fit_transform(p.text for p in articles)
    links = (writing.links + writing.links.T).sign().tocsr()
    found = {
        "Footpath": np.array([parents.get(homes.get(page.id), 0) for page in articles]),
        "k-means on TF-IDF": KMeans(len(set(truth) - {-1}), n_init=10, random_state=0).fit_predict(words),
        "Louvain on links": Louvain(random_state=0).fit_predict(links),
    }
    for name, labels in found.items():
        agreement = normalized_mutual_info_score(truth[truth >= 0], labels[truth >= 0])
        print(f"{name:20}{len(set(labels)):4} clusters, NMI {agreement:.3f}")
    kept = np.mean([homes.get(one.page) == one.topics[0] for one in after.members])
    verdict("Pages that keep their lower topic after 5% more visits", f"{kept:.1%}", kept >= 0.9, "90%")
    names = {(one.id, one.name) for one in before.topics}
    print(f"{len(names & {(one.id, one.name) for one in after.topics})} of {len(names)} topics keep their id and name")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        main(Settings(home=Path(home)), *map(Path, sys.argv[1:]))

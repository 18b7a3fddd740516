"""PageRank beside scikit-network's, and both authorities beside networkx's: `python -m tests.benchmarks.authority`."""

import sys
from itertools import count

import networkx
import numpy as np
from scipy import sparse
from sknetwork.ranking import PageRank

from footpath.learner.authority import hits, pagerank
from tests.benchmarks.large_wiki import make_links
from tests.benchmarks.timing import race, verdict

PAGES = 130_000


def main():
    links = make_links(PAGES)
    graph = sparse.csr_matrix((np.ones(links.size), (np.arange(PAGES).repeat(links.shape[1]), links.ravel())))
    graph.data[:] = 1
    network = networkx.from_scipy_sparse_array(graph, create_using=networkx.DiGraph)
    true_ranks = np.array(list(networkx.pagerank(network, tol=1e-15, max_iter=1000).values()))
    true_hits = np.array(list(networkx.hits(network, tol=1e-12)[1].values()))
    errors = [np.abs(pagerank(graph) - true_ranks).max(), np.abs(hits(graph) - true_hits).max()]
    print(f"{graph.nnz:,} links")
    met = [verdict(name, f"{e:.1e}", e < 1e-6, "1e-6") for name, e in zip(("PageRank", "HITS"), errors, strict=True)]

    def error(rounds):
        return np.abs(PageRank(n_iter=rounds, tol=0).fit_predict(graph) - true_ranks).max()

    enough = next(rounds for rounds in count(10, 2) if error(rounds) < 1e-6 or rounds > 100)
    rivals = {"its default 10 rounds": 10, f"the {enough} rounds that reach 1e-6": enough}
    for name, rounds in rivals.items():
        own, theirs = race([lambda: pagerank(graph), lambda n=rounds: PageRank(n_iter=n).fit_predict(graph)], 9)
        figure = f"{own:.3f} s against {theirs:.3f} s with an error of {error(rounds):.0e}, {theirs / own:.2f}×"
        met.append(verdict(f"Beside scikit-network with {name}", figure, own <= theirs, "1×"))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()

import networkx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from footpath.learner.authority import hits, pagerank

quick = settings(derandomize=True, max_examples=60, deadline=None)


def graph_of(seed, size, density):
    graph = sparse.random(size, size, density, "csr", np.float32, seed)
    return graph, networkx.from_scipy_sparse_array(graph.astype(float), create_using=networkx.DiGraph)


@quick
@given(st.integers(0, 999), st.integers(1, 60), st.sampled_from([0, 0.02, 0.1, 0.5]))
def test_pagerank_agrees_with_networkx(seed, size, density):
    graph, network = graph_of(seed, size, density)
    expected = list(networkx.pagerank(network, tol=1e-13, max_iter=1000).values())
    assert pagerank(graph) == pytest.approx(expected, abs=1e-6)


@quick
@given(st.integers(0, 999), st.integers(8, 60), st.sampled_from([0.05, 0.1, 0.5]))
def test_hits_agrees_with_networkx(seed, size, density):
    graph, network = graph_of(seed, size, density)
    assert hits(graph) == pytest.approx(list(networkx.hits(network, tol=1e-13)[1].values()), abs=1e-6)


@pytest.mark.parametrize("rank", [pagerank, hits])
@pytest.mark.parametrize(
    "rows", [np.zeros((0, 0)), [[0]], [[0, 0], [0, 0]], [[0, 1], [1, 0]], np.roll(np.eye(9), 1, 0)]
)
def test_pages_that_are_alike_rank_alike(rank, rows):
    ranks = rank(sparse.csr_matrix(np.array(rows, np.float32)))
    assert ranks == pytest.approx(np.ones(len(rows)) / max(len(rows), 1))

"""The directory: nodes that hold documents and other nodes. A wiki's categories have several parents, and cycles."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy.sparse.csgraph import breadth_first_order

from footpath.learner.arrays import Ids, Matrix, Positions, marked


@dataclass(frozen=True)
class Tree:
    keys: list[str]
    """As the protocol spells a branch."""
    names: list[str]
    children: Matrix
    """Nodes × nodes, with every edge that people made."""
    filed: Matrix
    """Documents × nodes."""

    @classmethod
    def of(cls, homes: Sequence[Iterable[str]], above: Mapping[str, Iterable[str]], names: Mapping[str, str]) -> Self:
        """From each document's keys, and each key's parents. Only keys with a name and a document below count."""
        keys = list(dict.fromkeys(key for own in homes for key in own if key in names))
        numbers, edges = {key: number for number, key in enumerate(keys)}, []
        for child, key in enumerate(keys):
            for parent in dict.fromkeys(above.get(key, ())):
                if parent in names and parent != key:
                    if parent not in numbers:
                        numbers[parent] = len(keys)
                        keys.append(parent)
                    edges.append((numbers[parent], child))
        filed = [(place, numbers[key]) for place, own in enumerate(homes) for key in set(own) if key in names]
        return cls(
            keys,
            [names[key] for key in keys],
            marked(edges, len(keys), len(keys)),
            marked(filed, len(homes), len(keys)),
        )

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {key: number for number, key in enumerate(self.keys)}

    @cached_property
    def parents(self) -> Ids:
        """One for each node, on a shortest way from the top, or −1. A cycle that hangs from nothing is opened."""
        parents, starts, below = np.full(len(self.keys), -2), self.children.indptr, self.children.indices
        tops = np.flatnonzero(np.bincount(below, minlength=len(parents)) == 0).tolist()
        # Keys were found from the documents upwards, so the last that is left over is among the highest.
        for roots in (tops, *([node] for node in reversed(range(len(parents))))):
            queue = deque(node for node in roots if parents[node] == -2)
            parents[list(queue)] = -1
            while queue:
                node = queue.popleft()
                fresh = [child for child in below[starts[node] : starts[node + 1]].tolist() if parents[child] == -2]
                parents[fresh] = node
                queue.extend(fresh)
        return parents

    def path(self, node: int) -> list[int]:
        """From the top down to the node."""
        nodes = [node]
        while self.parents[nodes[-1]] >= 0:
            nodes.append(self.parents.item(nodes[-1]))
        return nodes[::-1]

    def subtree(self, node: int) -> Ids:
        return np.asarray(breadth_first_order(self._graph, node, return_predecessors=False))

    def below(self, node: int) -> Positions:
        """The documents of its subtree, some of them more than once."""
        if self.children.indptr[node] == self.children.indptr[node + 1]:
            return self._members.indices[self._members.indptr[node] : self._members.indptr[node + 1]]
        return self._members[self.subtree(node)].indices

    @cached_property
    def _graph(self) -> Matrix:
        return self.children.astype(np.float64)

    @cached_property
    def _members(self) -> Matrix:
        return self.filed.T.tocsr()

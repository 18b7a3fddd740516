"""Sealed totals."""

from footpath.bridge.store import archives
from footpath.bridge.store.database import Transaction
from footpath.learner.arrays import Numbers
from footpath.learner.pairs import Pairs
from footpath.learner.sealed import Sealed
from footpath.learner.strengths import Strengths

NAME = "sealed"


def read(transaction: Transaction) -> Sealed:
    if not (arrays := archives.read(transaction, NAME)):
        return Sealed.empty()
    pairs = Pairs(arrays["starts"], arrays["targets"], arrays["values"])
    return Sealed(arrays["ids"], Strengths(pairs, arrays["totals"]))


def write(transaction: Transaction, totals: Sealed) -> None:
    pairs = totals.strengths.pairs
    arrays: dict[str, Numbers] = {"starts": pairs.starts, "targets": pairs.targets, "values": pairs.values}
    archives.write(transaction, NAME, {"ids": totals.ids, "totals": totals.strengths.totals, **arrays})

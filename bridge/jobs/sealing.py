"""Folds views that are past their time into totals with no reader in them, and deletes them."""

from footpath.bridge.store import facts, totals, views
from footpath.bridge.store.database import Store, Transaction
from footpath.learner import hebbian
from footpath.learner.model import Model


def seal(store: Store, model: Model, now: float) -> None:
    """The totals gain what the old views added to their readers' other views, so no reader is counted twice.

    On a huge wiki that takes a while, so the store stays open to writers meanwhile. If one of them touches an old view,
    the work is done again.
    """
    arrived_before = int(now) - views.RETAINED_SECONDS
    while True:
        with store.reading() as transaction:
            sealed, read_at, standing = None, transaction.generation, _standing(transaction)
            for read in views.expiring(transaction, arrived_before):
                both = [hebbian.learn(part, model.catalogue, model.recency, model.learning) for part in read]
                sealed = sealed or totals.read(transaction)
                sealed = sealed.with_more(both[0] - both[1], model.catalogue, model.learning.memory)
        if not sealed:
            return
        with store.writing() as transaction:
            if _standing(transaction) != standing:  # the model may no longer fit the store, and a new fit is due
                return
            if views.expire(transaction, arrived_before, read_at):
                totals.write(transaction, sealed)
                return


def _standing(transaction: Transaction) -> tuple[str, int]:
    return facts.IDENTITY.read(transaction), facts.OLDEST_USABLE.read(transaction)

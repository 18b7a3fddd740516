"""The box under an article: the strong entries of both lists, in turn."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest

import numpy as np

from footpath.learner.arrays import Numbers
from footpath.learner.model import Model
from footpath.learner.patched import columns_of
from footpath.recommender.candidates import Candidates, candidates
from footpath.recommender.exclusions import is_signpost
from footpath.recommender.offers import Offers
from footpath.recommender.related import ALIKE, Entry, Why, ranked

SHOWN = 6
PUBLISHED = 16
"""More than are shown, for members who want a longer box and to replace what a reader may not see."""
SOUGHT_SHARE = 0.02


def box(model: Model, offers: Offers, page: int, length: int = PUBLISHED) -> list[Entry]:
    """Unlinked and linked pages take turns, so at least half of any leading part is unlinked. Pins are left out."""
    record = model.catalogue.pages[page]
    if record is None or record.box_off or is_signpost(record, model.catalogue.site):
        return []
    found, offered = candidates(model, page, supported_only=True), offers.on(page)
    pinned = [model.catalogue.by_title.get(title, -1) for title in record.pins]
    strong = found.supported | (found.likeness >= ALIKE)
    if pinned:
        strong &= ~np.isin(found.targets, pinned)
    unlinked = strong & ~found.linked

    # Readers who come straight from here to a page that is not linked had to search for it, so even a hub is news.
    sought = unlinked & (found.clicks >= SOUGHT_SHARE * found.clicks.sum()) & (found.clicks > 0)
    support = np.where(sought, found.strength + found.clicks, found.strength * model.novelty[found.targets]) * unlinked
    first = islice(ranked(found, support, offered), 1)
    scores = (found.discover + found.next * sought) * _evidence(found) * unlinked
    new = list(islice(_distinct(chain(first, ranked(found, scores, offered))), length))
    known = islice(ranked(found, found.next * (strong & found.linked), offered), len(new))
    return [entry for turn in zip_longest(new, known) for entry in turn if entry][:length]


def displayed(model: Model, offers: Offers, page: int, length: int = SHOWN) -> list[Entry]:
    """What the wiki shows to a reader who may see everything."""
    record, catalogue = model.catalogue.pages[page], model.catalogue
    if record is None or record.box_off:
        return []
    barred = {None, page, *map(catalogue.by_title.get, record.vetoes)}
    pinned = [target for target in dict.fromkeys(map(catalogue.by_title.get, record.pins)) if target not in barred]
    linked = columns_of(model.link_rows, page)
    pins = [Entry(target, 1, Why.EDITORS, target in linked) for target in pinned if target is not None]
    return [*pins, *box(model, offers, page, length)][:length]


def _evidence(found: Candidates) -> Numbers:
    """A page that only its text speaks for counts by how alike it is."""
    return np.where(found.supported, 1, found.likeness)


def _distinct(entries: Iterable[Entry]) -> Iterator[Entry]:
    seen = set()
    for entry in entries:
        if entry.position not in seen:
            seen.add(entry.position)
            yield entry

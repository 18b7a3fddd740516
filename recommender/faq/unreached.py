"""Pages that nobody reaches any more."""

from collections.abc import Mapping, Sequence

import numpy as np

from footpath.learner.arrays import Doubles
from footpath.learner.authorship import Edit
from footpath.learner.model import Model
from footpath.learner.records import DAY
from footpath.learner.views import Views

SECONDS = 60 * DAY
MOST = 500


def unreached(model: Model, views: Views, ranks: Doubles, edits: Mapping[int, Sequence[Edit]], now: float) -> list[int]:
    """The ids of pages that were there and unread through two months of recording, the least linked first.

    Answers are read on their questions' pages, so they are left out.
    """
    since = now - SECONDS
    if views.time.min(initial=now) > since:
        return []
    read = set(np.unique(views.page[views.time > since]).tolist())
    found = (
        page.id
        for page in map(model.catalogue.pages.__getitem__, np.argsort(ranks, kind="stable").tolist())
        if page
        and page.id not in read
        and not page.is_response
        and any(edit.time < since for edit in edits.get(page.id, ()))
    )
    return list(found)[:MOST]

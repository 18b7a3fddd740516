"""Who would want to know that a page has changed."""

from collections.abc import Iterable
from dataclasses import dataclass

from footpath.learner.authorship import Edit
from footpath.learner.readership import Readership, stated_interest
from footpath.learner.records import DAY, Rating
from footpath.learner.views import Views

INTERESTING = 0.6
LATEST_SECONDS = 7 * DAY


@dataclass(frozen=True, slots=True)
class Alert:
    key: str
    user: int
    page: int
    revision: int
    since: int
    kind: str = "change"


def alerts(page: int, edit: Edit, views: Views, ratings: Iterable[Rating]) -> list[Alert]:
    """From the page's views and ratings. The editor is not told, nor anyone who has read the page since."""
    read = Readership.of(views[views.reader > 0])
    interests = dict(zip(read.reader.tolist(), read.interest.tolist(), strict=True))
    interests |= {one.member: stated_interest(one.level) for one in ratings}
    knowing = {edit.user, *read.reader[read.last > edit.time].tolist()}
    return [
        Alert(f"change/{member}/{edit.first}", member, page, edit.revision, edit.since)
        for member, interest in interests.items()
        if interest >= INTERESTING and member not in knowing
    ]

"""The sidecar's calls at which a fault may land."""

from typing import NamedTuple


class Moment(NamedTuple):
    action: str
    sign: str = ""
    """What the request's body holds if the call has work to do."""
    save: str = ""
    """What the script must do for the call to come."""
    by_worker: bool = False


PULL = Moment("footpathpull", "limit=1000")
ACKNOWLEDGE = Moment("footpathacknowledge", "events=%5B%22")
PAGES = Moment("footpathpages", save="edit")
REVISIONS = Moment("footpathrevisions", save="rewrite")
LISTS = Moment("footpathpublish", save="edit")
ANSWERS = Moment("footpathanswers", "standings=", "answer")
QUESTIONS = Moment("footpathquestions", "questions=", "ask")
DELIVER = Moment("footpathdeliver", save="answer")
SCORES = Moment("footpathscores", save="ask", by_worker=True)
NOTIFY = Moment("footpathnotify", save="rewrite", by_worker=True)

WRITES = (ACKNOWLEDGE, LISTS, ANSWERS, QUESTIONS, DELIVER, SCORES, NOTIFY)
ALL = (PULL, PAGES, REVISIONS, *WRITES)
IN_ANY_ORDER = (ACKNOWLEDGE, DELIVER, NOTIFY)

"""Works out the panels whose answers have changed. The answers stay in the wiki: the sidecar keeps nothing of them."""

import logging
import time

from footpath.bridge.wiki import panels as on_wiki
from footpath.bridge.wiki.client import Wiki
from footpath.bridge.wiki.errors import WikiError
from footpath.learner.consensus.release import release

log = logging.getLogger(__name__)


class PanelPublisher:
    def __init__(self, wiki: Wiki, fewest: int) -> None:
        """An item's result moves only once `fewest` members have changed their answers to it."""
        self._wiki, self._fewest, self._after = wiki, fewest, 0
        self._failed: dict[int, int] = {}

    def update(self, seconds: float) -> None:
        """Takes the panels in turn, so that a busy or broken one cannot hold up the others."""
        end = time.monotonic() + seconds
        while panel := on_wiki.next_changed(self._wiki, self._after):
            self._after = panel.page
            if self._failed.get(panel.page) != panel.version:
                self._publish(panel)
            if time.monotonic() > end:
                return
        self._after = 0

    def _publish(self, panel: on_wiki.Panel) -> None:
        try:
            ballots = {one.member: one.choices() for one in panel.ballots}
            on_wiki.publish(self._wiki, panel, release(panel.items, ballots, panel.version, panel.kept(), self._fewest))
        except WikiError:
            raise
        except Exception:  # Members write the answers, and must not be able to stop the sidecar.
            if panel.page not in self._failed:
                log.exception("The panel on page %d failed, and will be tried again when it changes.", panel.page)
            self._failed[panel.page] = panel.version
        else:
            self._failed.pop(panel.page, None)

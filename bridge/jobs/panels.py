"""Works out the panels whose answers have changed. The answers stay in the wiki: the sidecar keeps nothing of them."""

import time

from footpath.bridge.wiki import panels as on_wiki
from footpath.bridge.wiki.client import Wiki
from footpath.learner.consensus.panel import conclude


class PanelPublisher:
    def __init__(self, wiki: Wiki, fewest: int) -> None:
        """A result moves only once `fewest` members have changed it, or the change would show what one of them said."""
        self._wiki, self._fewest, self._after = wiki, fewest, 0

    def update(self, seconds: float) -> None:
        """Takes the panels in turn, so that a busy one cannot hold up the others."""
        end = time.monotonic() + seconds
        while panel := on_wiki.next_changed(self._wiki, self._after):
            self._after = panel.page
            self._publish(panel)
            if time.monotonic() > end:
                return
        self._after = 0

    def _publish(self, panel: on_wiki.Panel) -> None:
        result, competences = conclude(panel.items, {one.member: one.answers() for one in panel.ballots})
        fresh = {one.member for one in panel.ballots if one.fresh}
        changed = max(len(fresh), panel.counted - (len(panel.ballots) - len(fresh)))
        if changed >= self._fewest or not panel.counted or result.view == "few":
            on_wiki.publish(self._wiki, panel, competences, result, 0)
        else:
            own = {member: competences[member] for member in fresh & competences.keys()}
            on_wiki.publish(self._wiki, panel, own, None, self._fewest - changed)

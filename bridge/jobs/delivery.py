"""Has the wiki send the mail that waits."""

import logging
import time
from threading import Thread

from footpath.bridge.jobs import marks
from footpath.bridge.jobs.setbacks import Setbacks
from footpath.bridge.store.database import Store
from footpath.bridge.wiki.client import Wiki
from footpath.config.settings import Settings

POLLS_PER_DELIVERY = 12

log = logging.getLogger(__name__)


def deliver(wiki: Wiki) -> tuple[int, int]:
    """Until no mail is due. Returns how much was sent, and how much the mail server did not take."""
    total, failures, sent = 0, 0, 1
    while sent:
        sent, failed = wiki.deliver()
        total, failures = total + sent, failures + failed
    if failures:
        log.warning("The wiki's mail server did not take %d messages. They will be tried again.", failures)
    return total, failures


def keep_delivering(store: Store, settings: Settings) -> None:
    """In a thread with a login of its own, so that nothing waits for a slow mail server."""
    wiki, setbacks = marks.wiki_for(store, settings), Setbacks("Mail has to wait.")

    def loop() -> None:
        while True:
            time.sleep(POLLS_PER_DELIVERY * settings.schedule.poll_seconds)
            with setbacks.endured():
                wiki.pull(0)  # raises if the wiki's date has jumped, by which it would prune notices and give up mail
                marks.follow(store, wiki)
                deliver(wiki)

    Thread(target=loop, daemon=True).start()

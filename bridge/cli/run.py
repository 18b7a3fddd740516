"""`footpath run`."""

import logging
import signal
import sys
from typing import Annotated

import typer

from footpath.bridge.cli.terminal import notes, open_home


def run(
    once: Annotated[bool, typer.Option("--once", help="Do the waiting work and stop, as for cron.")] = False,
) -> None:
    """Follow the wiki: pull its events, learn, publish, and answer its questions."""
    from footpath.bridge.install.run_lock import sole_sidecar
    from footpath.bridge.jobs import logs
    from footpath.bridge.jobs.sidecar import Sidecar
    from footpath.bridge.wiki.client import Wiki

    store, settings = open_home()
    sidecar = Sidecar(settings, store, Wiki(settings.wiki))
    # Cron mails whatever is printed.
    logs.start(logging.WARNING if once and not notes.is_terminal else logging.INFO)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with sole_sidecar(settings.home):
        if once:
            sidecar.run_once()
        else:
            from footpath.bridge.service import monitoring
            from footpath.bridge.service.answers import Answers
            from footpath.bridge.service.explore import ExploreAnswers
            from footpath.bridge.service.faq import FaqAnswers
            from footpath.bridge.service.server import serve

            logging.getLogger(__name__).info("Following %s.", settings.wiki.api_url)
            monitoring.serve(settings)
            answers, faq = (
                Answers(store, lambda: sidecar.serving),
                FaqAnswers(store, lambda: sidecar.features.faq.latest),
            )
            explorer = ExploreAnswers(store, lambda: sidecar.features.explorer.directory)
            sidecar.run_forever(serve(answers, faq, explorer, settings))

"""The loop of `footpath run`: pull, fetch, learn, publish, report, organise, credit."""

import logging
import sys
import time
from collections.abc import Iterator
from typing import NoReturn

from footpath.bridge import vitals
from footpath.bridge.jobs import catalogue, crediting, delivery, intake, learning, marks, recovery, upkeep
from footpath.bridge.jobs.features import Features
from footpath.bridge.jobs.publisher import Publisher
from footpath.bridge.jobs.setbacks import Setbacks
from footpath.bridge.jobs.status import status
from footpath.bridge.jobs.sweeping import Sweep
from footpath.bridge.jobs.upkeep import Task
from footpath.bridge.jobs.worker import Worker
from footpath.bridge.store import model_file, pages, receipts
from footpath.bridge.store.database import Store
from footpath.bridge.store.model_file import Learned
from footpath.bridge.wiki.client import MOST_EVENTS, Wiki
from footpath.bridge.wiki.clock import CLOCK
from footpath.bridge.wiki.errors import ReadOnlyError
from footpath.bridge.wiki.messages import Pull, Status
from footpath.bridge.wiki.tenure import MismatchError, sidecar_name
from footpath.config.settings import Settings
from footpath.importer.titles import Titles
from footpath.learner.model import Model
from footpath.learner.records import Site
from footpath.recommender.offers import Offers
from footpath.recommender.personal import for_you
from footpath.recommender.profile import Step, profile

TURN_SECONDS = 3
"""How long one kind of work goes on before the others get a turn, so that new reading never waits for a big job."""
REPORT_SECONDS = 60
STARTERS = 40
LONGEST_RETRY_SECONDS = 15

log = logging.getLogger(__name__)


class Sidecar:
    def __init__(self, settings: Settings, store: Store, wiki: Wiki) -> None:
        self._settings, self._store, self._wiki = settings, store, wiki
        wiki.session.sidecar = sidecar_name(settings.home)
        self.features = Features(settings, store, wiki)
        self._titles = Titles(Site())
        self._told_at = 0.0
        self._service_port = self._drained = 0
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._publisher = Publisher(self._store, self._wiki, self._settings.schedule.lists_per_second)
        self._sweep = Sweep(self._store, self._wiki)
        self._learned: Learned | None = None
        self._model_stamp: int | None = None
        self._report_at = 0.0
        self._reported: Status | None = None
        self.serving: tuple[Model, Offers] | None = None
        """For the query service's threads. It outlives a model that has to be fitted anew."""

    def run_once(self) -> None:
        """Does all the work that is waiting."""
        pull = self._take_events()
        while self._fetch_pages(pull) or _more_events(pull):
            pull = self._take_events()
        self._catch_up()
        if upkeep.fit_is_due(self._learned, self._settings, CLOCK.now()):
            upkeep.fit_and_tune(self._store, self._settings)
            self._catch_up()
        while self._publish(pull):
            pass
        self._report()
        while self._credit(pull):
            pass
        if self._learned and self._scoring_is_due(pull):
            upkeep.score_and_notify(self._store, self._settings, self._wiki, self._learned.model)
        self.features.run_once(pull, self._learned.model if self._learned else None)
        delivery.deliver(self._wiki)
        if self._learned and upkeep.report_is_due(self._store, CLOCK.now()):
            upkeep.perform(self._store, self._settings, self._wiki, {Task.REPORT})
        # A backup from before this mark may lack some of what has just been published.
        marks.acknowledge(self._store, self._wiki, [], self._drained)

    def run_forever(self, service_port: int) -> NoReturn:
        """Rides out any failure of the wiki or the store, and logs each once."""
        self._service_port = service_port
        delivery.keep_delivering(self._store, self._settings)
        worker, pause = Worker(self._settings), self._settings.schedule.poll_seconds
        setbacks = Setbacks("Footpath keeps trying.")
        while True:
            busy, failed_before = False, setbacks.in_a_row
            with setbacks.endured():
                try:
                    busy = self._turn(worker)
                except MismatchError as error:
                    sys.exit(str(error))
            vitals.HEALTH.note("loop", failed=bool(setbacks.in_a_row))
            if failed_before and not setbacks.in_a_row:
                log.info("Working again.")
                self._sweep.hasten()
            if not busy:
                time.sleep(max(pause, min(pause * setbacks.in_a_row, LONGEST_RETRY_SECONDS)))

    def _turn(self, worker: Worker) -> bool:
        """Returns whether work is left."""
        idle = worker.idle()
        pull = self._take_events()
        self.features.attend(pull, TURN_SECONDS)
        fetching = self._fetch_pages(pull)
        self._catch_up()
        if _more_events(pull):  # the rest of the backlog would outdate whatever was published now
            self._report()
            return True
        model = self._learned.model if self._learned and not fetching else None
        if model:
            self.features.organise(pull, model, serving=self._service_port > 0)
        if idle and not fetching and (tasks := self._due(pull)):
            worker.start(tasks)
        publishing = self._publish(pull) | (model is not None and self.features.keep_trials(pull, model))
        self._report()
        return any((fetching, publishing, not fetching and self._credit(pull)))

    def _take_events(self) -> Pull:
        for _ in _turns():
            pull = self._pull_in_step()
            if (site := catalogue.note_site(self._store, pull)) != self._titles.site:
                self._titles, self._sweep = Titles(site), Sweep(self._store, self._wiki)
            drained = self._drained if _more_events(pull) else pull.time
            if pull.events:
                intake.take_events(self._store, pull.events, CLOCK.now())
                marks.acknowledge(self._store, self._wiki, pull.events, drained)
            self._drained = drained
            vitals.EVENTS.inc(len(pull.events))
            vitals.BACKLOG.set(pull.backlog)
            if not _more_events(pull):
                break
        intake.tell_of_overflow(self._store, pull.overflow)
        if self._sweep.is_due() and not _more_events(pull):
            with self._store.writing() as transaction:
                receipts.expire(transaction, CLOCK.now())
        return pull

    def _pull_in_step(self) -> Pull:
        pull = self._wiki.pull()
        if pull.read_only:
            raise ReadOnlyError
        replaced, contact = self._store.follow_replacement(), marks.follow(self._store, self._wiki)
        in_step = contact.is_in_step(pull.mark)
        if replaced or (contact.mark and not in_step):
            self._start_afresh()
            self.features.start_afresh()
        if in_step:
            return pull
        recovery.recover(self._store, self._wiki, contact, pull)
        return self._wiki.pull()

    def _fetch_pages(self, pull: Pull) -> bool:
        if self._sweep.is_due():
            if pull.faq and self._sweep.is_at_start():
                self.features.faq.sweep()
            self._publisher.note(self._sweep.go_on(), fetched=False)
        for _ in _turns():
            self._publisher.note(catalogue.fetch(self._store, self._wiki, self._titles), fetched=True)
            with self._store.reading() as transaction:
                waiting = pages.count_waiting(transaction)
            if not waiting:
                return self._sweep.is_due()
        self._tell("Fetching pages", waiting)
        return True

    def _catch_up(self) -> None:
        stamp = model_file.MODEL.stamp(self._settings.home)
        if stamp != self._model_stamp:
            self._learned, self._model_stamp = learning.stored_model(self._store, self._settings), stamp
            if self._learned:
                self._publisher.check(self._learned.model, range(len(self._learned.model.catalogue)), urgent=False)
        elif self._learned:
            self._learned, touched = learning.catch_up(self._store, self._settings, self._learned) or (None, [])
            if self._learned:
                everything = len(touched) == len(self._learned.model.catalogue)
                self._publisher.check(self._learned.model, touched, urgent=not everything)
        if self._learned and not (self.serving and self.serving[0] is self._learned.model):
            model, offers = self._learned.model, Offers(self._learned.model)
            if len(model.catalogue):  # so that no reader waits for code to be compiled or an index to be built
                for_you(model, offers, profile([Step(0)]), 1)
                model.catalogue.positions(model.catalogue.id_at[:1])
            self.serving = model, offers

    def _due(self, pull: Pull) -> set[Task]:
        now = CLOCK.now()
        due = {
            Task.FIT: upkeep.fit_is_due(self._learned, self._settings, now),
            Task.SCORE: self._scoring_is_due(pull),
            Task.REPORT: bool(self._learned) and upkeep.report_is_due(self._store, now),
        }
        more = self.features.due(pull, now, serving=self._service_port > 0) if self._learned else set()
        return {task for task, wanted in due.items() if wanted} | more

    def _credit(self, pull: Pull) -> bool:
        left = crediting.credit(self._store, self._wiki) if pull.needs_scores else 0
        if left:
            self._tell("Reading the pages' histories", left)
        return left > 0

    def _scoring_is_due(self, pull: Pull) -> bool:
        return pull.needs_scores and upkeep.scoring_is_due(self._store, self._settings, CLOCK.now())

    def _publish(self, pull: Pull) -> bool:
        if not (self._learned and pull.related):
            return False
        for _ in _turns():
            self._publisher.publish(self._learned.model)
            if not self._publisher.waiting:
                return False
        self._tell("Publishing lists", self._publisher.waiting)
        return True

    def _report(self) -> None:
        waiting, starters = self._publisher.waiting if self._learned else 0, []
        if self.serving:
            ids = self.serving[0].catalogue.id_at
            starters = [ids.item(pick.position) for pick in for_you(*self.serving, profile([]), STARTERS)]
        figures = status(self._store, self._learned, waiting, self._service_port, starters, CLOCK.now())
        if figures != self._reported or time.monotonic() >= self._report_at:
            marks.acknowledge(self._store, self._wiki, [], self._drained, figures)
            self._reported, self._report_at = figures, time.monotonic() + REPORT_SECONDS

    def _tell(self, work: str, left: int) -> None:
        if time.monotonic() - self._told_at > 10:
            log.info("%s: %s to go.", work, f"{left:,}")
            self._told_at = time.monotonic()


def _more_events(pull: Pull) -> bool:
    return len(pull.events) == MOST_EVENTS


def _turns() -> Iterator[None]:
    """Yields at least once, and until the turn is over."""
    end = time.monotonic() + TURN_SECONDS
    yield
    while time.monotonic() < end:
        yield

"""Visits the addresses that are due, one request at a time."""

import time
from dataclasses import replace
from hashlib import blake2b

from footpath.bridge.jobs.spider_plan import admit, categories
from footpath.bridge.store import documents, frontier
from footpath.bridge.store.database import Store, Transaction
from footpath.bridge.wiki.clock import CLOCK
from footpath.config.settings import SpiderSettings
from footpath.importer.spider import robots
from footpath.importer.spider.errors import FetchError, RefusedError
from footpath.importer.spider.fetch import MOST_REDIRECTS, Fetcher, Response
from footpath.importer.spider.reader import Reader
from footpath.importer.spider.records import FIRST_RETRY_SECONDS, NOINDEX, TYPES, Address, Origin, Reading, State
from footpath.importer.spider.rules import Rules
from footpath.importer.spider.urls import origin_of
from footpath.learner.records import DAY, Page

BUSY_SECONDS = 60
LONGEST_REST = 30 * DAY
LONGEST_VALIDATOR = 255


class Visitor:
    def __init__(self, settings: SpiderSettings, store: Store, fetcher: Fetcher, reader: Reader, rules: Rules) -> None:
        self._settings, self._store, self._rules = settings, store, rules
        self._fetcher, self._reader = fetcher, reader

    def work(self, seconds: float) -> None:
        """Ends when nothing more falls due within that time. A request that has begun is finished."""
        end = CLOCK.now() + seconds
        while CLOCK.now() < end:
            with self._store.reading() as transaction:
                turn = frontier.upcoming(transaction)
            if not turn or turn[0] >= end:
                return
            when, address, origin = turn
            time.sleep(max(0, when - CLOCK.now()))
            if origin.expires <= CLOCK.now():
                self._read_robots(address, origin)
            else:
                self._visit(address, origin)

    def _read_robots(self, address: Address, origin: Origin) -> None:
        with self._store.writing() as transaction:
            frontier.rest(transaction, origin.host, CLOCK.now() + self._delay(origin))
        try:
            text = robots.fetch_robots(self._fetcher, origin_of(address.url), self._rules, self._settings.delay_seconds)
            origin = Origin(id=origin.id, host=origin.host, robots=text)
            origin = replace(origin, expires=CLOCK.now() + self._delay(origin) + DAY)
        except (FetchError, RefusedError) as error:
            expires = CLOCK.now() + self._delay(origin) + FIRST_RETRY_SECONDS
            origin = replace(origin, problem=str(error), refused=isinstance(error, RefusedError), expires=expires)
        with self._store.writing() as transaction:
            frontier.save_origin(transaction, origin)
            frontier.rest(transaction, origin.host, CLOCK.now() + self._delay(origin))

    def _visit(self, address: Address, origin: Origin) -> None:
        try:
            if origin.problem:
                raise RefusedError(origin.problem) if origin.refused else FetchError(origin.problem)
            if not robots.allows(origin.robots, address.url):
                raise RefusedError("robots.txt forbids it.")
            self._take(address, self._request(address, origin))
        except RefusedError as error:
            self._note(address.settled(State.REFUSED, str(error), self._next_visit()))
        except FetchError as error:
            self._note(address.failed(str(error), CLOCK.now()))

    def _request(self, address: Address, origin: Origin) -> Response:
        rest, failed = self._delay(origin), address.failed("", CLOCK.now())
        # Noted beforehand, so that a page that kills the process is not the first thing tried after a restart.
        with self._store.writing() as transaction:
            frontier.save(transaction, [replace(address, due=failed.due, failures=failed.failures)])
            frontier.rest(transaction, origin.host, CLOCK.now() + rest)
        try:
            response = self._fetcher.get(address.url, 1000 * self._settings.page_kilobytes, address.conditions, TYPES)
            if response.status in (429, 503):
                rest = max(rest, BUSY_SECONDS, min(response.retry_after(), LONGEST_REST))
            return response
        finally:
            with self._store.writing() as transaction:
                frontier.rest(transaction, origin.host, CLOCK.now() + rest)

    def _take(self, address: Address, response: Response) -> None:
        due, answered = self._next_visit(), f"The site answered {response.status}."
        if response.is_failure:
            raise FetchError(answered)
        if response.is_redirect:
            self._follow(address, response)
        elif response.status == 304 and address.conditions:
            if "noindex" in robots.directives(response.headers.getlist("X-Robots-Tag")):
                address = address.settled(State.DROPPED, NOINDEX, due)
            self._note(replace(address, due=due, fault="", failures=0))
        elif response.status in (200, 203):
            self._keep(address, response, self._reader.read(response))
        elif response.status not in (404, 410):
            self._note(address.settled(State.DROPPED, answered, due))
        elif address.state != State.GONE or any(rule.url == address.url for rule in self._rules.all):
            self._note(address.settled(State.GONE, answered, due))
        else:
            with self._store.writing() as transaction:
                frontier.forget(transaction, [address.id])

    def _follow(self, address: Address, response: Response) -> None:
        """The target waits for a turn of its own, so it passes every check that a link does."""
        try:
            target = response.target()
        except RefusedError as error:
            raise RefusedError(f"It redirects to a bad address. {error}") from error
        if not self._rules.approving(target):
            raise RefusedError(f"It redirects to {target}, which no rule approves.")
        if address.redirects >= MOST_REDIRECTS:
            raise RefusedError(f"It is one of more than {MOST_REDIRECTS} redirects in a row.")
        with self._store.writing() as transaction:
            frontier.save(transaction, [address.settled(State.MOVED, f"It redirects to {target}.", self._next_visit())])
            self._admit(transaction, (target,), address.redirects + 1)

    def _keep(self, address: Address, response: Response, reading: Reading) -> None:
        digest = "" if reading.junk else blake2b(" ".join(reading.text.split()).encode(), digest_size=16).hexdigest()
        with self._store.writing() as transaction:
            objection = "" if reading.junk else self._objection(transaction, address, digest)
            reason = reading.junk or objection
            visited = address.settled(State.DROPPED if reason else State.KEPT, reason, self._next_visit())
            if not objection:  # which may pass while the page stays the same
                etag, modified = _validator(response, "ETag"), _validator(response, "Last-Modified")
                visited = replace(visited, etag=etag, modified=modified)
            frontier.save(transaction, [replace(visited, digest=digest)])
            if not reason and (rule := self._rules.approving(address.url)):
                record = Page(id=address.id, url=address.url, title=reading.title, text=reading.text)
                documents.save(transaction, [replace(record, categories=categories(rule))])
            self._admit(transaction, reading.links, 0)

    def _objection(self, transaction: Transaction, address: Address, digest: str) -> str:
        if original := frontier.original(transaction, digest, address.id):
            return f"It has the same text as {original}."
        others = frontier.states(transaction, address.rule).get(State.KEPT, 0) - (address.state == State.KEPT)
        return "Its rule has reached spider.pages_per_rule." if others >= self._settings.pages_per_rule else ""

    def _admit(self, transaction: Transaction, urls: tuple[str, ...], redirects: int) -> None:
        admit(transaction, self._rules, urls, self._settings.pages_per_rule, CLOCK.now(), redirects)

    def _note(self, address: Address) -> None:
        with self._store.writing() as transaction:
            frontier.save(transaction, [address])

    def _delay(self, origin: Origin) -> float:
        return max(self._settings.delay_seconds, min(robots.crawl_delay(origin.robots), LONGEST_REST))

    def _next_visit(self) -> float:
        return CLOCK.now() + self._settings.revisit_days * DAY


def _validator(response: Response, name: str) -> str:
    value = response.headers.get(name, "")
    return value if len(value) <= LONGEST_VALIDATOR and value.isascii() and value.isprintable() else ""

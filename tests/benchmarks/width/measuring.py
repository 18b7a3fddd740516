"""Runs the cases on one site."""

import re
import resource
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from demo.api import ApiError
from tests.benchmarks.archive_import import php_seconds
from tests.benchmarks.width.cases import FAULT, Case, WrongAnswerError, shown
from tests.benchmarks.width.command_cases import WRITING
from tests.benchmarks.width.coverage import REQUESTS
from tests.benchmarks.width.queries import Query, QueryLog
from tests.benchmarks.width.stage import Stage


class Lap(NamedTuple):
    seconds: float
    """Until the wiki has also done what it puts off until after answering."""
    work: float
    """The processor time of PHP, the sidecar and the command, and the time in queries. Load changes it little."""
    queries: list[Query]


@dataclass(frozen=True)
class Measure:
    laps: Sequence[Lap] = ()
    """The first meets cold caches."""
    stock_seconds: float = 0
    """The same wiki's view of an article without Footpath, taking turns with a request."""
    fault: str = ""

    @property
    def seconds(self) -> float:
        return min(lap.seconds for lap in self.laps)

    @property
    def work(self) -> float:
        return min(lap.work for lap in self.laps)


def measure(stage: Stage, cases: Sequence[Case]) -> dict[str, Measure]:
    log, measures, opened = QueryLog(stage.wiki.mariadb), {}, False
    with stage.cleaning:
        for case in cases:
            if case in REQUESTS and not opened:
                stage.open_to_readers()
                opened = True
            elif case in WRITING:
                stage.stop_sidecar()
            try:
                found = _measure(stage, case, log)
                told = f"{found.seconds:.3f} s"
            except (WrongAnswerError, ApiError) as error:
                found = Measure(fault=str(error))
                told = found.fault
            measures[case.name] = found
            print(f"{stage.world.size:,} pages, {case.name}: {told}", file=sys.stderr, flush=True)
    return measures


def _measure(stage: Stage, case: Case, log: QueryLog) -> Measure:
    laps, stock_seconds = [], []
    for _ in range(case.rounds):
        action = case.prepare(stage)
        work = _work(stage)
        log.take()
        began = time.perf_counter()
        answer = action()
        work, seconds = _work(stage) - work, time.perf_counter() - began
        queries = log.take()
        _check(stage, case, answer)
        laps.append(Lap(seconds, work + sum(query.seconds for query in queries), queries))
        if case in REQUESTS:
            stock_seconds.append(_view_stock(stage))
    return Measure(laps, min(stock_seconds, default=0))


def _work(stage: Stage) -> float:
    commands = resource.getrusage(resource.RUSAGE_CHILDREN)
    return php_seconds(stage.wiki) + commands.ru_utime + commands.ru_stime + stage.sidecar_seconds()


def _view_stock(stage: Stage) -> float:
    stock, title, began = stage.site.stock, stage["article"], time.perf_counter()
    shown(stock.session().view(title))
    php_seconds(stock)
    return time.perf_counter() - began


def _check(stage: Stage, case: Case, answer: str) -> None:
    if errors := stage.wiki.take_errors():
        raise WrongAnswerError(f"the wiki logged: {errors[:600]}")
    if fault := re.search(FAULT, answer):
        raise WrongAnswerError(f"it shows an error: {_words(answer[fault.end() :])}")
    if (found := len(re.findall(case.expected, answer))) < case.least:
        content = answer.rpartition('id="mw-content-text"')[2]
        raise WrongAnswerError(f"{case.expected} is there {found} times, not {case.least}: {_words(content)}")


def _words(html: str) -> str:
    return " ".join(re.sub(r"<[^>]*>", " ", html).split())[:300]

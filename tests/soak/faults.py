"""The faults. Each begins while a trap holds one of the sidecar's calls, and returns whether it was seen to hit."""

import time
from collections.abc import Callable
from threading import Event
from typing import NamedTuple

from filelock import FileLock

from footpath.learner.records import DAY
from tests.soak import moments
from tests.soak.moments import ALL, DELIVER, WRITES, Moment
from tests.soak.process import SidecarProcess, has_ended
from tests.soak.waiting import eventually, insist

JUMP = 120 * DAY
"""Longer than views and receipts are kept."""
FAILED = "Footpath keeps trying."
BAD_REPLIES = (
    b"HTTP/1.0 503 Service Unavailable\r\n\r\n<h1>Back soon</h1>",
    b"HTTP/1.0 200 OK\r\n\r\n<b>Fatal error</b>: Allowed memory size exhausted",
    b'HTTP/1.0 200 OK\r\n\r\n{"message": "upstream is down"}',
    b'HTTP/1.0 200 OK\r\nContent-Length: 500\r\n\r\n{"cut sh',
    b"HTTP/1.0 302 Found\r\nLocation: /maintenance.html\r\n\r\n",
    b"",
)


class Fault(NamedTuple):
    name: str
    strike: Callable
    first: Moment
    """Where it lands the first time, which is where it could do the most harm."""
    moments: tuple[Moment, ...] = ALL
    late: bool | None = None
    """Whether the wiki has acted by then. None for either, and the first time it has."""


def kill_sidecar(rig, trap, chance):
    _let_it_run_on(trap, chance)
    rig.sidecar.process.kill()
    rig.sidecar.start()
    return True


def orphan_worker(rig, trap, chance):
    trap.release()
    with FileLock(rig.settings.home / "score.lock"):  # so that the worker cannot end by finishing
        worker = eventually(lambda: rig.hasten_scoring() or rig.sidecar.worker())
        rig.sidecar.process.kill()
        insist(lambda: not worker or has_ended(worker), "the worker ends with its sidecar")
    rig.sidecar.start()
    return bool(worker)


def kill_worker(rig, trap, chance):
    if worker := rig.sidecar.worker():
        worker.kill()
    return bool(worker)


def kill_database(rig, trap, chance):
    with rig.players.saving:
        complains = _logs(rig, FAILED)
        _let_it_run_on(trap, chance)
        rig.wiki.mariadb.stop()
        hit = eventually(complains)
        rig.wiki.mariadb.start()
    return hit


def kill_database_under_mail(rig, trap, chance):
    """The mail server has read a mail, and the wiki will not be able to note it."""

    def kill():
        rig.sink.on_mail = None
        rig.wiki.mariadb.stop()
        killed.set()

    with rig.players.saving:
        killed, rig.sink.on_mail = Event(), kill
        trap.release()
        insist(lambda: killed.is_set() and trap.answer, "the wiki has offered a mail and failed")
        rig.wiki.mariadb.start()
    return True


def fail_call(rig, trap, chance):
    trap.release(chance.choice(BAD_REPLIES))
    return True


def lose_call(rig, trap, chance):
    trap.wait_for_hang_up()
    trap.release(b"")
    return True


def delay_call(rig, trap, chance):
    """The wiki acts on it after the sidecar has given up, and so races with the next try."""
    trap.wait_for_hang_up()
    trap.release()
    return bool(eventually(lambda: trap.answer))


def lock_wiki(rig, trap, chance):
    complains = _logs(rig, "read-only")
    rig.wiki.configure("$wgReadOnly = 'Pruning';")
    hit = _is_refused(trap, "readonly") and eventually(complains)
    rig.wiki.configure("$wgReadOnly = null;")
    return hit


def expire_logins(rig, trap, chance):
    rig.wiki.sql(f"UPDATE bot_passwords SET bp_token = '{chance.randbytes(16).hex()}'")
    return _is_refused(trap, "assertuserfailed")


def fill_disk(rig, trap, chance):
    """Until a fit has failed. The log cannot be written either."""
    sidecar, refused = rig.sidecar, rig.sidecar.refused_writes
    sidecar.limit_files(16)
    rig.hasten_fit()
    trap.release()
    worker = eventually(sidecar.worker)
    hit = worker and eventually(lambda: has_ended(worker)) and eventually(lambda: sidecar.refused_writes > refused)
    sidecar.limit_files()
    return hit


def jump_clock(seconds):
    def strike(rig, trap, chance):
        rig.sidecar.shift_clock(seconds)
        trap.release()
        insist(rig.hasten_fit(), "the sidecar fits and scores under a wrong clock", pause=0.2)
        rig.sidecar.shift_clock(0)
        return True

    return strike


def jump_both_clocks(rig, trap, chance):
    """As on one machine."""
    complains = _logs(rig, "The date has jumped")
    rig.sidecar.shift_clock(JUMP)
    rig.proxy.shift = JUMP
    trap.release()
    hit = eventually(complains)
    rig.proxy.shift = 0
    rig.sidecar.shift_clock(0)
    return hit


def start_second(words, *, own_home):
    def strike(rig, trap, chance):
        folder = rig.wiki.folder.with_name(f"second-{chance.randbytes(4).hex()}")
        store = chance.choice(["", rig.settings.store.url.get_secret_value()])
        own = {"FOOTPATH_HOME": str(folder / "home"), "FOOTPATH_STORE__URL": store} if own_home else {}
        with SidecarProcess(folder, rig.environment | own) as second:
            trap.release()
            return eventually(second.process.poll) and words in second.log()

    return strike


def refuse_mail(rig, trap, chance):
    refused, rig.sink.refusing = len(rig.sink.refused), True
    trap.release()
    hit = eventually(lambda: len(rig.sink.refused) > refused)
    rig.sink.refusing = False
    return hit


def _let_it_run_on(trap, chance):
    """For a few milliseconds, which puts the fault somewhere in the work that follows the call."""
    if chance.random() < 0.5:
        trap.release()
        time.sleep(chance.uniform(0, 0.03))


def _logs(rig, words):
    before = rig.sidecar.log().count(words)
    return lambda: rig.sidecar.log().count(words) > before


def _is_refused(trap, code):
    trap.release()
    return f'"code":"{code}"'.encode() in (eventually(lambda: trap.answer) or b"")


FAULTS = (
    Fault("kill -9 of the sidecar", kill_sidecar, moments.PULL),
    Fault("kill -9 of the worker", kill_worker, moments.NOTIFY, (moments.SCORES, moments.NOTIFY)),
    Fault("kill -9 of a sidecar whose worker waits", orphan_worker, moments.LISTS),
    Fault("kill -9 of the database", kill_database, moments.PULL),
    Fault("kill -9 of the database under a mail", kill_database_under_mail, DELIVER, (DELIVER,), late=False),
    Fault("error before the wiki acts", fail_call, moments.REVISIONS, late=False),
    Fault("error after the wiki has acted", fail_call, moments.ACKNOWLEDGE, late=True),
    Fault("time-out before the wiki acts", lose_call, moments.PAGES, late=False),
    Fault("time-out after the wiki has acted", lose_call, moments.ANSWERS, late=True),
    Fault("time-out, and the wiki acts later", delay_call, moments.ACKNOWLEDGE, moments.IN_ANY_ORDER, late=False),
    Fault("read-only mode", lock_wiki, moments.ACKNOWLEDGE, WRITES, late=False),
    Fault("expired login", expire_logins, moments.LISTS, WRITES, late=False),
    Fault("full disk", fill_disk, moments.ACKNOWLEDGE),
    Fault("clock jumps forward", jump_clock(JUMP), moments.PULL),
    Fault("clock jumps back", jump_clock(-JUMP), moments.PULL),
    Fault("both clocks jump forward", jump_both_clocks, moments.PULL),
    Fault("second sidecar in the same home", start_second("already running", own_home=False), moments.PULL),
    Fault("second sidecar in another home", start_second("take-over", own_home=True), moments.PULL),
    Fault("mail server refuses", refuse_mail, DELIVER, (DELIVER,), late=False),
)

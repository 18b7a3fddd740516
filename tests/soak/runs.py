"""Plays one script twice, undisturbed and then under faults, and compares what is left."""

import random
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from demo.mariadb import MariaDB
from footpath.bridge.jobs.sidecar import Sidecar
from footpath.bridge.wiki.client import Wiki
from tests.soak.faults import kill_database, kill_database_under_mail
from tests.soak.outcome import differences, outcome
from tests.soak.plan import plan
from tests.soak.proxy import Trap
from tests.soak.rig import open_rig, prepare_wiki
from tests.soak.waiting import eventually, insist


class Result(NamedTuple):
    hits: Counter
    misses: Counter
    expected: dict[str, Counter]
    """The outcome of the undisturbed run."""
    retried_mail: int
    problems: list[str]


def soak(folder, seed, faults, tell=lambda line: None, *, sqlite_store=False):
    script, chapters = plan(seed, faults)
    mariadb = MariaDB(folder / "mariadb")
    mariadb.start()

    def rig_for(name):
        return open_rig(folder / name, original, ids, "" if sqlite_store else mariadb.store_url(mariadb.new_database()))

    try:
        original, ids = prepare_wiki(folder / "original", mariadb, script)
        past = list(script.past())
        with rig_for("undisturbed") as rig:
            expected = _undisturbed(rig, past, chapters)
        tell("The undisturbed run is over.")
        with rig_for("disturbed") as rig:
            return _disturbed(rig, past, chapters, random.Random(seed), expected, tell)
    finally:
        mariadb.stop()


def _undisturbed(rig, past, chapters):
    """Ends with the work of `footpath run --once`, which leaves nothing undone."""
    rig.players.play([*past, *(act for chapter in chapters for act in (*chapter.leading, *chapter.meanwhile))])
    insist(rig.is_caught_up, "the sidecar has caught up", pause=0.2)
    rig.sidecar.process.terminate()
    rig.sidecar.process.wait()
    rig.hasten_fit()
    rig.hasten_scoring()
    Sidecar(rig.settings, rig.store, Wiki(rig.settings.wiki.model_copy(update={"timeout_seconds": 60}))).run_once()
    insist(lambda: _is_mail_sent(rig), "the mail is sent", pause=0.2)
    errors = rig.wiki.take_errors()
    assert not errors, errors[:3000]
    return outcome(rig)


def _disturbed(rig, past, chapters, chance, expected, tell):
    """The sidecar that met the last faults has to finish the work: a restart would mend too much."""
    hits, misses = Counter(), Counter()
    rig.players.play(past)
    insist(rig.is_caught_up, "the sidecar has started", pause=0.2)
    for number, chapter in enumerate(chapters, 1):
        hit = _play(rig, chapter, chance)
        (hits if hit else misses)[chapter.fault.name] += 1
        tell(f"{number}: {chapter.fault.name}, at {chapter.moment.action}{'' if hit else ': MISSED'}")
        insist(rig.is_caught_up, f"the sidecar has caught up after fault {number}")
    insist(rig.hasten_fit(), "the last fit is scored", pause=0.2)
    insist(lambda: _is_mail_sent(rig, hasten=True), "the mail is sent", pause=0.2)
    eventually(lambda: outcome(rig) == expected, pause=0.5)

    problems = differences(expected, outcome(rig))
    repeats = len(rig.sink.taken) - len({mail["Message-ID"] for mail in rig.sink.taken})
    if repeats > sum(chapter.fault.strike in (kill_database, kill_database_under_mail) for chapter in chapters):
        problems.append(f"{repeats} mails were taken twice, which is more than the database's deaths explain.")
    if traceback := re.search(r'.*\n  File ".*', rig.sidecar.log()):
        problems.append(f"The log has a traceback: {traceback[0]}")
    problems += [f"{draft.name} was left behind." for draft in rig.settings.home.glob("*.draft")]
    return Result(hits, misses, expected, len(rig.sink.refused) + repeats, problems)


def _play(rig, chapter, chance):
    """Returns whether the fault hit."""

    def is_sprung():
        if leading.done():
            leading.result()
            trap.work_waits = True
            if not trap.connection and rig.is_caught_up() and chapter.moment.by_worker:
                rig.hasten_scoring()
        return trap.connection

    rig.proxy.trap = trap = Trap(chapter.moment, chapter.late)
    with ThreadPoolExecutor(1) as players:
        leading = players.submit(rig.players.play, chapter.leading)
        try:
            sprung = eventually(is_sprung)
            meanwhile = players.submit(rig.players.play, chapter.meanwhile)
            hit = bool(sprung and chapter.fault.strike(rig, trap, chance))
        finally:
            rig.proxy.trap = None
            trap.release()
        leading.result()
        meanwhile.result()
    return hit


def _is_mail_sent(rig, *, hasten=False):
    """Hastening skips the minutes until a mail is tried again."""
    if hasten:
        rig.wiki.sql("UPDATE footpath_notice SET fpn_due = 1 WHERE fpn_due > 0")
    return not rig.wiki.sql("SELECT 1 FROM footpath_notice WHERE fpn_due > 0")

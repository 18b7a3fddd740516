"""Repeats short fragments inside the seeds, to find time that grows faster than the input."""

import random
import time
from collections.abc import Iterator

from tests.fuzz import findings
from tests.fuzz.target import TOKEN, Target, TooSlowError

SIZES = (600, 6000, 60_000, 600_000)
SUSPECT, TOO_FAST = 14, 30
"""Growth in time for ten times the size. Linear is 10, and quadratic 100."""
NOTICEABLE_SECONDS, SLOW_SECONDS = 0.3, 10


def pump(target: Target, cpu_seconds: float, seed: int) -> str:
    for text in target.seeds:
        target.run(text, 300)
    overhead = {text: target.run(text, SLOW_SECONDS) for text in target.seeds}
    end, tried = time.process_time() + cpu_seconds, 0
    for pieces in _recipes(target, random.Random(seed)):
        if time.process_time() > end:
            break
        tried += 1
        _climb(target, pieces, overhead["".join(pieces[::2])])
    return f"{tried:,} repetitions"


def _recipes(target: Target, chance: random.Random) -> Iterator[list[str]]:
    """A seed in pieces, with a fragment to repeat between each two: what stands there, or any of the seeds' words."""
    words = target.words()
    while True:
        seed = chance.choice(target.seeds)
        edges = [0, *(token.end() for token in TOKEN.finditer(seed))]
        pieces, done = [], 0
        for at in sorted(chance.choices(range(len(edges)), k=chance.choice((1, 1, 2)))):
            own = seed[edges[at] : edges[min(at + chance.choice((1, 1, 2, 3, 5, 9, 20)), len(edges) - 1)]]
            other = "".join(chance.choices(words, k=chance.randint(1, 2)))
            pieces += [seed[done : edges[at]], own if own and chance.random() < 0.6 else other]
            done = edges[at]
        yield [*pieces, seed[done:]]


def _climb(target: Target, pieces: list[str], overhead: float) -> None:
    before = 0.0
    for size in SIZES:
        text = "".join(piece * (size // len(piece) if at % 2 else 1) for at, piece in enumerate(pieces))
        allowed = max(TOO_FAST * before, NOTICEABLE_SECONDS) + overhead if before else SLOW_SECONDS
        try:
            spent = max(_timed(target, text, allowed) - overhead, 1e-4)
        except (Exception, TooSlowError) as error:
            findings.keep(target.name, text, error)
            return
        if before and (spent < SUSPECT * before or spent < NOTICEABLE_SECONDS / 300):
            return
        before = spent


def _timed(target: Target, text: str, allowed: float) -> float:
    """A second try rules out a pause to collect garbage."""
    try:
        return target.run(text, allowed)
    except TooSlowError:
        return target.run(text, allowed)

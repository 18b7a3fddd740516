"""Times rivals in turn, so that a busy machine slows them alike."""

import statistics
import time


def seconds(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def race(rivals, rounds):
    """The median seconds of each."""
    laps = [[seconds(rival) for rival in rivals] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*laps, strict=True)]


def verdict(name, figure, met, target):
    print(f"{name}: {figure} (target: {target}){'' if met else '  MISSED'}", flush=True)
    return met

"""Consensus on simulated panels, and on real ones: `python -m tests.benchmarks.consensus [FOLDER…]`.

A folder holds `answers.csv` (item,member,answer) and `truth.csv` (item,answer).
"""

import csv
import sys
import time
from collections import Counter
from pathlib import Path

import numpy as np

from footpath.importer.answers import read_answers
from footpath.learner.consensus.analysis import analyse
from footpath.learner.consensus.answers import FIVE_POINT, OWN_OPTIONS, Answers

KINDS = {"yes/no": (2, 0), "four options": (4, OWN_OPTIONS), "five-point": (5, FIVE_POINT)}
BANDS = (0.6, 0.8, 0.95)


def simulate(seed, members, items, kind="yes/no", *, camps=1, differing=0.5, answered=0.9, hard=0.0):
    """Returns the answers, each camp's key and each member's camp. `hard` is the share of items that few know."""
    random, (options, scale) = np.random.default_rng(seed), KINDS[kind]
    camp, keys = np.arange(members) % camps, np.tile(random.uniform(-0.5, options - 0.5, items), (camps, 1))
    for number in range(1, camps):
        own = random.permutation(items)[: round(differing * items)]
        keys[number, own] = (keys[number, own] + 0.5 + options / 2) % options - 0.5
    member, item = np.nonzero(random.random((members, items)) < answered)
    truth = keys[camp[member], item]
    if scale == FIVE_POINT:
        leniency, noise = random.normal(0, 0.4, members), random.uniform(0.4, 1.3, members)
        given = truth + random.normal(leniency[member], noise[member])
    else:
        ease = np.where(random.random(items) < hard, 0.3, 1)
        knows = random.random(len(item)) < random.beta(4, 2.5, members)[member] * ease[item]
        given = np.where(knows, truth, random.integers(options, size=len(item)))
    option = given.round().clip(0, options - 1).astype(int)
    return Answers(item, member, option, np.full(items, options), np.full(items, scale), members), keys.round(), camp


def guesses(seed, members, items, kind="yes/no"):
    (options, scale), (member, item) = KINDS[kind], np.indices((members, items)).reshape(2, -1)
    option = np.random.default_rng(seed).integers(options, size=len(item))
    return Answers(item, member, option, np.full(items, options), np.full(items, scale), members)


def calibration(seeds, *shape, **how):
    """The stated probability of each best answer, whether it was right, and whether the commonest answer was."""
    rows = []
    for seed in seeds:
        answers, [truth], _ = simulate(seed, *shape, **how)
        key, commonest = analyse(answers).key, answers.by_slot().reshape(len(truth), -1).argmax(axis=1)
        rows.append([key.probability, key.option == truth, commonest == truth])
    return np.hstack(rows)


def in_bands(stated, right):
    band = np.searchsorted(BANDS, stated)
    filled = [band == one for one in range(len(BANDS) + 1) if (band == one).sum() >= 30]
    return "stated/right " + " ".join(f"{stated[own].mean():.0%}/{right[own].mean():.0%}" for own in filled)


def real(folder):
    began, sheet = time.process_time(), read_answers(folder / "answers.csv", print)
    found = analyse(sheet.answers)
    with (folder / "truth.csv").open() as file:
        truth = {row["item"]: row["answer"] for row in csv.DictReader(file)}
    best = zip(sheet.items, sheet.options, found.key.option, strict=True)
    right = np.array([truth.get(item) == options[option] for item, options, option in best])
    print(
        f"{folder.name}: {right.mean():.1%} right, {in_bands(found.key.probability, right)}; "
        f"ratio {found.factors.ratio:.1f}, {found.view}; {time.process_time() - began:.1f} s"
    )


def main():
    for folder in sys.argv[1:]:
        real(Path(folder))
    for kind in KINDS if len(sys.argv) == 1 else ():
        for members, items, hard in ((6, 10, 0), (12, 30, 0), (12, 30, 0.3))[: 2 if kind == "five-point" else 3]:
            stated, right, commonest = calibration(range(1200 // items), members, items, kind, hard=hard)
            print(
                f"{kind}, {members} members, {items} items, {hard:.0%} hard: {right.mean():.1%} right "
                f"(commonest answer {commonest.mean():.1%}), {in_bands(stated, right)}"
            )
        for members in (8, 30):
            found = [analyse(guesses(seed, members, 10, kind)) for seed in range(60)]
            stated = np.hstack([one.key.probability for one in found])
            print(
                f"{kind}, {members} members, 10 items, random answers: {(stated >= 0.8).mean():.1%} stated at 80% or "
                f"more, {(stated >= 0.95).mean():.1%} at 95%, {dict(Counter(one.view for one in found))}"
            )
        for members, items in ((12, 10), (24, 20)):
            for camps in (1, 2):
                views = Counter(
                    analyse(simulate(seed, members, items, kind, camps=camps)[0]).view for seed in range(30)
                )
                print(f"{kind}, {members} members, {items} items, {camps} planted: {dict(views)}")


if __name__ == "__main__":
    main()

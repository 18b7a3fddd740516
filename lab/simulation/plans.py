"""What is compared with what: an admin's settings, and the standing experiments."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

from footpath.config.learning import Learning
from footpath.lab.simulation import classic, truth
from footpath.lab.simulation.community import WEEKS, live
from footpath.lab.simulation.comparison import History, Plan
from footpath.lab.simulation.reader import Manner
from footpath.lab.simulation.world import SIZES, Size, World, made_up

CURRENT, HIDDEN, RULES, DEFAULTS = "Current settings", "Box hidden", "Three rules", "Footpath's defaults"
BUSY = Size(pages=150, members=30, member_share=0.1, visits=3000)

Worlds = Callable[[int], World]
Tried = Mapping[str, Learning]


def invented(size: Size, manner: Manner) -> Worlds:
    """Each seed has a wiki of its own, which its arms share."""
    return lru_cache(1)(partial(made_up, size, manner))


def made_up_settings(size: str, current: Learning, tried: Tried) -> Plan:
    return settings(f"A made-up {size} community", invented(SIZES[size], Manner()), current, tried)


def settings(title: str, worlds: Worlds, current: Learning, tried: Tried) -> Plan:
    return _community(title, worlds, {CURRENT: current, **tried})


def classic_race(tried: Tried) -> list[Plan]:
    rankers = _rivals(tried) | {
        "Footpath's box": classic.footpath(Learning(), boxed=True),
        "Three rules, min_readers=3": classic.three_rules(min_readers=3),
    }
    return [_web("Pages in topics", rankers)]


def structures(tried: Tried) -> list[Plan]:
    rankers = _rivals(tried)
    return [
        _web("Pages on a map", rankers, truth.plane),
        _web("Pages in a tree", rankers, truth.tree),
        _web("Unconnected pairs", rankers, truth.pairs),
        _web("Careful readers", rankers, manner=replace(classic.MANNER, noise=0.25)),
        _web("Careless readers", rankers, manner=replace(classic.MANNER, noise=1)),
        _web("Readers with a goal", rankers, manner=replace(classic.MANNER, focus=1)),
    ]


def reading_time(tried: Tried) -> list[Plan]:
    learnings = {f"time_exponent={power:g}": Learning(time_exponent=power) for power in (0, 0.1, 0.6)} | dict(tried)
    manners = {
        "Ordinary readers": Manner(),
        "Careless clicks, telling time": Manner(noise=1.5, telling=0.8, spread=0.4, bulk=0.1),
        "Time shows only page length": Manner(noise=1.5, telling=0, bulk=0.8),
    }
    return [_community(title, invented(BUSY, manner), learnings) for title, manner in manners.items()]


def box(tried: Tried) -> list[Plan]:
    learnings = {f"box_click={weight:g}": Learning(box_click=weight) for weight in (0, 0.3, 1)} | dict(tried)
    manners = {"Ordinary readers": Manner(), "Readers who trust the box": Manner(noise=1.5, glance=3)}
    arms = {HIDDEN: Learning(), **learnings}
    return [_community(title, invented(BUSY, manner), arms) for title, manner in manners.items()]


def search(tried: Tried) -> list[Plan]:
    shares = {"No search": 0, "Search in 10% of steps": 0.1, "Search in 30% of steps": 0.3}
    manners = {name: replace(classic.MANNER, searching=share) for name, share in shares.items()}

    def plan(title: str, ranker: classic.Ranker) -> Plan:
        arms = {name: partial(classic.organise, truth.topics, manner, ranker) for name, manner in manners.items()}
        return replace(_web(title, {}), arms=arms)

    return [plan(title, ranker) for title, ranker in _rivals(tried).items()]


class Experiment(NamedTuple):
    plans: Callable[[Tried], list[Plan]]
    question: str


EXPERIMENTS = {
    "classic": Experiment(
        classic_race,
        "Does Footpath learn faster than Bollen and Heylighen's three rules? They act on a single click, as "
        "Footpath's ranking of the pages within reach does. Its box waits for three readers (min_readers) to keep "
        "reading private, so the rules are also run that way.",
    ),
    "structures": Experiment(structures, "Does the classic result hold for other pages and other readers?"),
    "reading-time": Experiment(
        reading_time, "When does it help to count reading time? At time_exponent=0 it is ignored; 0.1 is the default."
    ),
    "box": Experiment(
        box,
        "Does the box feed itself? If so, it strays more when it is shown than when Footpath learns unseen. "
        "box_click is the weight of a click in it, and 0.3 is the default.",
    ),
    "search": Experiment(search, "Do pages organise themselves faster when readers can also search?"),
}


def _rivals(tried: Tried) -> dict[str, classic.Ranker]:
    own = {name: classic.footpath(learning) for name, learning in {DEFAULTS: Learning(), **tried}.items()}
    return {RULES: classic.three_rules(), **own}


def _web(
    title: str,
    rankers: Mapping[str, classic.Ranker],
    structure: truth.Structure = truth.topics,
    manner: Manner = classic.MANNER,
) -> Plan:
    arms = {name: partial(classic.organise, structure, manner, ranker) for name, ranker in rankers.items()}
    return Plan(title, "Clicks", range(0, classic.CLICKS + 1, classic.STAGE), arms)


def _community(title: str, worlds: Worlds, learnings: Tried) -> Plan:
    def run(name: str, seed: int) -> History:
        return live(worlds(seed), learnings[name], seed, shown=name != HIDDEN)

    return Plan(title, "Week", range(WEEKS + 1), {name: partial(run, name) for name in learnings})

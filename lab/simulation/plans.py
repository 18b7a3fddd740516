"""What is compared with what: an admin's settings, and the standing experiments."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache, partial

from footpath.config.learning import Learning
from footpath.lab.simulation import classic, truth
from footpath.lab.simulation.community import WEEKS, live
from footpath.lab.simulation.comparison import History, Plan
from footpath.lab.simulation.reader import Manner
from footpath.lab.simulation.world import SIZES, Size, World, made_up

CURRENT, RULES, DEFAULTS = "Current settings", "Three rules", "Footpath's defaults"
BOX_SIZE = Size(pages=150, members=30, member_share=0.1, visits=3000)

Worlds = Callable[[int], World]
Tried = Mapping[str, Learning]


def invented(size: Size, manner: Manner) -> Worlds:
    """Each seed has a wiki of its own, which its arms share."""
    return lru_cache(1)(partial(made_up, size, manner))


def made_up_settings(size: str, current: Learning, tried: Tried) -> Plan:
    return settings(f"A made-up {size} community", invented(SIZES[size], Manner()), current, tried)


def settings(title: str, worlds: Worlds, current: Learning, tried: Tried) -> Plan:
    arms = {name: partial(_live, worlds, learning, True) for name, learning in {CURRENT: current, **tried}.items()}
    return Plan(title, "Week", range(WEEKS + 1), arms)


def classic_race(tried: Tried) -> list[Plan]:
    """The last two arms show what the rule of three readers costs either side."""
    rankers = _rivals(tried) | {
        "Footpath, min_readers=1": classic.footpath(Learning(min_readers=1)),
        "Three rules, three readers": classic.three_rules(min_readers=3),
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
    rankers = {name: classic.footpath(learning) for name, learning in learnings.items()}
    manners = {
        "Time shows interest well": replace(classic.MANNER, telling=0.8, spread=0.4, bulk=0.1),
        "Time shows some interest": classic.MANNER,
        "Time shows only length": replace(classic.MANNER, telling=0, bulk=0.8),
    }
    return [_web(title, rankers, manner=manner) for title, manner in manners.items()]


def box(tried: Tried) -> list[Plan]:
    """A box that nobody sees cannot feed itself, so that is the control."""
    learnings = {f"box_click={weight:g}": Learning(box_click=weight) for weight in (0, 0.3, 1)} | dict(tried)

    def plan(title: str, manner: Manner) -> Plan:
        worlds = invented(BOX_SIZE, manner)
        arms = {name: partial(_live, worlds, learning, True) for name, learning in learnings.items()}
        return Plan(title, "Week", range(WEEKS + 1), {"Box hidden": partial(_live, worlds, Learning(), False), **arms})

    return [plan("Ordinary readers", Manner()), plan("Readers who trust the box", Manner(noise=1.5, glance=3))]


def search(tried: Tried) -> list[Plan]:
    shares = {"No search": 0, "Search in 10% of steps": 0.1, "Search in 30% of steps": 0.3}
    manners = {name: replace(classic.MANNER, searching=share) for name, share in shares.items()}

    def plan(title: str, ranker: classic.Ranker) -> Plan:
        arms = {name: partial(classic.organise, truth.topics, manner, ranker) for name, manner in manners.items()}
        return replace(_web(title, {}), arms=arms)

    return [plan(title, ranker) for title, ranker in _rivals(tried).items()]


EXPERIMENTS: dict[str, Callable[[Tried], list[Plan]]] = {
    "classic": classic_race,
    "structures": structures,
    "reading-time": reading_time,
    "box": box,
    "search": search,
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


def _live(worlds: Worlds, learning: Learning, shown: bool, seed: int) -> History:
    return live(worlds(seed), learning, seed, shown=shown)

"""The demo's FAQ: made-up questions, competing answers and one dispute."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from demo.wiki import ADMIN, Save, Wiki
from footpath.learner.records import DAY


class Response(NamedTuple):
    writer: str
    rating: int
    """What the other members give it, or 0 for a new one."""
    text: str


class Asked(NamedTuple):
    asker: str
    importance: int
    details: str
    answers: tuple[Response, ...] = ()


QUESTIONS = {
    "Why do my pears rot from the middle?": Asked(
        "Ben",
        5,
        "They look sound, but the core is brown when I cut them.",
        (
            Response("Cleo", 3, "It may be [[brown rot]], though that usually starts at a wound in the skin."),
            Response(
                "Ada",
                5,
                "They hung too long. A [[pear]] ripens from the core, so [[Picking|pick]] it while it is hard.",
            ),
            Response(
                ADMIN,
                0,
                "Keep them colder in store, and bring a few at a time into the kitchen. See [[Storing fruit]].",
            ),
        ),
    ),
    "When should I prune a plum tree?": Asked(
        "Ada",
        5,
        "Mine has grown across the path.",
        (
            Response("Ben", 4, "In winter, like an apple, when you can see the shape of the branches."),
            Response(
                "Cleo", 5, "In [[Summer pruning|summer]], when cuts heal fast and [[silver leaf]] is not in the air."
            ),
        ),
    ),
    "How hard can I prune an old apple tree?": Asked(
        "Cleo",
        4,
        "It has not been pruned for twenty years.",
        (
            Response(
                "Ben",
                4,
                "Take no more than a quarter in one winter. [[Restoring an old tree]] spreads the work over three.",
            ),
        ),
    ),
    "Do I need to prune a quince?": Asked(
        "Ben",
        2,
        "It seems content without.",
        (
            Response(
                "Ada",
                4,
                "Hardly. Take out dead and crossing wood in winter, and leave the rest. See [[Winter pruning]].",
            ),
        ),
    ),
    "How do I keep birds off cherries?": Asked(
        ADMIN,
        4,
        "The pigeons take them while they are still green.",
        (
            Response("Ada", 5, "Only [[netting]] works. Stretch it tight, so that no bird is caught in it."),
            Response("Ben", 1, "Hang old discs in the branches."),
        ),
    ),
    "How do I keep wasps off plums?": Asked("Ada", 4, "Half the crop is hollow by September."),
    "What keeps maggots out of apples?": Asked("Cleo", 5, "I would rather not spray the trees."),
    "How long can apples be stored?": Asked(
        "Ada",
        4,
        "I have a cool shed and forty kilos of fruit.",
        (
            Response(
                "Cleo", 4, "Early kinds keep for days, and late ones until March. [[Storing fruit]] has the details."
            ),
        ),
    ),
    "Storing apples: how long?": Asked("Ben", 3, "Mine go soft by December."),
    "Why does my jam not set?": Asked(
        "Ben",
        4,
        "Strawberry jam stays runny however long I boil it.",
        (
            Response(
                "Cleo", 5, "Strawberries have little [[pectin]]. Add lemon juice, or a few redcurrants, to the [[jam]]."
            ),
        ),
    ),
    "Can I make jam from frozen fruit?": Asked(ADMIN, 3, "The freezer is full of blackcurrants."),
    "Which apples make the best jelly?": Asked("Cleo", 2, "I have crab apples and cookers."),
}
DISPUTED = "Answer:When should I prune a plum tree? (answer 1)"
REMARKS = {
    "Answer:When should I prune a plum tree? (rebuttal 1)": (
        "rebuts",
        DISPUTED,
        Response(ADMIN, 5, "Not a plum. Winter cuts let in [[silver leaf]], which can kill the tree."),
    ),
    "Answer:Why does my jam not set? (elaboration 1)": (
        "elaborates",
        "Answer:Why does my jam not set? (answer 1)",
        Response("Ada", 4, "Fruit that is barely ripe has the most pectin, so put a handful of that in too."),
    ),
}


def saves(now: int) -> Iterator[Save]:
    for number, (title, asked) in enumerate(QUESTIONS.items()):
        yield Save(f"Question:{title}", asked.details, asked.asker, now - (60 - number) * DAY)
    for number, (title, (verb, target, response)) in enumerate(_responses().items()):
        when = now - (40 - number) * DAY if response.rating else now - DAY
        yield Save(title, f"{response.text}\n{{{{#footpath-{verb}:{target}}}}}", response.writer, when)


def rate(wiki: Wiki, member: str, ids: Mapping[str, int]) -> None:
    session = wiki.session(member)
    token = session.token()
    for title, asked in QUESTIONS.items():
        if asked.asker != member:
            session.call(
                "footpathrateimportance", pageid=ids[f"Question:{title}"], rating=asked.importance, token=token
            )
    for title, (_, _, response) in _responses().items():
        if response.rating and response.writer != member:
            session.call("footpathrate", pageid=ids[title], rating=response.rating, token=token)


def _responses() -> dict[str, tuple[str, str, Response]]:
    return {
        f"Answer:{title} (answer {number})": ("answers", f"Question:{title}", response)
        for title, asked in QUESTIONS.items()
        for number, response in enumerate(asked.answers, 1)
    } | REMARKS

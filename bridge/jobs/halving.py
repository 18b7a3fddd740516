"""Keeps a page that takes PHP past its time or memory from holding up the others."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from footpath.bridge.wiki.client import Wiki
from footpath.bridge.wiki.errors import WikiError

Question = TypeVar("Question")
Answer = TypeVar("Answer")

TRIES_ALONE = 2
"""One failure may be a web server's passing trouble."""


def answer_for_some(
    wiki: Wiki, ask: Callable[[Sequence[Question]], Answer], questions: Sequence[Question]
) -> Answer | None:
    """Asks ever fewer of the questions. None if the wiki is up, and yet fails at the first by itself."""
    halves = [len(questions) >> times for times in range(len(questions).bit_length() - 1)]
    for count in halves + [1] * TRIES_ALONE:
        try:
            return ask(questions[:count])
        except WikiError:
            wiki.pull(0)  # raises if it is the wiki that is down
    return None

"""The records that every part passes around. Titles are full titles with spaces, as the wiki spells them."""

from dataclasses import dataclass
from enum import IntFlag
from typing import Literal, NamedTuple

DAY = 86_400
VISIT_GAP = 30 * 60
"""A visit ends after this many idle seconds."""


@dataclass(frozen=True, slots=True)
class Namespace:
    id: int
    name: str
    aliases: tuple[str, ...] = ()
    capitalised: bool = True


@dataclass(frozen=True, slots=True, kw_only=True)
class Site:
    """What Footpath knows of a wiki as a whole, from its API or from the head of an export."""

    name: str = ""
    language: str = "en"
    main_page: str = "Main Page"
    namespaces: tuple[Namespace, ...] = ()
    article_path: str = "/wiki/$1"
    related_namespaces: tuple[int, ...] = (0,)
    """Pages of these namespaces get a box and are offered in one."""
    exclusions: tuple[str, ...] = ()
    """The rules on `MediaWiki:Footpath-exclude`."""
    answer_links: int = 10
    """So many of an answer's links count."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Contribution:
    """A page's part in the FAQ. Pages and users are ids."""

    kind: Literal["question", "answer", "elaboration", "rebuttal"]
    user: int = 0
    time: int = 0
    targets: tuple[int, ...] = ()
    solves: tuple[int, ...] = ()
    retracted: bool = False
    person: str = ""
    """Tells apart the authors of imported posts, who have no account."""
    votes: int = 0
    """What an imported post had earned in its archive."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Page:
    """A page as a reader sees it. A live wiki and an export give the same record."""

    id: int
    title: str
    namespace: int = 0
    revision: int = 0
    redirect: str = ""
    """The title that this page redirects to."""
    text: str = ""
    """Prose without markup, navigation boxes or references."""
    description: str = ""
    """One clean sentence, or nothing."""
    links: tuple[str, ...] = ()
    """Each linked title once, in order of first appearance, whether or not it exists."""
    categories: tuple[str, ...] = ()
    """Names without the prefix."""
    templates: tuple[str, ...] = ()
    """Every transcluded page, of any namespace."""
    language: str = ""
    """Set only where the wiki says that it differs from the site's."""
    disambiguation: bool = False
    pins: tuple[str, ...] = ()
    vetoes: tuple[str, ...] = ()
    box_off: bool = False
    contribution: Contribution | None = None
    hidden: bool = False
    """A category that is for maintenance."""
    tracked: tuple[str, ...] = ()
    """Those of its categories that the software added, such as one for broken links."""
    refused: tuple[str, ...] = ()
    """The categories that editors rejected when they were suggested."""
    url: str = ""
    """Set only for a document from outside the wiki."""

    @property
    def name(self) -> str:
        """The title without its namespace, which would make all pages there alike."""
        return self.title.partition(":")[2] if self.namespace else self.title

    @property
    def is_response(self) -> bool:
        """An answer, elaboration or rebuttal, which is read on the page of what it responds to."""
        return self.contribution is not None and self.contribution.kind != "question"


class LoggedView(NamedTuple):
    """A view in an outside file. `reader` and `visit` may hold an address, so they are hashed before storing."""

    reader: str
    visit: str
    time: float
    title: str
    seconds: float | None
    line: int


class Mark(IntFlag):
    PRINTED = 1
    WATCHED = 2
    BOX_SHOWN = 4
    FROM_BOX = 8
    IMPORTED = 16


RATING_SHIFT = 5
"""The bits of a view's marks from here up hold its reader's rating of the page, or 0."""


class Rating(NamedTuple):
    """What a member has said of a page, each from 1 to 5, or 0 for nothing."""

    member: int
    page: int
    rating: int
    correction: int
    """Of their own interest. It earns the page no score."""
    registered: int
    """When the account was made."""

    @property
    def level(self) -> int:
        return self.correction or self.rating


class Importance(NamedTuple):
    """A member's rating of a question, from 1 to 5."""

    member: int
    page: int
    rating: int
    rated: int
    registered: int


class View(NamedTuple):
    """A view as it is stored. `learner.views.Views` holds many of them and explains the fields."""

    reader: int
    id: int
    visit: int
    page: int
    time: float
    seconds: float | None
    marks: int

"""What travels between the two halves, as `docs/protocol.md` describes it."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from footpath.learner.records import Contribution, Importance, Namespace, Rating


class Message(BaseModel):
    model_config = ConfigDict(frozen=True, alias_generator=to_camel, populate_by_name=True)


class SiteInfo(Message):
    name: str
    language: str
    main_page: str
    article_path: str
    namespaces: tuple[Namespace, ...]
    related_namespaces: tuple[int, ...]
    exclusions: tuple[str, ...]


class SentView(Message):
    id: str
    visit: str
    page: int
    time: float
    seconds: float | None
    printed: bool
    watched: bool
    box_shown: bool
    from_box: bool


class Stamped(Message):
    id: str
    time: int


class ViewsEvent(Stamped):
    kind: Literal["views"]
    member: int
    source: str
    views: tuple[SentView, ...]


class PageEvent(Stamped):
    kind: Literal["page"]
    page: int


class DiscardEvent(Stamped):
    kind: Literal["discard"]
    start: int
    end: int


class SentRating(Message):
    member: int
    page: int
    rating: int
    registered: int

    def record(self) -> Rating:
        return Rating(self.member, self.page, self.rating, 0, self.registered)


class RatingEvent(SentRating, Stamped):
    kind: Literal["rating"]


class CorrectionEvent(Stamped):
    kind: Literal["correction"]
    member: int
    page: int
    level: int


class ForgetEvent(Stamped):
    kind: Literal["forget"]
    member: int
    page: int


class SentImportance(Message):
    member: int
    page: int
    rating: int
    rated: int
    registered: int

    def record(self) -> Importance:
        return Importance(self.member, self.page, self.rating, self.rated, self.registered)


class ImportanceEvent(SentImportance, Stamped):
    kind: Literal["importance"]


class RoundEvent(Stamped):
    kind: Literal["round"]
    start: int


Event = Annotated[
    ViewsEvent | PageEvent | DiscardEvent | RatingEvent | CorrectionEvent | ForgetEvent | ImportanceEvent | RoundEvent,
    Field(discriminator="kind"),
]


class FaqInfo(Message):
    answer_links: int


class Overflow(Message):
    views: int
    day: int

    def __str__(self) -> str:
        return (
            f"In the last 30 days the wiki dropped {self.views:,} views that waited too long for the sidecar. "
            "Keep it running, or raise $wgFootpathOutboxLimit."
        )


class Pull(Message):
    site: SiteInfo
    related: bool
    for_you: bool
    scores: bool
    faq: FaqInfo | None = None
    features: frozenset[str] = frozenset()
    read_only: bool
    version: str
    secret_proof: str
    time: int
    sidecar: str
    mark: int
    backlog: int
    overflow: Overflow
    events: tuple[Event, ...]

    @property
    def needs_scores(self) -> bool:
        """Alerts and the FAQ rest on authorship and scoring too."""
        return self.scores or self.for_you or self.faq is not None


class Listing(Message):
    id: int
    title: str
    namespace: int
    stamp: str
    digest: str


class Stretch(Message):
    pages: tuple[Listing, ...]
    next: int | None
    """The last id that it covers, unless it reaches to the end."""


class RenderedPage(Listing):
    revision: int
    redirect: str
    html: str
    categories: tuple[str, ...]
    templates: tuple[str, ...]
    language: str
    disambiguation: bool
    pins: tuple[str, ...]
    vetoes: tuple[str, ...]
    box_off: bool
    contribution: Contribution | None = None
    hidden: bool = False
    tracked: tuple[str, ...] = ()
    refused: tuple[str, ...] = ()


class Rendering(Message):
    pages: tuple[RenderedPage, ...]
    gone: tuple[int, ...]


class PublishedEntry(Message):
    page: int
    reason: str
    linked: bool


class PublishedList(Message):
    page: int
    digest: str
    revision: int
    description: str
    entries: tuple[PublishedEntry, ...]


class Status(Message):
    version: str
    learned_at: int
    pages_waiting: int
    lists_waiting: int
    days: int
    views: int
    imported: int
    box_shown: int
    box_clicks: int
    discounted: dict[str, int]
    service_port: int
    starters: tuple[int, ...]


class HistoryQuestion(Message):
    title: str
    after: int
    seal: str


class SentRevision(Message):
    id: int
    user: int
    time: int
    text: str | None


class History(Message):
    title: str
    restart: bool
    more: bool
    seal: str
    revisions: tuple[SentRevision, ...]


class Histories(Message):
    pages: tuple[History, ...]
    gone: tuple[str, ...]


class Preview(Message):
    key: str
    user: str
    mail: bool
    subject: str
    text: str

"""Gathers the evidence for the report, and publishes its headlines."""

from dataclasses import dataclass

import numpy as np

from footpath.bridge.jobs import faq, scoring, topics, trials
from footpath.bridge.store import facts, pages, totals, views
from footpath.bridge.store.database import Store, in_parts
from footpath.bridge.wiki import report as on_wiki
from footpath.bridge.wiki.client import Wiki
from footpath.bridge.wiki.clock import CLOCK
from footpath.config.settings import Settings
from footpath.lab import contribution
from footpath.lab.replay import latest
from footpath.lab.report import on_contribution, on_demand, on_lists, on_measures, on_trials, page, waiting
from footpath.lab.report.foresight import foresight
from footpath.lab.report.measures import FEWEST_RATED, measures_of
from footpath.lab.report.parts import Headline, Part
from footpath.learner.model import Model
from footpath.recommender.faq.ranking import Counted, counted
from footpath.recommender.scores import score
from footpath.recommender.topics.atlas import Atlas
from footpath.recommender.weeks import WEEK


@dataclass(frozen=True, slots=True)
class Report:
    headlines: list[Headline]
    html: str


def compose(store: Store, settings: Settings, model: Model, wiki: Wiki | None) -> Report:
    """Without a wiki to say who may be named, nobody is."""
    now = CLOCK.now()
    with store.reading() as transaction:
        evidence = faq.read_evidence(transaction, {})
    posts, results = counted(model, evidence, now), trials.results(store)
    del evidence
    atlas = topics.as_shown(store, settings, model) if posts.contributions or results else Atlas()
    answers = _contribution(store, model, posts, atlas, wiki, now)  # first, since it needs the wiki to be up
    measures = _measures(store, model)
    kept, lists, demand = _reading(store, model, posts, now)
    parts = [on_trials.part(results, {one.name for one in atlas.topics}), lists, measures]
    parts += [demand, answers] if demand else [on_demand.NO_FAQ]
    size = int(np.count_nonzero(model.catalogue.id_at >= 0))
    return Report(page.headlines(parts), page.page(model.catalogue.site.name, size, kept, parts, now))


def publish(store: Store, wiki: Wiki, report: Report) -> None:
    on_wiki.publish(wiki, report.headlines)
    with store.writing() as transaction:
        facts.REPORT_DUE.write(transaction, CLOCK.now() + WEEK)


def _reading(store: Store, model: Model, posts: Counted, now: float) -> tuple[int, Part, Part | None]:
    """The number of views, and the parts on lists and on demand."""
    with store.reading() as transaction:
        read, sealed = views.current(transaction), totals.read(transaction)
    demand = (
        on_demand.part(waiting.waits(posts, read, model.learning.min_readers, now)) if posts.contributions else None
    )
    kept, read = len(read), latest(read)
    return kept, on_lists.part(foresight(model, read, sealed)), demand


def _measures(store: Store, model: Model) -> Part:
    """Answers are left out: they are read on their question's page, so they have ratings and no readers."""
    scored = scoring.measure(store, model)
    own = np.array([bool(one and not one.is_response) for one in model.catalogue.pages], np.bool_)
    tested = np.isfinite(scored.scores.rating[own]).sum() >= FEWEST_RATED
    unrated = score(model, scored.views, scored.authors, [], scored.now) if tested else scored.scores
    return on_measures.part(measures_of(scored.scores, own), unrated.score[own], scored.fewest)


def _contribution(store: Store, model: Model, posts: Counted, atlas: Atlas, wiki: Wiki | None, now: float) -> Part:
    users = sorted({one.user for one in posts.contributions.values() if one.kind == "answer" and one.user})
    people: dict[int, on_contribution.Person] = {}
    for some in in_parts(users, on_wiki.MOST_USERS):
        people |= on_wiki.people(wiki, some) if wiki else {}
    asked = [number for number, one in posts.contributions.items() if one.kind == "question"]
    with store.reading() as transaction:
        records = (record for ids in in_parts(asked) for record in pages.named(transaction, ids))
        lengths = {one.id: contribution.length_of(f"{one.name}\n{one.text}") for one in records}
    uppers = {one.id: one.parent or one.id for one in atlas.topics}
    homes = {one.page: uppers.get(one.topics[0], 0) for one in atlas.members}
    questions = contribution.answered(posts, lengths, homes, model.learning.min_readers, now)
    return on_contribution.part(questions, people, now)

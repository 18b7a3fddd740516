"""A member reads like anyone, and also rates, links, asks, answers and responds to their scores."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from footpath.lab.simulation.reader import Reader, Step, Way
from footpath.lab.simulation.wiki import Wiki
from footpath.learner.readership import interest_of
from footpath.recommender.personal import for_you
from footpath.recommender.profile import Past, profile

FOR_YOU, FOR_YOU_LENGTH = 0.2, 5
RATES, LINKS, ASKS, OPENS_FAQ = 0.1, 0.05, 0.3, 0.3
"""Chances: for each page read, each page that had to be searched for, each failed search and each visit."""
CURIOUS = 0.2
"""The chance that a visit to the FAQ, if it finds no question on its subject, asks one."""
ANSWERS_READ, WANTED_READ = 3, 10
RATING_NOISE, LENIENCY, ANSWER_NOISE = 0.7, 0.4, 0.7
LOW_SCORE, IMPROVEMENT = 30, 0.5
MOST_ANSWERS = 4


class Member(Reader):
    def __init__(self, wiki: Wiki, number: int) -> None:
        super().__init__(wiki)
        self.wiki, self.number = wiki, number
        self.home = int(wiki.rng.choice(len(wiki.truth), p=wiki.truth.entries))
        """The page that is nearest to their interests."""
        self.activity, self.skill, self.leniency = wiki.rng.lognormal(), wiki.rng.normal(), wiki.rng.normal(0, LENIENCY)
        self.zeal = 0.5
        """The chance of some writing in a week. It follows their pages' scores."""
        self.history: dict[int, tuple[float, float]] = {}
        self._articles = [page for page, owner in enumerate(wiki.owners) if owner == number]

    def entry(self) -> int:
        taste = np.exp(self.wiki.truth.related[self.home])
        if self.random.random() < FOR_YOU and self.wiki.shown and (picks := self.for_you()):
            return picks[self.pick(taste[picks]) or 0]
        return self.pick(self.wiki.truth.entries * taste) or 0

    def for_you(self) -> list[int]:
        wiki = self.wiki
        past = [Past(page, interest, wiki.now - time) for page, (interest, time) in self.history.items()]
        return [pick.position for pick in for_you(wiki.learned, wiki.offers, profile([], past), FOR_YOU_LENGTH)]

    def missed(self, wanted: int) -> None:
        if self.random.random() < ASKS:
            self._ask(wanted)

    def reflect(self, steps: Sequence[Step]) -> list[int]:
        """What they do after a visit. Returns their rating of each page, or 0."""
        wiki, chance = self.wiki, self.random
        interests = interest_of(np.array([step.seconds for step in steps])).tolist()
        self.history |= {step.page: (interest, wiki.now) for step, interest in zip(steps, interests, strict=True)}
        for before, step in pairwise(steps):
            if step.way is Way.SEARCH and chance.random() < LINKS and step.page not in wiki.links[before.page]:
                wiki.link(before.page, step.page)
        if chance.random() < OPENS_FAQ:
            self._read_faq(steps[0].page)
        return [self._rate(step.page) if chance.random() < RATES else 0 for step in steps]

    def respond(self) -> None:
        """Once a week. Good scores encourage them; they mend their weakest page, and answer a wanted question."""
        wiki = self.wiki
        if self._articles:
            self.zeal = (self.zeal + wiki.scores[self._articles].mean() / 100) / 2
            weakest = min(self._articles, key=wiki.scores.item)
            if wiki.scores[weakest] < LOW_SCORE and self.random.random() < self.zeal:
                wiki.improve(weakest, IMPROVEMENT)
        if self.random.random() < self.zeal:
            subjects = {question: page for page, question in wiki.questions.items()}
            wanted = wiki.wanted[:WANTED_READ].tolist()
            known = wiki.truth.related[self.home, [subjects[question] for question in wanted]]
            if (index := self.pick(np.exp(known))) is not None:
                self._answer(wanted[index])

    def _ask(self, page: int) -> None:
        if page not in self.wiki.questions:
            self.wiki.questions[page] = self.wiki.post("question", self.number, page, self.random.gauss(0, 1))

    def _answer(self, question: int) -> None:
        wiki = self.wiki
        answers = wiki.answers.setdefault(question, [])
        if len(answers) < MOST_ANSWERS:
            answers.append(wiki.post("answer", self.number, question, self.random.gauss(self.skill, ANSWER_NOISE)))

    def _read_faq(self, page: int) -> None:
        wiki = self.wiki
        asked = (wiki.questions.get(near) for near in (page, *wiki.truth.closest[page].tolist()))
        if (question := next(filter(None, asked), None)) is None:
            if self.random.random() < CURIOUS:
                self._ask(page)
            return
        wiki.rate_question(self.number, question, self._opinion(question))
        for answer in wiki.answers.get(question, [])[:ANSWERS_READ]:
            self._rate(answer)

    def _rate(self, page: int) -> int:
        self.wiki.rate(self.number, page, rating := self._opinion(page))
        return rating

    def _opinion(self, page: int) -> int:
        felt = self.random.gauss(3 + self.wiki.quality[page] + self.leniency, RATING_NOISE)
        return int(min(max(round(felt), 1), 5))

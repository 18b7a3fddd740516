"""The order of what is attached to each contribution, and what is in dispute."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from footpath.learner.records import DAY, Contribution
from footpath.recommender.faq.coherence import Dispute, disputes
from footpath.recommender.faq.quality import Quality, head_start

WELL_RATED, GOOD, WEAK = 3.5, 3.3, 2.5
ENOUGH_RATERS, REBUTTAL_RATERS = 3, 2
SOLVED_BONUS, DISPUTE_PENALTY, SCORE_WEIGHT = 0.5, 0.5, 0.3
"""In points of the rating scale. The last is what the whole range of page scores is worth."""
BURIED_VOTES = -2
FRESH_SECONDS, FRESH_PLACES = 14 * DAY, 2
MOST_ATTACHED = 500


@dataclass(frozen=True, slots=True)
class Attached:
    page: int
    weak: bool
    fresh: bool


@dataclass(frozen=True, slots=True)
class Standing:
    page: int
    dispute: Dispute
    rests_on: int
    attached: list[Attached]


@dataclass(frozen=True, slots=True)
class Shaken:
    key: str
    user: int
    page: int
    rests_on: int
    kind: str = "shaken"


class Debate:
    """All contributions, by page id."""

    def __init__(
        self,
        contributions: Mapping[int, Contribution],
        qualities: Mapping[int, Quality],
        scores: Mapping[int, float],
        now: float,
    ) -> None:
        self.contributions, self._scores, self._now = contributions, scores, now
        self._quality = defaultdict(Quality, qualities)
        self._attached: defaultdict[int, list[int]] = defaultdict(list)
        for page, one in contributions.items():
            for target in set(one.targets) - {page}:
                self._attached[target].append(page)
        self.disputes = disputes(
            {page: list(set(one.targets)) for page, one in contributions.items() if self._attacks(page)}
        )

    def standings(self, links: Mapping[int, Sequence[int]]) -> list[Standing]:
        """`links` holds the disputed contributions that each one links to."""
        found = (
            Standing(
                page, self.disputes.get(page, Dispute.NONE), self._rests_on(page, links.get(page, ())), self.order(page)
            )
            for page in self.contributions
        )
        return [one for one in found if one.dispute or one.rests_on or one.attached]

    def order(self, target: int) -> list[Attached]:
        if target not in self._attached:
            return []
        kinds = filter(None, (self._of_kind(target, kind) for kind in ("answer", "elaboration", "rebuttal")))
        return [one for pages in kinds for one in self._ordered(target, pages)][:MOST_ATTACHED]

    def answers(self, question: int) -> list[int]:
        return [page for page in self._of_kind(question, "answer") if not self.contributions[page].retracted]

    def is_well_answered(self, question: int) -> bool:
        return bool(self.good_answers(question))

    def good_answers(self, question: int) -> list[int]:
        return [
            page
            for page in self.answers(question)
            if self.disputes.get(page) is not Dispute.DISPUTED
            and (question in self.contributions[page].solves or self._is_good(page))
        ]

    def _is_good(self, page: int) -> bool:
        """An imported answer that nobody objected to is good until members say otherwise."""
        one, quality = self.contributions[page], self._quality[page]
        return quality.mean >= GOOD if quality.raters or not one.person else one.votes >= 0

    def _of_kind(self, target: int, kind: str) -> list[int]:
        return [page for page in self._attached.get(target, ()) if self.contributions[page].kind == kind]

    def _attacks(self, page: int) -> bool:
        one, quality = self.contributions[page], self._quality[page]
        well_rated = quality.raters >= REBUTTAL_RATERS and quality.mean >= WELL_RATED
        return one.kind == "rebuttal" and not one.retracted and well_rated

    def _ordered(self, target: int, pages: list[int]) -> list[Attached]:
        """Best first. The least-rated new ones come straight after the best, until there are enough ratings."""
        ranked = [
            self._marked(target, page) for page in sorted(pages, key=lambda page: (-self.merit(target, page), page))
        ]
        ranked.sort(key=lambda one: one.weak)
        on_trial = sorted((one for one in ranked[1:] if one.fresh), key=lambda one: self._quality[one.page].raters)
        return list(dict.fromkeys([*ranked[:1], *on_trial[:FRESH_PLACES], *ranked]))

    def merit(self, target: int, page: int) -> float:
        one, quality = self.contributions[page], self._quality[page]
        return (
            quality.mean
            + head_start(one.votes, quality.raters)
            + SOLVED_BONUS * (target in one.solves)
            - DISPUTE_PENALTY * (self.disputes.get(page) is Dispute.DISPUTED)
            + SCORE_WEIGHT * (self._scores.get(page, 50) if quality.raters or not one.person else 50) / 100
        )

    def _marked(self, target: int, page: int) -> Attached:
        one, quality = self.contributions[page], self._quality[page]
        judged = quality.raters >= ENOUGH_RATERS
        poor = quality.mean < WEAK if judged else one.votes <= BURIED_VOTES
        weak = one.retracted or (poor and target not in one.solves)
        return Attached(page, weak, not (weak or judged) and self._now - one.time < FRESH_SECONDS)

    def _rests_on(self, page: int, linked: Sequence[int]) -> int:
        """A rebuttal names what it disputes, and does not rest on it."""
        one = self.contributions[page]
        if one.kind not in ("answer", "elaboration") or one.retracted:
            return 0
        grounds = (*one.targets, *linked) if one.kind == "elaboration" else linked
        return next((other for other in grounds if self.disputes.get(other) is Dispute.DISPUTED), 0)

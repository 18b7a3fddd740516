"""The section on how the measures of pages agree, and which blend predicts ratings."""

import numpy as np

from footpath.lab.report import measures
from footpath.lab.report.estimates import Estimate
from footpath.lab.report.measures import FITTED, RATING, SCORED, Agreement, Blends
from footpath.lab.report.parts import Headline, Part, percent, ranges, signed, span, too_thin
from footpath.lab.sheet import Block, Heading, Note, Paragraph, Section, Table
from footpath.learner.arrays import Doubles

TITLE = "What marks a good page?"
AXIS = "Rank correlation"
MODERATE, STRONG = 0.3, 0.6
OPTIONS = {
    measures.READERS: "readers",
    measures.TIME: "seconds",
    measures.KEPT: "kept",
    measures.AUTHORITY: "pagerank",
}


def part(pages: dict[str, Doubles], score: Doubles, fewest: int) -> Part:
    """`score` must have been worked out without ratings."""
    pairs, blends = measures.agreements(pages), measures.blends(pages, score)
    headline = _headline(blends) if blends else _too_few(int(np.isfinite(pages[RATING]).sum()), fewest)
    if not (pairs or blends):
        return too_thin(TITLE, "This compares pages' readers, reading time, authority and ratings.", headline)
    blocks = [
        *(_agreements(pairs) if pairs else ()),
        Heading("Which blend predicts ratings?"),
        *(_blends(blends) if blends else [Note(headline.advice, headline.finding)]),
    ]
    return Part(Section(TITLE, blocks), headline, has_result=bool(blends))


def _too_few(rated: int, fewest: int) -> Headline:
    if rated >= measures.FEWEST_RATED:
        return Headline("The rated pages are too alike to test the scores.", "Ask members to rate weak pages too.")
    return Headline(
        "There are too few ratings to test the scores.",
        f"It takes {measures.FEWEST_RATED} pages with {fewest} ratings each, and the wiki has {rated}. "
        "Ask members to rate the pages that they know, weak ones too.",
    )


def _agreements(pairs: list[Agreement]) -> list[Block]:
    rows = {f"{one.first} and {one.second.lower()}": one for one in pairs}
    clear = [name for name, one in rows.items() if one.correlation.direction]
    caption = "At 1 the two put pages in the same order, at 0 they are unrelated, and below 0 they disagree."
    table = [[name, _in_words(one.correlation), f"{one.pages:,}"] for name, one in rows.items()]
    return [
        Paragraph(
            "Readers and reading time are those of the last 30 days. Authority comes from links and from which pages "
            "are read together, so some of its agreement with readers is built in."
        ),
        ranges({name: one.correlation for name, one in rows.items()}, signed, AXIS, caption, *clear),
        Table(
            f"A pair is left out unless both are known for {measures.FEWEST_PAGES} pages, and vary.",
            ["Measures", "They", "Pages"],
            table,
            text_columns=2,
        ),
    ]


def _in_words(correlation: Estimate) -> str:
    if not correlation.direction:
        return "show no clear relation"
    size = abs(correlation.value)
    degree = "strongly" if size >= STRONG else "moderately" if size >= MODERATE else "weakly"
    return f"{'agree' if correlation.direction > 0 else 'disagree'} {degree}"


def _blends(blends: Blends) -> list[Block]:
    verdicts = ("The scores' blend does better.", "Neither blend is clearly better.", "The fitted blend does better.")
    weights = [
        [name, percent(abs(weight)), "higher" if weight >= 0 else "lower"] for name, weight in blends.weights.items()
    ]
    return [
        Paragraph(
            "Where a page has no rating, the other measures have to stand in for one. Here the scores "
            "are worked out without ratings, and the fitted blend is judged on pages that it was not fitted to."
        ),
        Paragraph(
            f"In correlation, the fitted blend leads by {span(blends.lead, signed)}.",
            verdicts[blends.verdict + 1],
        ),
        ranges(blends.correlations, signed, "Correlation with ratings", "Further right is better.", SCORED, FITTED),
        Table("What the fitted blend rests on", ["Measure", "Weight", "More means a rating that is"], weights),
    ]


def _headline(blends: Blends) -> Headline:
    scored, fitted = blends.correlations[SCORED], blends.correlations[FITTED]
    figures = f"The scores' correlation with ratings is {signed(scored.value)}, where 1 is perfect and 0 is none."
    if blends.verdict > 0:
        main = max(blends.weights, key=lambda name: abs(blends.weights[name]))
        return Headline(
            "Another blend predicts ratings better than the scores do.",
            f"“{main}” tells the most here. To find good pages, try “footpath scores --by {OPTIONS[main]}”."
            if blends.weights[main] > 0
            else f"Pages that are high in “{main}” get lower ratings, so improve those first.",
            f"{figures} The other reaches {signed(fitted.value)}.",
        )
    if scored.direction > 0:
        advice = f"Take them as a {'good' if scored.value >= STRONG else 'rough'} guide to pages that nobody has rated."
        return Headline("Pages that score well tend to be rated well.", advice, figures)
    advice = "Read a score as how much a page is used, and go by ratings for how good it is."
    return Headline("High scores do not clearly go with good ratings.", advice, figures)

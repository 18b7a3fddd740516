"""The section on how well the lists predict later visits."""

from footpath.lab.report.foresight import FOOTPATH, Contest, Foresight
from footpath.lab.report.parts import Headline, Part, percent, ranges, span, too_thin
from footpath.lab.sheet import Block, Heading, Note, Paragraph, Section

TITLE = "Do the lists predict where readers go?"


def part(found: Foresight) -> Part:
    if not found.next:
        finding = "There is too little reading to test the lists."
        advice = (
            f"It takes {found.needed} readers of two pages or more in the latest fifth of the views, and there "
            f"{'is' if found.readers == 1 else 'are'} {found.readers}. Wait for more, or bring in the web server's "
            "logs with “footpath import log”."
        )
        return too_thin(TITLE, "This replays recent visits against the lists.", Headline(finding, advice))
    blocks: list[Block] = [
        Paragraph(
            "The latest visits were set aside, and Footpath learned from the rest. At each step of those visits it "
            f"listed ten pages, and so did some plain methods. Each of the {found.readers:,} readers has one vote, "
            "and clicks in Footpath's own box do not count."
        ),
        Heading("The next page"),
        *_blocks(found.next, "Next page was listed"),
        Heading("Pages that are not linked"),
    ]
    if found.discover:
        blocks.append(Paragraph("These are read later in a visit, and are neither linked nor among the most read."))
        blocks += _blocks(found.discover, "Later pages that were listed")
    else:
        blocks.append(Note(f"Fewer than {found.needed} readers went on to a page that was not linked.", "Too few yet."))
    return Part(Section(TITLE, blocks), _headline(found.next))


def _blocks(contest: Contest, axis: str) -> list[Block]:
    verdict = ("Footpath does worse.", "No clear difference.", "Footpath does better.")[contest.lead.direction + 1]
    gap = span(contest.lead, lambda share: f"{100 * share:+.1f}".replace("-", "−"))
    caption = f"Further right is better. Based on {contest.readers:,} readers."
    return [
        Paragraph(
            f"Against the best plain method, {contest.rival.lower()}, the gap is {gap} percentage points.", verdict
        ),
        ranges(contest.shares, percent, axis, caption, FOOTPATH),
    ]


def _headline(contest: Contest) -> Headline:
    ours, theirs = (percent(contest.shares[name].value) for name in (FOOTPATH, contest.rival))
    figures = f"They held the reader's next page {ours} of the time, against {theirs} for {contest.rival.lower()}."
    finding, advice = (
        (
            "The lists do worse than a plain method.",
            "Run “footpath tune”. If a crawler got through, discard its views on Special:Footpath.",
        ),
        ("The lists are not clearly better than a plain method.", "They learn from reading, so look again in a month."),
        ("The lists beat every plain method.", "They are worth showing to readers."),
    )[contest.lead.direction + 1]
    return Headline(finding, advice, figures)

"""The report as a whole."""

from collections.abc import Sequence

from footpath.lab.report.parts import Headline, Part, day
from footpath.lab.sheet import Block, Bullets, Heading, Paragraph, Section, render


def headlines(parts: Sequence[Part]) -> list[Headline]:
    """Results come before what is still unknown."""
    return [part.headline for part in sorted(parts, key=lambda part: not part.has_result)]


def page(site: str, pages: int, views: int, parts: Sequence[Part], now: float) -> str:
    known, unknown = (
        [Paragraph(part.headline.detail, part.headline.finding) for part in parts if part.has_result == wanted]
        for wanted in (True, False)
    )
    ranges = Paragraph(
        "In the charts below, a dot is the best estimate and its line is the range that fits the data (a 95% "
        "interval). A difference is called clear only when its whole range is on one side of zero."
    )
    summary: list[Block] = [Bullets(known), ranges] if known else [Paragraph("There is too little data for a finding.")]
    if unknown:
        summary[1:1] = Heading("Not known yet"), Bullets(unknown)
    return render(
        f"Footpath on {site}" if site else "Footpath report",
        f"As of {day(now)}. Pages: {pages:,}. Views kept: {views:,}.",
        [Section("In short, and what to do next", summary), *(part.section for part in parts)],
    )

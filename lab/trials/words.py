"""A result in plain English, for the terminal and the report. The wiki has messages of its own."""

from footpath.lab.trials.records import Comparison, Kind, TrialResult

TITLES: dict[Kind, str] = {"related": "Related pages", "personal": "Personal lists", "topics": "Topics"}
ARM_NAMES: dict[Kind, tuple[str, str, str]] = {
    "related": ("learned links", "the author's links", "random pages"),
    "personal": ("personal lists", "popular pages", "random pages"),
    "topics": ("learned topics", "editors' categories", "random pages"),
}


def title(result: TrialResult) -> str:
    return f"Trial {result.trial.id}: {TITLES[result.trial.kind].lower()}"


def verdict(result: TrialResult) -> str:
    learned, rival, _ = names = ARM_NAMES[result.trial.kind]
    winner = next((names[one.arm] for one in result.comparisons if one.finding == "worse"), "")
    return {
        "early": f"Too early to tell: {result.readers:,} of {result.trial.planned:,} readers have taken part.",
        "thin": f"The trial ended with too little evidence to tell, after {result.readers:,} readers.",
        "better": f"More readers follow {learned} than {rival}.",
        "level": f"{learned.capitalize()} beat random pages, but show no clear difference from {rival}.",
        "worse": f"Fewer readers follow {learned} than {winner}.",
        "unclear": f"{learned.capitalize()} do not clearly differ from {rival}, nor clearly beat random pages.",
    }[result.verdict]


def advice(result: TrialResult) -> str:
    """What to do next."""
    days = f" At this pace it needs about {result.days} more day{'s' * (result.days != 1)}." if result.days else ""
    return {
        "early": f"Leave it running.{days}",
        "thin": "Start another, and let it run to its end.",
        "better": "Keep the feature on.",
        "level": "Keep the feature on. A larger trial could find a smaller difference.",
        "worse": "Run `footpath tune`, and try again after more reading. If it loses again, turn the feature off.",
        "unclear": "Let Footpath learn from more reading, then run a larger trial.",
    }[result.verdict]


def comparison(result: TrialResult, one: Comparison) -> str:
    finding = "no clear difference" if one.finding == "unclear" else f"clearly {one.finding}"
    return (
        f"Against {ARM_NAMES[result.trial.kind][one.arm]}: {finding}, {100 * one.difference:+.1f} readers in 100 "
        f"(between {100 * one.low:+.1f} and {100 * one.high:+.1f})."
    )

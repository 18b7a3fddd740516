"""What a message does: ask, thank, confirm or dispute."""

from dataclasses import dataclass

from footpath.importer.mail.body import Body


@dataclass(frozen=True, slots=True)
class Reading:
    thanks: bool
    only_thanks: bool
    approves: bool
    confirms: bool = False
    solves: bool = False
    disputes: bool = False
    only_asks: bool = False


def opens_with_question(text: str) -> bool:
    return "?" in text


def read_prose(body: Body) -> Reading:
    thanks = "thank" in body.text[:80].lower()
    return Reading(thanks, thanks and len(body.text) < 150, thanks)

"""How far the store has come with the wiki. `docs/protocol.md` explains the marks."""

from dataclasses import dataclass

from footpath.bridge.store.facts import Fact


@dataclass(frozen=True, slots=True)
class Contact:
    mark: int = 0
    """The last that the wiki is known to have kept. 0 before the first claim."""
    offered: int = 0
    """The last that was sent, whether or not it arrived."""
    drained: int = 0
    """When the outbox was last emptied, by the wiki's clock."""
    founded: int = 0
    """When the wiki's first account was made, which tells it from other wikis. 0 if that is unknown."""
    restored: bool = False
    """By `footpath restore`, and not yet brought in step."""

    def is_in_step(self, wikis_mark: int) -> bool:
        return not self.restored and 0 < self.mark <= wikis_mark <= self.offered


CONTACT = Fact("contact", Contact, Contact())

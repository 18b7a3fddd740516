"""The author's own words in a message."""

from dataclasses import dataclass

from footpath.importer.archive import markup
from footpath.importer.archive.contacts import without_contacts
from footpath.importer.mail.quotes import Said


@dataclass(frozen=True, slots=True)
class Body:
    blocks: tuple[str, ...]

    @property
    def text(self) -> str:
        return "\n".join(self.blocks)

    prose = text

    @property
    def wikitext(self) -> str:
        return "\n\n".join(map(markup.prose, self.blocks))


def clean(text: str, name: str, said: Said | None = None) -> Body:
    own = "\n".join(line for line in text.partition("\n-- \n")[0].split("\n") if not line.startswith(">"))
    return Body(tuple(filter(str.strip, without_contacts(own).split("\n\n"))))

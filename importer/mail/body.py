"""The author's own words in a message."""

import re
from dataclasses import dataclass
from itertools import groupby

from footpath.importer.archive.contacts import without_contacts
from footpath.importer.mail.boilerplate import without_attachments, without_boilerplate
from footpath.importer.mail.excerpts import with_excerpts
from footpath.importer.mail.greetings import without_greeting
from footpath.importer.mail.habits import Habits
from footpath.importer.mail.layout import Block
from footpath.importer.mail.lines import GAP
from footpath.importer.mail.quotes import without_quotes
from footpath.importer.mail.said import Said
from footpath.importer.mail.signatures import without_signatures

# Pipermail writes "?" for each character outside its list's charset: mostly no-break spaces and apostrophes.
_LOST_INDENT = re.compile(r"\n(?:\?+ [? ]*|\?+(?=\n))")
_LOST_SPACE = re.compile(r"\?(?<=[a-z][a-z][.,!]\?)(?=\s)")
_LOST_APOSTROPHE = re.compile(r"\?(?<=[A-Za-z]\?)(?=(?:s|t|m|d|ve|ll|re) )")
_REPEATED_LINK = re.compile(r"<(?:mailto:[^<>]{1,200}|(?<=\S<)https?://[^<>\s]{1,2000})>")


@dataclass(frozen=True, slots=True)
class Body:
    blocks: tuple[Block, ...]
    greeting: str

    @property
    def prose(self) -> str:
        return "\n".join(block.text for block in self.blocks if not block.is_code and not block.is_quoted)

    @property
    def text(self) -> str:
        return "\n".join(block.text for block in self.blocks if not block.is_quoted)

    @property
    def has_code(self) -> bool:
        return any(block.is_code and not block.is_quoted for block in self.blocks)

    @property
    def wikitext(self) -> str:
        pieces = (block.wikitext for block in self.blocks)
        # A blank line between items would end their list.
        runs = groupby(pieces, lambda piece: piece.startswith("* "))
        return "\n\n".join(("\n" if are_items else "\n\n").join(run) for are_items, run in runs)


def clean(text: str, name: str, said: Said | None, habits: Habits) -> Body:
    """`said` is None for a message that replies to nothing, in which ">" can only be a prompt."""
    text = _LOST_APOSTROPHE.sub("'", without_attachments(text.replace(GAP, "")))
    text = _LOST_SPACE.sub("", text)
    lines = [line.rstrip() for line in _LOST_INDENT.sub(lambda lost: "\n".ljust(len(lost[0])), text).split("\n")]
    lines, quoted = without_quotes(lines, said) if said else (lines, [])
    lines = without_contacts(_REPEATED_LINK.sub("", "\n".join(without_boilerplate(lines)))).split("\n")
    said = said or Said()
    lines, greeting = without_greeting(lines, said.names)
    return Body(tuple(with_excerpts(without_signatures(lines, name, habits), quoted, said)), greeting)

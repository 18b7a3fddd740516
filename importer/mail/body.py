"""The author's own words in a message."""

import re
from dataclasses import dataclass
from itertools import groupby

from footpath.importer.archive.contacts import without_contacts
from footpath.importer.mail.boilerplate import without_attachments, without_boilerplate
from footpath.importer.mail.layout import Block, blocks_of
from footpath.importer.mail.quotes import without_quotes
from footpath.importer.mail.said import Said
from footpath.importer.mail.signatures import without_greeting, without_signatures

# Pipermail writes "?" for each character outside its list's charset: mostly no-break spaces and apostrophes.
_LOST_INDENT = re.compile(r"\n(?:\?+ [? ]*|\?+(?=\n))")
_LOST_SPACE = re.compile(r"\?(?<=[a-z][a-z][.,!]\?)(?=\s)")
_LOST_APOSTROPHE = re.compile(r"\?(?<=[A-Za-z]\?)(?=(?:s|t|m|d|ve|ll|re) )")
_REPEATED_LINK = re.compile(r"<(?:mailto:[^<>]{1,200}|(?<=\S<)https?://[^<>\s]{1,2000})>")


@dataclass(frozen=True, slots=True)
class Body:
    blocks: tuple[Block, ...]

    @property
    def prose(self) -> str:
        return "\n".join(block.text for block in self.blocks if not block.is_code)

    @property
    def text(self) -> str:
        return "\n".join(block.text for block in self.blocks)

    @property
    def has_code(self) -> bool:
        return any(block.is_code for block in self.blocks)

    @property
    def wikitext(self) -> str:
        pieces = (block.wikitext for block in self.blocks)
        # A blank line between items would end their list.
        runs = groupby(pieces, lambda piece: piece.startswith("* "))
        return "\n\n".join(("\n" if are_items else "\n\n").join(run) for are_items, run in runs)


def clean(text: str, name: str, said: Said | None) -> Body:
    """`said` is None for a message that replies to nothing, in which ">" can only be a prompt."""
    text = _LOST_APOSTROPHE.sub("'", without_attachments(text))
    text = _LOST_SPACE.sub("", text)
    lines = [line.rstrip() for line in _LOST_INDENT.sub(lambda lost: "\n".ljust(len(lost[0])), text).split("\n")]
    if said:
        lines = without_quotes(lines, said)
    lines = without_contacts(_REPEATED_LINK.sub("", "\n".join(without_boilerplate(lines)))).split("\n")
    return Body(tuple(blocks_of(without_signatures(without_greeting(lines, said.names if said else set()), name))))

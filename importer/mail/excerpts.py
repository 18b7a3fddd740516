"""Keeps a little of a quotation where the reply would make no sense without it."""

import re
from collections.abc import Iterator
from itertools import dropwhile, groupby, takewhile

from footpath.importer.archive.contacts import ADDRESS_GONE, PHONE_GONE, without_contacts
from footpath.importer.mail.attributions import MARKS
from footpath.importer.mail.boilerplate import FOOTER
from footpath.importer.mail.greetings import without_greeting
from footpath.importer.mail.layout import Block, blocks_of
from footpath.importer.mail.lines import GAP, is_statement
from footpath.importer.mail.phrases import REFERS_BACK, THANKS
from footpath.importer.mail.said import Said

_MAX_LINES = 12
_MAX_CODE_LINES = 4
_MAX_PROSE = 240
_SENTENCE_START = re.compile(r"(?<=\w\w[.?!]) (?=[A-Z])")


def with_excerpts(lines: list[str], quoted: list[str], said: Said) -> Iterator[Block]:
    """`quoted` holds the line that each `GAP` replaced, or "" for a blank one."""
    replaced = iter(quoted)
    parts: list[tuple[list[str], list[Block]]] = []
    quotation: list[str] = []
    for is_gap, group in groupby(lines, GAP.__eq__):
        run = list(group)
        if is_gap:
            quotation += ["", *(next(replaced, "") for _ in run)]
        elif blocks := list(blocks_of(run)):
            parts.append((quotation, blocks))
            quotation = []
    for at, (quotation, blocks) in enumerate(parts):
        # A reply below a whole message needs none of it, since the page shows that message above.
        if quotation and (at or len(parts) > 1 or REFERS_BACK.match(blocks[0].text[:80].lower())):
            yield from _excerpt(quotation, said)
        yield from blocks


def _excerpt(quotation: list[str], said: Said) -> Iterator[Block]:
    """The end of the last paragraph, if the thread has it: a private message is not for the wiki."""
    upwards = (MARKS.sub("", line).rstrip() for line in reversed(quotation[-2 * _MAX_LINES :]))
    paragraph = list(takewhile(bool, dropwhile(lambda line: not line, upwards)))[_MAX_LINES::-1]
    text = without_contacts("\n".join(paragraph))
    if ADDRESS_GONE in text or PHONE_GONE in text or FOOTER.search(text) or said.share(text) < 0.7:
        return
    if said.is_withheld(text):
        return
    for block in list(blocks_of(without_greeting(text.split("\n"), said.names)[0]))[-1:]:
        if block.is_code:
            shown = "\n".join(block.text.split("\n")[-_MAX_CODE_LINES:])
            says_something = is_statement(shown)
        else:
            shown = _last_sentences(block.text)
            is_short = len(shown.split()) < 5 or (THANKS.search(shown.lower()) and len(shown.split()) < 15)
            says_something = "?" in shown or not is_short
        if says_something:
            yield Block(shown, block.is_code, is_quoted=True)


def _last_sentences(text: str) -> str:
    if len(text) <= _MAX_PROSE:
        return text
    start = _SENTENCE_START.search(text, len(text) - _MAX_PROSE, len(text) - 40)
    return text[start.end() :] if start else f"… {text[-_MAX_PROSE:].partition(' ')[2]}"

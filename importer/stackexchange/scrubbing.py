"""Takes contacts out of HTML, also where tags divide them or part them from their labels."""

import re
from collections.abc import Container, Iterator

from lxml import etree

from footpath.importer.archive.contacts import without_contacts

# lxml parses these, but refuses to be given them.
NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_Slot = tuple[etree._Element, str]
"""An element, and `text` or `tail`."""


def scrub(root: etree._Element, breaks: Container[str]) -> None:
    """`breaks` are the tags that end a run of text."""
    for run in _runs(root, breaks):
        pieces = [without_contacts(getattr(*slot)) for slot in run]
        for (element, part), piece in zip(run, _across(pieces) if len(run) > 1 else pieces, strict=True):
            if piece != getattr(element, part):
                setattr(element, part, NOT_XML.sub("", piece))


def _runs(root: etree._Element, breaks: Container[str]) -> Iterator[list[_Slot]]:
    run: list[_Slot] = []
    for event, element in etree.iterwalk(root, events=("start", "end")):
        if element.tag in breaks:
            yield run
            run = []
        if getattr(element, part := "text" if event == "start" else "tail"):
            run.append((element, part))
    yield run


def _across(pieces: list[str]) -> Iterator[str]:
    """All from the first change to the last goes into the piece in which it starts."""
    whole = "".join(pieces)
    if (clean := without_contacts(whole)) == whole:
        yield from pieces
        return
    start = _shared(whole, clean)
    kept = _shared(whole[start:][::-1], clean[start:][::-1])
    end, offset = len(whole) - kept, 0
    for piece in pieces:
        changed = clean[start : len(clean) - kept] if offset <= start < offset + len(piece) else ""
        yield piece[: max(start - offset, 0)] + changed + piece[max(end - offset, 0) :]
        offset += len(piece)


def _shared(one: str, other: str) -> int:
    """The length of their common start."""
    return next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))

"""Writes HTML mail as the plain text that its sender's program would have offered."""

import re

from lxml import etree

from footpath.importer.mail.sources import BrokenMessageError

MAX_DEPTH = 512
"""As in browsers. The parser searches all open elements for each stray end tag."""
_PIECE = 1 << 14
_UNSEEN = frozenset(("head", "script", "style", "title"))
_PARAGRAPHS = frozenset(("p", "pre", "table", "ul", "ol", "blockquote", "hr", "h1", "h2", "h3", "h4", "h5", "h6"))
_LINES = frozenset(("div", "li", "tr", "dt", "dd"))


class _Writer:
    """A target for lxml's parser."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._pieces: list[str] = []
        self._open: dict[str, int] = dict.fromkeys(("blockquote", "pre", *_UNSEEN), 0)
        self._link, self._depth = "", 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise BrokenMessageError(f"the message's HTML is nested more than {MAX_DEPTH} deep")
        self._boundary(tag)
        if tag in self._open:
            self._open[tag] += 1
        elif tag == "br":
            self._end_line()
        elif tag == "li":
            self._pieces.append("* ")
        elif tag in ("td", "th") and self._pieces:
            self._pieces.append("\t")
        elif tag == "a":
            self._link = attributes.get("href", "")
        if "signature" in attributes.get("class", ""):
            self._lines.append(self._margin() + "-- ")

    def end(self, tag: str) -> None:
        self._depth -= 1
        self._boundary(tag)
        if tag in self._open:
            self._open[tag] -= 1
        elif tag == "a" and self._link.startswith("http") and self._link.rstrip("/") not in "".join(self._pieces[-9:]):
            self._pieces.append(f" <{self._link}>")

    def data(self, text: str) -> None:
        if any(self._open[tag] for tag in _UNSEEN):
            return
        if self._open["pre"]:
            *lines, text = text.split("\n")
            for line in lines:
                self._pieces.append(line)
                self._end_line()
        else:
            text = re.sub(r"[ \t\n]+", " ", text if self._pieces else text.lstrip(" \t\n"))
        if text:
            self._pieces.append(text)

    def close(self) -> str:
        self._end_line()
        return "\n".join(self._lines)

    def _boundary(self, tag: str) -> None:
        if self._pieces and (tag in _LINES or tag in _PARAGRAPHS):
            self._end_line()
        if tag in _PARAGRAPHS:
            self._end_line()

    def _end_line(self) -> None:
        self._lines.append(self._margin() + "".join(self._pieces))
        self._pieces.clear()

    def _margin(self) -> str:
        return "> " * min(self._open["blockquote"], 9)


def html_as_text(html: str) -> str:
    writer = _Writer()
    parser = etree.HTMLParser(target=writer)  # type: ignore[arg-type]
    # In pieces, since the parser finishes what it was fed before it passes on an error.
    for start in range(0, len(html) or 1, _PIECE):
        parser.feed(html[start : start + _PIECE] or " ")
    return str(parser.close())

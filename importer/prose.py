"""Finds the prose in a page's HTML, whether a wiki rendered it or `layout` did."""

import re
from collections.abc import Iterator
from typing import cast

from lxml import etree

from footpath.importer.description import HOLE, Paragraph, describe

BLOCKS = "p|h[1-6]|li|td|th|tr|table|caption|div|ul|ol|dl|dd|dt|pre|blockquote|center|hr|figure|figcaption|section"

_BLOCK_TAGS = {*BLOCKS.replace("h[1-6]|", "").split("|"), "aside"}
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_LINE_BREAK = re.compile(rf"<(?=/?(?:{BLOCKS}|br)[\s/>])", re.I)
_SPACES = re.compile("  +")
_FURNITURE = re.compile(
    r"(?<![\w-])(?:(?:vertical-)?navbox[\w-]*|navbar|NavFrame|sidebar|toc|catlinks|mw-pt-languages"
    r"|references?|reflist|mw-references[\w-]*|mw-ref|autonumber|mw-editsection|mw-indicators?|mw-empty-elt"
    r"|hatnote|dablink|rellink|[acfiot]?mbox(?:-[\w-]+)?|metadata|noprint|stub|mw-message-box|cdx-message"
    r"|mw-broken-media)(?![\w-])"
)
_GAP = re.compile(r"(?<![\w-])(?:error|scribunto-error|mwe-math-element|mw-ext-cite-error)(?![\w-])")
_HIDDEN = re.compile(r"display\s*+:\s*+none")
_WRAPPER = re.compile(r"mw-parser-output|mw-content-|mw-heading|mw-translate")
_MARKED = etree.XPath("//*[@class or @role or @style]")


def parse_html(html: str) -> etree._Element:
    """A tree in which a line break stands at the edge of every block, and nowhere else."""
    html = _LINE_BREAK.sub("\n<", html.replace("\n", " "))
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    return etree.fromstring(b"<html><body>" + html.encode(errors="replace"), parser)


def read_prose(root: etree._Element, title: str) -> tuple[str, str]:
    """The text, a line for each block, and the description. Empties the elements that are not prose."""
    for element in list(root.iter("style", "script", "title", "nav", "math")):
        blank(element)
    for element in cast("list[etree._Element]", _MARKED(root)):
        classes = element.get("class", "")
        if _GAP.search(classes):
            blank(element, HOLE)
        elif (
            _FURNITURE.search(classes)
            or element.get("role") in ("navigation", "note")
            or _HIDDEN.search(element.get("style", ""))
        ):
            blank(element)
    text = _text(root).replace(HOLE, "").replace("\xa0", " ").replace("\t", " ")
    if "  " in text:
        text = _SPACES.sub(" ", text)
    text = "\n".join(filter(None, map(str.strip, text.split("\n"))))
    return text, describe(_lead(root), title)


def blank(element: etree._Element, text: str = "") -> None:
    element.clear(keep_tail=True)  # type: ignore[call-arg]
    element.text = text


def _text(element: etree._Element) -> str:
    return etree.tostring(element, method="text", encoding="unicode", with_tail=False)


def _lead(root: etree._Element) -> Iterator[Paragraph]:
    """The paragraphs before the first heading. A page that opens with headings leads with what directly follows."""
    found = under_heading = False
    for block in _blocks(root):
        if isinstance(block, Paragraph):
            if block.text.replace(HOLE, "").strip():
                yield block
                if under_heading:
                    return
                found = True
        elif block.tag in _HEADINGS:
            if found:
                return
            under_heading = True
        elif under_heading and block.tag in ("ul", "ol", "dl", "pre", "table") and _text(block).strip():
            return


def _blocks(root: etree._Element) -> Iterator[Paragraph | etree._Element]:
    """Text that follows an image or a table on its line has no `p` round it, but is a paragraph all the same."""
    run: list[str] = []
    bold = False
    for piece in _flow(root):
        if isinstance(piece, str):
            run.append(piece)
        elif piece.tag == "b":
            bold = True
        else:
            yield Paragraph("".join(run), bold)
            run, bold = [], False
            prose = piece.tag == "p" and not _is_aside(piece)
            yield Paragraph(_text(piece), piece.find(".//b") is not None) if prose else piece
    yield Paragraph("".join(run), bold)


def _flow(root: etree._Element) -> Iterator[str | etree._Element]:
    """Loose text, its bold marks and blocks in reading order, looking through the elements that only wrap them."""
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        block = element.tag in _BLOCK_TAGS or element.tag in _HEADINGS
        if event == "end":
            if block and _wraps(element):
                yield element
            yield element.tail or ""
            continue
        if block or element.tag == "b":
            yield element
        if block and not _wraps(element):
            walk.skip_subtree()
        else:
            yield element.text or ""


def _wraps(element: etree._Element) -> bool:
    """A `div` with a look of its own is a box beside the lead, unless the page's sections are inside it."""
    if element.tag != "div":
        return element.tag == "section"
    classes = element.get("class", "")
    if not (classes or element.get("style")) or _WRAPPER.search(classes):
        return True
    return any(child.tag in _HEADINGS or "mw-heading" in child.get("class", "") for child in element)


def _is_aside(paragraph: etree._Element) -> bool:
    """A paragraph that is all in italics or small print is a hatnote made by hand."""
    if len(paragraph) != 1 or paragraph[0].tag not in ("i", "em", "small"):
        return False
    return not f"{paragraph.text or ''}{paragraph[0].tail or ''}".strip(" .\n")

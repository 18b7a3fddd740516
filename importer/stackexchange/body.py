"""A post's HTML, or a comment's Markdown, as inert wikitext."""

import re
from collections.abc import Callable, Iterator

from lxml import etree
from markdown_it import MarkdownIt

from footpath.importer.archive import markup
from footpath.importer.archive.contacts import without_contacts
from footpath.importer.prose import blank
from footpath.importer.stackexchange.scrubbing import NOT_XML, scrub

Linker = Callable[[str, str], str]
"""Takes an address, and a label in wikitext that is empty where it would only repeat the address."""

DEEPEST = 40
"""Elements below this level give only their text."""

_STYLES = {"b": "b", "strong": "b", "i": "i", "em": "i", "s": "s", "strike": "s", "del": "s"}
_STYLES |= {name: name for name in ("code", "kbd", "sub", "sup")}
_HEADINGS = {"h1": 3, "h2": 3, "h3": 4, "h4": 5, "h5": 5, "h6": 5}
_BLOCKS = {"p", "div", "pre", "blockquote", "ul", "ol", "dl", "dt", "dd", "li", "table", "hr", *_HEADINGS}
_COMMENTS = MarkdownIt("zero").enable(["autolink", "backticks", "emphasis", "escape", "link"])


def from_html(html: str, link: Linker) -> str:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(b"<html><body>" + html.encode(errors="replace"), parser)
    # Stripping elements would leave their text in many nodes, which lxml joins in quadratic time.
    for unseen in list(root.iter("script", "style")):
        blank(unseen)
    for deep in root.findall("/".join("*" * DEEPEST)):
        flat = next(deep.iterancestors("table"), deep) if deep.tag in ("thead", "tbody", "tr") else deep
        blank(flat, NOT_XML.sub("", _text(flat)))
        flat.tag = "span"
    scrub(root, _BLOCKS | {"br", "td", "th"})
    return _Writer(link).blocks(root[0])


def from_comment(markdown: str, link: Linker) -> str:
    return from_html(_COMMENTS.renderInline(markdown), link)


class _Writer:
    def __init__(self, link: Linker) -> None:
        self._link = link

    def blocks(self, parent: etree._Element) -> str:
        return "\n\n".join(filter(None, self._parts(parent)))

    def _parts(self, parent: etree._Element) -> Iterator[str]:
        run = [_prose(parent.text)]
        for child in parent:
            if child.tag in _BLOCKS:
                yield _paragraph(run)
                yield self._block(child)
                run = []
            else:
                run.append(self._inline(child))
            run.append(_prose(child.tail))
        yield _paragraph(run)

    def _block(self, element: etree._Element) -> str:
        match element.tag:
            case "pre":
                return markup.code(_text(element))
            case "hr":
                return "----"
            case "blockquote":
                return f"<blockquote>\n{self.blocks(element)}\n</blockquote>"
            case "ul" | "ol":
                return self._list(element)
            case "table":
                return self._table(element)
            case heading if heading in _HEADINGS and (words := self._inside(element).strip()):
                marks = "=" * _HEADINGS[heading]
                return f"{marks} {words} {marks}"
        return self.blocks(element)

    def _list(self, element: etree._Element) -> str:
        items, start = [self.blocks(item) for item in element], element.get("start", "1")
        if start == "1" and not any("\n" in item or item.startswith(tuple("*#=-")) for item in items):
            return "\n".join(f"{'#' if element.tag == 'ol' else '*'} {item}" for item in items)
        counted = f' start="{start}"' if re.fullmatch(r"[0-9]{1,9}", start) and start != "1" else ""
        return "\n".join(
            [f"<{element.tag}{counted}>", *(f"<li>\n{item}\n</li>" for item in items), f"</{element.tag}>"]
        )

    def _table(self, element: etree._Element) -> str:
        lines = ['{| class="wikitable"']
        for row in (row for child in element for row in ([child] if child.tag == "tr" else child.iterchildren("tr"))):
            lines += ["|-", *(f"{'!' if cell.tag == 'th' else '|'} {self._cell(cell)}" for cell in row)]
        return "\n".join([*lines, "|}"])

    def _cell(self, cell: etree._Element) -> str:
        return self._inside(cell).strip().replace("!!", "!&#33;")

    def _inside(self, element: etree._Element) -> str:
        return _prose(element.text) + "".join(self._inline(child) + _prose(child.tail) for child in element)

    def _inline(self, element: etree._Element) -> str:
        match element.tag:
            case "br":
                return "<br>"
            case "img":
                return self._linked(element.get("src", ""), _picture(element))
            case "a":
                return self._anchor(element)
        inside = self._inside(element)
        return f"<{tag}>{inside}</{tag}>" if (tag := _STYLES.get(element.tag)) and inside.strip() else inside

    def _anchor(self, element: etree._Element) -> str:
        """A link cannot hold another, so a picture in it gives only its name."""
        address, words = element.get("href", ""), _text(element)
        pictures = " ".join(map(_picture, element.iter("img")))
        label = "" if words.strip() == address else _prose(words) if words.strip() else pictures
        return " " * words[:1].isspace() + self._linked(address, label) + " " * words[-1:].isspace()

    def _linked(self, address: str, label: str) -> str:
        return self._link(address, label) if without_contacts(address) == address else label


def _paragraph(run: list[str]) -> str:
    line = re.sub("  +", " ", "".join(run)).strip()
    return f"<nowiki/>{line}" if line.startswith(tuple("*#:;=-")) else line


def _picture(image: etree._Element) -> str:
    """Pictures stay where they are, since their licences are unknown. The editor's placeholder says nothing."""
    name = image.get("alt", "").strip()
    return _prose(f"🖼 {without_contacts(name)}" if name and name != "enter image description here" else "🖼 Picture")


def _prose(text: str | None) -> str:
    return markup.prose(text) if text else ""


def _text(element: etree._Element) -> str:
    return etree.tostring(element, method="text", encoding="unicode", with_tail=False)

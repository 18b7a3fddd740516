"""Replaces the links in expanded wikitext with their labels, and notes where they lead."""

import re
from collections.abc import Container
from dataclasses import dataclass

from footpath.importer.description import HOLE
from footpath.importer.expand import absolute
from footpath.importer.titles import CATEGORY, FILE, MAIN, MEDIA, SPECIAL, Titles

NOT_PAGES = (MEDIA, SPECIAL, FILE)
"""Links into these namespaces lead to nothing that a reader reads."""

# No repetition crosses a `[[`, so unclosed brackets cost linear time.
_INTERNAL = re.compile(r"\[\[([^\[\]|\n]*+)(?:\|((?:[^\[\]]++|\[(?!\[)|\](?!\]))*+))?\]\]")
_EXTERNAL = re.compile(
    rf"\[(?<!\[\[)(?:(?:https?:|ftps?:|ircs?:)?//|mailto:|{HOLE})[^\s\[\]<]*+ *+"
    r"((?:[^\[\]\n]++|\[\[[^\[\]\n]*+\]\])*+)\]"
)
# An export lists neither interwiki prefixes nor namespace aliases, so these go by their shape.
_LANGUAGE = re.compile(r"(?:[a-z]{2,3}(?:-[a-z]{1,9}){0,2}|simple):")
_INTERWIKI = re.compile(r":?(?:[a-z][a-z-]*+:\S|(?i:commons|meta|mw|w|wikt|wik[it][a-z]{3,9}):)")
_FILE = re.compile(r"[^\W\d]++:.+\.(?i:gif|jpe?g|og[agv]|pdf|png|svg|tiff?|web[mp])")
_PLACEMENT = {"baseline", "border", "bottom", "center", "centre", "frameless", "left", "middle", "none", "right", "top"}
_OPTION = re.compile(r"\d*+x?\d++ ?\w{2,3}|\w++ ?=.*|", re.S)


@dataclass(frozen=True, slots=True)
class Linked:
    text: str
    links: tuple[str, ...]
    categories: tuple[str, ...]


def read_links(wikitext: str, title: str, titles: Titles, existing: Container[str]) -> Linked:
    links: dict[str, None] = {}
    categories: dict[str, None] = {}

    def replace(link: re.Match[str]) -> str:
        target, label = link[1].strip(), link[2]
        namespace, page = titles.parse(absolute(target, title) if target[:1] in "/." else target)
        if ":" in target:
            inline = target.startswith(":")
            foreign = namespace == MAIN and page not in existing
            if not inline and (namespace == FILE or (foreign and _FILE.fullmatch(page))):
                return _caption(label or "")
            if not inline and namespace == CATEGORY:
                categories[page.partition(":")[2]] = None
                return ""
            if foreign and not label and _LANGUAGE.match(target):
                return ""
            if foreign and _INTERWIKI.match(target):
                page = ""
        if page and page != title and namespace not in NOT_PAGES:
            links[page] = None
        return label or _label(target)

    text = _EXTERNAL.sub(lambda link: link[1], wikitext) if "/" in wikitext or ":" in wikitext else wikitext
    text = _INTERNAL.sub(replace, text)
    if "[[" in text:
        # Images whose captions held links.
        text = _INTERNAL.sub(replace, text)
    return Linked(text, tuple(links), tuple(categories))


def _label(target: str) -> str:
    return target.strip("/") if target[:1] == "/" == target[-1:] else target.removeprefix(":")


def _caption(parameters: str) -> str:
    """Only a framed image shows its caption. The word for the frame may be in the wiki's language."""
    options = [option.strip() for option in parameters.split("|")]
    link = "".join(f"[[:{option[5:]}| ]]" for option in options if re.fullmatch(r"link=[^/]+", option))
    words = {option for option in options if option.isalpha() and option.islower()}
    captions = [option for option in options if option not in words and not _OPTION.fullmatch(option)]
    if not captions or words <= _PLACEMENT:
        return link
    return f'{link}<div class="thumb">{" ".join(captions[-1].split())}</div>'

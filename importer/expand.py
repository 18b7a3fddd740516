"""Expands templates as far as an export allows. What needs a running wiki, such as Lua, leaves a `HOLE`."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

from footpath.importer.description import HOLE
from footpath.importer.preprocess import Call, Nodes, Part, preprocess
from footpath.importer.titles import MAIN, TEMPLATE, Titles

MAX_DEPTH = 100
"""Calls and parameters inside one another, as on a wiki."""
MAX_STEPS = 200_000
"""Calls and parameters on one page."""
MAX_EXPANDED = 20_000_000
"""Characters that they yield, counted again at each level."""

Source = Callable[[str], tuple[str, str] | None]
"""Finds a page by title, through redirects, and returns its own title and its wikitext."""

_LINK_TARGET = re.compile(r"\[\[([^\[\]|\n]++)[|\]]")
_CONSTANTS = {"!": "|", "=": "="}
_SETTINGS = {"defaultsort", "defaultsortkey", "defaultcategorysort", "displaytitle"}
_WIKI_FUNCTIONS = {"anchorencode", "canonicalurl", "filepath", "fullurl", "fullurle", "gender", "grammar", "int"}
_WIKI_FUNCTIONS |= {"localurl", "localurle", "ns", "padleft", "padright", "pagesincategory", "plural", "urlencode"}
_WIKI_VARIABLE = re.compile(r"(?:CURRENT|LOCAL|NUMBEROF|REVISION|SERVER|SCRIPT)[A-Z\d]*|[A-Z]*(?:PAGENAME|SPACE)E?")
_TEXT_FUNCTIONS: dict[str, Callable[[str], str]] = {
    "formatnum": str,
    "lc": str.lower,
    "lcfirst": lambda text: text[:1].lower() + text[1:],
    "uc": str.upper,
    "ucfirst": lambda text: text[:1].upper() + text[1:],
}


@dataclass(slots=True)
class Expansion:
    """A page's wikitext without calls, and what the calls did besides yielding text."""

    text: str = ""
    templates: dict[str, None] = field(default_factory=dict)
    pins: list[str] = field(default_factory=list)
    vetoes: list[str] = field(default_factory=list)


@dataclass(slots=True)
class _Frame:
    """One transclusion. Its arguments are expanded in the caller's frame, when first used."""

    title: str
    caller: "_Frame | None" = None
    arguments: dict[str, Part] = field(default_factory=dict)
    values: dict[str, str] = field(default_factory=dict)


def absolute(target: str, title: str) -> str:
    """Resolves `/Sub` and `../Sibling` as written on the page `title`."""
    if target.startswith("/"):
        return title + target.rstrip("/")
    base, rest = title, target
    while rest.startswith("../") and "/" in base:
        base, rest = base.rpartition("/")[0], rest[3:]
    return target if base == title else f"{base}/{rest}".rstrip("/")


class Expander:
    """Expands the pages of one export, one at a time, parsing each template once."""

    def __init__(self, titles: Titles, source: Source) -> None:
        self._titles, self._source = titles, source
        self._template = lru_cache(4096)(self._parse_template)
        self._fixed: dict[str, tuple[str, dict[str, None]]] = {}
        self._begin("")

    def expand(self, title: str, wikitext: str) -> Expansion:
        self._begin(title)
        self._page.text = self._join(preprocess(wikitext, transcluded=False), _Frame(title))
        if self._footnotes:
            self._page.text += "\n" + "".join(self._footnotes)
        return self._page

    def _begin(self, title: str) -> None:
        self._title, self._page = title, Expansion()
        self._footnotes: list[str] = []
        self._depth = self._steps = self._size = 0
        # Counts whatever ties a result to this page, and so keeps it from being reused on the next.
        self._ties = 0

    def _parse_template(self, title: str) -> tuple[str, Nodes] | None:
        found = self._source(title)
        return found and (found[0], preprocess(found[1], transcluded=True))

    def _join(self, nodes: Nodes, frame: _Frame) -> str:
        if len(nodes) == 1 and isinstance(nodes[0], str):
            self._size += len(nodes[0])
            return nodes[0]
        self._steps += len(nodes) >> 3
        text = "".join([node if isinstance(node, str) else self._step(node, frame) for node in nodes])
        self._size += len(text)
        return text

    def _whole(self, part: Part, frame: _Frame) -> str:
        value = self._join(part.value, frame)
        return value if part.name is None else f"{self._join(part.name, frame)}={value}"

    def _nth(self, parts: list[Part], index: int, frame: _Frame) -> str:
        return self._whole(parts[index], frame).strip() if index < len(parts) else ""

    def _step(self, call: Call, frame: _Frame) -> str:
        if self._depth >= MAX_DEPTH or self._steps >= MAX_STEPS or self._size >= MAX_EXPANDED:
            self._ties += 1
            return HOLE
        self._steps += 1 + (len(call.parts) >> 1)
        self._depth += 1
        head = self._join(call.head, frame).strip()
        if not call.parameter:
            text = self._call(head, call.parts, frame)
        elif head in frame.arguments:
            text = self._argument(head, frame)
        else:
            text = self._whole(call.parts[0], frame) if call.parts else HOLE
        self._depth -= 1
        return text

    def _argument(self, name: str, frame: _Frame) -> str:
        if name not in frame.values:
            part = frame.arguments[name]
            value = self._join(part.value, frame.caller or frame)
            frame.values[name] = value if part.name is None else value.strip()
        self._size += len(frame.values[name])
        return frame.values[name]

    def _call(self, head: str, parts: list[Part], frame: _Frame) -> str:
        name, colon, first = head.partition(":")
        function = name.lower() if colon else ""
        if function in ("subst", "safesubst", "msg"):
            head = first.lstrip()
            name, colon, first = head.partition(":")
            function = name.lower() if colon else ""
        if function.startswith("#"):
            return self._function(function, first.strip(), parts, frame)
        if function in _TEXT_FUNCTIONS:
            return _TEXT_FUNCTIONS[function](first.strip())
        if function in _SETTINGS:
            return ""
        if function in _WIKI_FUNCTIONS:
            return HOLE
        if head == "SITENAME" or _WIKI_VARIABLE.fullmatch(name):
            return self._variable(head)
        return _CONSTANTS.get(head) or self._transclude(head, parts, frame)

    def _variable(self, name: str) -> str:
        self._ties += 1
        namespace = "" if self._titles.parse(self._title)[0] == MAIN else self._title.partition(":")[0]
        page = self._title.partition(":")[2] if namespace else self._title
        return {
            "BASEPAGENAME": page.rpartition("/")[0] or page,
            "FULLPAGENAME": self._title,
            "NAMESPACE": namespace,
            "PAGENAME": page,
            "ROOTPAGENAME": page.partition("/")[0],
            "SITENAME": self._titles.site.name,
            "SUBPAGENAME": page.rpartition("/")[2],
        }.get(name, HOLE)

    def _function(self, name: str, first: str, parts: list[Part], frame: _Frame) -> str:
        match name:
            case "#if":
                return self._nth(parts, 0 if first else 1, frame)
            case "#ifeq":
                return self._nth(parts, 1 if first == self._nth(parts, 0, frame) else 2, frame)
            case "#ifexist":
                return self._nth(parts, 0 if self._template(self._titles.normalise(first)) else 1, frame)
            case "#switch":
                return self._switch(first, parts, frame)
            case "#footpath-pin" | "#footpath-veto":
                self._ties += 1
                chosen = self._page.pins if name == "#footpath-pin" else self._page.vetoes
                chosen.append(self._titles.normalise(absolute(first, self._title)))
                return ""
            case "#tag" if first in ("ref", "references"):
                return self._footnote(self._links(parts, frame, " "), listed=first == "references")
            case "#invoke":
                # A module reads the arguments of the template that invokes it.
                handed_on = self._links(list(frame.arguments.values()), frame.caller or frame, HOLE)
                return HOLE + handed_on + self._links(parts, frame, HOLE)
        return HOLE + self._links(parts, frame, HOLE)

    def _switch(self, key: str, parts: list[Part], frame: _Frame) -> str:
        matched, default = False, None
        for part in parts:
            case = self._join(part.value if part.name is None else part.name, frame).strip()
            matched = matched or case == key
            if part.name is not None and matched:
                return self._join(part.value, frame).strip()
            if part.name is None and part is parts[-1]:
                return case
            if case == "#default":
                default = part
        return self._join(default.value, frame).strip() if default else ""

    def _footnote(self, links: str, *, listed: bool) -> str:
        """A footnote's links count where the footnotes are listed, and its words nowhere."""
        self._ties += 1
        if links:
            self._footnotes.append(links)
        if not listed:
            return ""
        listing, self._footnotes = "".join(self._footnotes), []
        return listing

    def _links(self, parts: list[Part], frame: _Frame, label: str) -> str:
        """The links in the arguments of a call that cannot be expanded. It most likely shows them."""
        self._steps += len(parts) >> 1
        text = " ".join(self._join(part.value, frame) for part in parts)
        return "".join(f"[[{target}|{label}]]" for target in _LINK_TARGET.findall(text))

    def _transclude(self, name: str, parts: list[Part], frame: _Frame) -> str:
        self._ties += name.startswith(("/", "../"))
        title = self._titles.parse(":" + absolute(name, self._title) if name[:1] in "/." else name, TEMPLATE)[1]
        if not title:
            return HOLE
        self._page.templates[title] = None
        template = self._template(title)
        if not template:
            return HOLE + self._links(parts, frame, HOLE)
        title, nodes = template
        self._page.templates[title] = None
        caller = frame
        while caller.caller:
            if caller.title == title:
                self._ties += 1
                return HOLE
            caller = caller.caller
        inner = _Frame(title, frame, self._name_arguments(parts, frame))
        text = self._join(nodes, inner) if parts else self._without_arguments(nodes, inner)
        return "\n" + text if text.startswith(("{|", "*", "#", ":", ";")) else text

    def _name_arguments(self, parts: list[Part], frame: _Frame) -> dict[str, Part]:
        arguments, position = {}, 0
        for part in parts:
            position += part.name is None
            arguments[str(position) if part.name is None else self._join(part.name, frame).strip()] = part
        return arguments

    def _without_arguments(self, nodes: Nodes, frame: _Frame) -> str:
        """A navigation box is costly and the same on hundreds of pages, so its expansion is kept."""
        if frame.title in self._fixed:
            text, templates = self._fixed[frame.title]
            self._size += len(text)
        else:
            outer, self._page.templates, ties = self._page.templates, {}, self._ties
            text = self._join(nodes, frame)
            templates, self._page.templates = self._page.templates, outer
            if ties == self._ties and len(self._fixed) < 4096 and len(text) < 50_000:
                self._fixed[frame.title] = text, templates
        self._steps += len(templates) >> 4
        self._page.templates |= templates
        return text

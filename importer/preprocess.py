"""Parses wikitext into plain runs, template calls and parameters, in one pass and in linear time."""

import re
from typing import NamedTuple, TypeAlias

from footpath.importer.description import HOLE

MAX_NESTING = 40
"""Braces that open deeper than this stay text."""


class Part(NamedTuple):
    """What stands between two pipes: `name=value`, or only a value."""

    name: "Nodes | None"
    value: "Nodes"


class Call(NamedTuple):
    """`{{head|part|…}}`, or with `parameter` set, `{{{head|default}}}`."""

    head: "Nodes"
    parts: list[Part]
    parameter: bool


Nodes: TypeAlias = list[str | Call]

_LITERAL = {"nowiki", "pre", "source", "syntaxhighlight"}
_SILENT = {"categorytree", "dynamicpagelist", "graph", "imagemap", "indicator", "inputbox", "mapframe", "score"}
_SILENT |= {"script", "style", "templatedata", "templatestyles", "timeline", "youtube"}
_FORMULAS = {"ce", "chem", "hiero", "math"}
_TAGS = _LITERAL | _SILENT | _FORMULAS | {"gallery", "includeonly", "noinclude", "ref", "references"}
_OPENING = re.compile(rf"<(?:!--|(/?)({'|'.join(sorted(_TAGS))})(?=[\s/>])([^<>]*+)>)", re.I | re.A)
_CLOSING = {name: re.compile(rf"</{name}\s*>", re.I) for name in _TAGS}
_ESCAPES = {ord(mark): f"&#{ord(mark)};" for mark in "<>[]{}|='*#:;_!-"} | {ord("\n"): " "}
_ENTITY = re.compile(r"(&#?\w+;)")
_TOKEN = re.compile(r"(\{\{+|\}\}+|\[\[|\]\]|[|=])")


def preprocess(source: str, *, transcluded: bool) -> Nodes:
    """Parses a page as it is seen by itself, or from a page that transcludes it."""
    if "<" in source:
        if transcluded and "<onlyinclude>" in source:
            source = "".join(piece.partition("</onlyinclude>")[0] for piece in source.split("<onlyinclude>")[1:])
        source = _resolve_tags(source, "noinclude" if transcluded else "includeonly")
    return _parse_braces(source) if "{{" in source else [source]


def _resolve_tags(source: str, hidden: str) -> str:
    """Removes comments and `hidden` sections, and rewrites the tags whose content is not ordinary wikitext."""
    pieces: list[str] = []
    never_closed: set[str] = set()
    at = 0
    while tag := _OPENING.search(source, at):
        pieces.append(source[at : tag.start()])
        at, name = tag.end(), (tag[2] or "").lower()
        if not name:
            at = _after_comment(source, tag.start())
        elif tag[1] or (name.endswith(("noinclude", "includeonly")) and name != hidden):
            continue
        elif tag[3].endswith("/"):
            pieces.append(_rewrite(name, "", tag[3], hidden))
        elif name not in never_closed and (end := _CLOSING[name].search(source, at)):
            pieces.append(_rewrite(name, source[at : end.start()], tag[3], hidden))
            at = end.end()
        elif name == hidden:
            at = len(source)
        else:
            never_closed.add(name)
    return "".join([*pieces, source[at:]])


def _after_comment(source: str, start: int) -> int:
    end = source.find("-->", start + 4)
    if end < 0:
        return len(source)
    # A comment on a line of its own takes the line with it, so it does not split a paragraph.
    alone = source[start - 1 : start] == "\n" == source[end + 3 : end + 4]
    return end + 3 + alone


def _rewrite(name: str, content: str, attributes: str, hidden: str) -> str:
    if name in _LITERAL:
        pieces = _ENTITY.split(content)
        pieces[::2] = [piece.translate(_ESCAPES) for piece in pieces[::2]]
        element = "span" if name == "nowiki" or "inline" in attributes else "pre"
        return f"<{element}>{''.join(pieces)}</{element}>"
    if name in ("ref", "references"):
        return f"{{{{#tag:{name}|{_resolve_tags(content, hidden)} }}}}"
    if name == "gallery":
        lines = (line.partition("|") for line in _resolve_tags(content, hidden).splitlines())
        return "".join(f"[[File:Gallery|thumb|{caption}]]" for _, _, caption in lines if caption)
    return HOLE if name in _FORMULAS else ""


class _Open:
    """A run of opening braces, and the parts that have followed it."""

    __slots__ = ("braces", "links", "parts")

    def __init__(self, braces: int) -> None:
        self.braces = braces
        self.links = 0
        self.parts = [Part(None, [])]

    def take(self, token: str) -> None:
        """Takes a pipe, an equals sign or link brackets. Inside a link, the first two separate nothing."""
        last = self.parts[-1]
        if token == "|" and not self.links:
            self.parts.append(Part(None, []))
        elif token == "=" and not self.links and last.name is None and len(self.parts) > 1:
            self.parts[-1] = Part(last.value, [])
        else:
            self.links = max(0, self.links + (token == "[[") - (token == "]]"))
            last.value.append(token)

    def as_text(self) -> Nodes:
        nodes: Nodes = ["{" * self.braces, *self.parts[0].value]
        for name, value in self.parts[1:]:
            nodes += ["|", *value] if name is None else ["|", *name, "=", *value]
        return nodes


def _parse_braces(source: str) -> Nodes:
    pieces = _TOKEN.split(source)
    stack = [_Open(0)]
    stack[0].parts[0].value.append(pieces[0])
    for token, text in zip(pieces[1::2], pieces[2::2], strict=True):
        if token[0] == "{" and len(stack) <= MAX_NESTING and len(token) <= MAX_NESTING:
            stack.append(_Open(len(token)))
        elif len(stack) == 1:
            text = token + text
        elif token[0] == "}":
            text = "}" * _close(stack, len(token)) + text
        else:
            stack[-1].take(token)
        if text:
            stack[-1].parts[-1].value.append(text)
    return [node for unclosed in stack for node in unclosed.as_text()]


def _close(stack: list[_Open], braces: int) -> int:
    """Matches closing braces with open ones, three at a time where possible, and returns how many are left."""
    while braces >= 2 and len(stack) > 1:
        top = stack[-1]
        used = min(braces, top.braces, 3)
        call = Call(top.parts[0].value, top.parts[1:], used == 3)
        braces -= used
        top.braces -= used
        if top.braces >= 2:
            top.parts, top.links = [Part(None, [call])], 0
        else:
            stack.pop()
            stack[-1].parts[-1].value.extend(["{", call] if top.braces else [call])
    return braces

"""The rules on `MediaWiki:Footpath-spider`, and which URLs they approve."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from footpath.importer.spider.errors import RefusedError
from footpath.importer.spider.urls import host_of, normalised, origin_of
from footpath.importer.titles import CATEGORY, Titles

MOST_RULES = 500
LONGEST_LINE = 2500
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.S)
_MARKUP = re.compile(r"</?(?:pre|nowiki|code)>|[\u200b\u200e\u200f\ufeff]", re.I)
_LINE = re.compile(r"(?:\[(?P<linked>[^\s\]]+)(?:\s[^\]]*)?\]|(?P<bare>\S+))(?P<rest>.*)")
# What some servers take for a way up and out of a folder, though the standard does not.
_DETOUR = re.compile(r"%(?:2F|5C|00|C0|C1|25(?:2E|2F|5C|25|u))|/\.\.", re.I)


@dataclass(frozen=True, slots=True)
class Rule:
    url: str
    prefix: bool = False
    category: str = ""

    @property
    def pattern(self) -> str:
        return f"{self.url}*" if self.prefix else self.url


@dataclass(frozen=True, slots=True)
class Mistake:
    line: int
    text: str
    reason: str


class Rules:
    def __init__(self, rules: Iterable[Rule]) -> None:
        self.all = tuple(rules)
        self.hosts = {host_of(rule.url) for rule in self.all}
        self._pages = {rule.url: rule for rule in self.all if not rule.prefix}
        self._prefixes = {rule.url.removesuffix("/"): rule for rule in self.all if rule.prefix}

    def approving(self, url: str) -> Rule | None:
        """The narrowest rule that covers a normalised URL."""
        if url in self._pages:
            return self._pages[url]
        path = folder = url.partition("?")[0]
        shortest = len(origin_of(url))
        while len(folder) >= shortest:
            if folder in self._prefixes:
                return None if _DETOUR.search(path, len(folder)) else self._prefixes[folder]
            folder = folder.rpartition("/")[0]
        return None


def read_rules(wikitext: str, titles: Titles) -> tuple[list[Rule], list[Mistake]]:
    """A line with a mistake approves nothing, and the others still hold."""
    rules: dict[tuple[str, bool], Rule] = {}
    mistakes = []
    shown = _MARKUP.sub("", _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), wikitext))
    for number, line in enumerate(shown.splitlines(), 1):
        text = line.strip().lstrip("*:").strip()
        if not text or text.startswith(("#", "=")):
            continue
        try:
            if len(rules) == MOST_RULES:
                raise RefusedError(f"Only {MOST_RULES} rules count. This line and those below it were not read.")
            rule = _rule(text, titles)
            key = rule.url.removesuffix("/") if rule.prefix else rule.url, rule.prefix
            if rules.setdefault(key, rule) != rule:
                raise RefusedError("An earlier line has the same address, and that one holds.")
        except RefusedError as error:
            mistakes.append(Mistake(number, text[:200], str(error)))
            if len(rules) == MOST_RULES:
                break
    return list(rules.values()), mistakes[:MOST_RULES]


def _rule(text: str, titles: Titles) -> Rule:
    line = _LINE.match(text)
    if not line or len(text) > LONGEST_LINE:
        raise RefusedError(f"The line is longer than {LONGEST_LINE:,} characters.")
    written = (line["linked"] or line["bare"]).partition("#")[0]
    url, prefix = normalised(written.removesuffix("*")), written.endswith("*")
    if "*" in url.partition("?")[0] or (prefix and "?" in url):
        raise RefusedError("A * may only end the path, as in https://example.org/guide/*.")
    rest = line["rest"].partition("#")[0].strip()
    namespace, title = titles.parse(rest.removeprefix("[[").removesuffix("]]"))
    space, _, category = title.partition(":")
    if rest and (namespace != CATEGORY or f"{space}:" in category):
        raise RefusedError("Only one category may follow the address, as in Category:Pests.")
    return Rule(url, prefix, category)

"""Finds the page that a URL of the wiki shows, in any of MediaWiki's URL styles."""

import re
from urllib.parse import parse_qsl

_SCRIPT = re.compile(r"(?:^|/)index\.php5?(?:/|$)")
_USUAL_PREFIX = re.compile(r"(?:/(?:mediawiki|w|wiki)(?=/)){0,2}(?:/(?:page|title|view)(?=/))?/")
_HOST = re.compile(r"(?:https?:)?//[^/?#]*+", re.I)


def split_url(url: str) -> tuple[str, dict[str, str]]:
    """The path, still percent-encoded, and the query."""
    host = _HOST.match(url)
    path, _, query = url[host.end() if host else 0 :].partition("#")[0].partition("?")
    return path, dict(parse_qsl(query, keep_blank_values=True)) if query else {}


def written_title(path: str, query: dict[str, str], article_path: str) -> str | None:
    """The title as the URL writes it: "" for the wiki's front door, None for an address outside the wiki."""
    script = _SCRIPT.search(path)
    if "title" in query and (script or path.endswith("/")):
        return query["title"]
    if script:
        return path[script.end() :]
    prefix = article_path.partition("$1")[0]
    if len(prefix) > 1 and path.startswith(prefix):
        return path[len(prefix) :]
    usual = _USUAL_PREFIX.match(path)
    if not usual:
        return None
    rest = path[usual.end() :]
    # At the root, a wiki's titles are told from the rest of the site by their capital.
    return rest if usual.end() > 1 or prefix == "/" or not rest[:1].islower() else None

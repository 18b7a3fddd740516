"""Writes outside text as wikitext that shows it and does nothing else. Editors read it too, so little is escaped."""

import re
from collections.abc import Mapping
from urllib.parse import quote

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_ALWAYS = r"&(?=\#?\w+;|\#?\w*$)|<(?=[\w/!]|$)|(?<=-)\{"
_IN_CODE = re.compile(_ALWAYS)
# A piece may be joined to markup on either side, so a character at its edge counts as if it had a partner there.
_IN_PROSE = re.compile(
    rf"""{_ALWAYS}
    | \[(?=\[|//|[a-z][a-z+.-]{{1,20}}:|[a-z+.-]{{0,20}}$|/$) | ^\[ | \](?=\]|$) | ^\]
    | \{{(?=[{{|]|$) | ^\{{ | \}}(?=[}}-]|$)
    | '(?='|$) | ^' | ~(?=~|$) | _(?=_|$) | \|
    | (?:^|(?<=^\ )) (?:[*\#:;=!] | -(?=---)) | =$
    """,
    re.VERBOSE | re.IGNORECASE,
)
_WEB = re.compile(r"(?:https?|ftp)://[^\s/]", re.IGNORECASE)
_POST_LINK = re.compile(r"\0(\w+)\0([^\0]*)\0([^\0]*)\0")


def prose(text: str) -> str:
    """One line. Runs of spaces and line breaks become one space."""
    return _IN_PROSE.sub(_entity, re.sub(r"\s+", " ", _CONTROLS.sub("", text)))


def code(text: str) -> str:
    """A block that keeps its lines and columns."""
    lines = _CONTROLS.sub("", text).expandtabs().strip("\n").rstrip()
    return f"<pre>\n{_IN_CODE.sub(_entity, lines)}\n</pre>"


def web_link(url: str, label: str) -> str:
    """`label` is wikitext. Anything but a web address gives the label alone."""
    if not _WEB.match(url):
        return label
    address = re.sub(r"&(?=#?\w+;)", "&amp;", quote(url, safe="%/:?#@!$&()*+,;=", errors="replace"))
    # Signatures and magic words take effect even inside an address.
    address = re.sub("~(?=~)|_(?=_)", lambda sign: f"%{ord(sign[0]):X}", address)
    label = label.strip().replace("]", "&#93;")
    return f"[{address} {label or prose(url).replace(']', '&#93;')}]"


def post_link(key: str, label: str, url: str = "") -> str:
    """Stands for a link to another post, until `with_titles` knows what its page is called."""
    return f"\0{key}\0{label.strip()}\0{url.replace(chr(0), '')}\0"


def linked_keys(text: str) -> list[str]:
    return [link[1] for link in _POST_LINK.finditer(text)]


def with_titles(text: str, titles: Mapping[str, str]) -> str:
    """`titles` holds full titles by key. A link to a post without one leads to the archive."""

    def link(match: re.Match[str]) -> str:
        key, label, url = match.groups()
        if key not in titles:
            return web_link(url, label)
        return f"[[{titles[key]}|{label or prose(titles[key].partition(':')[2])}]]"

    return _POST_LINK.sub(link, text)


def _entity(match: re.Match[str]) -> str:
    return {"&": "&amp;", "<": "&lt;"}.get(match[0]) or f"&#{ord(match[0])};"

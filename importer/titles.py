"""Turns a title as typed or linked into the wiki's spelling."""

import re
import unicodedata
from functools import lru_cache
from html import unescape
from urllib.parse import unquote

from footpath.learner.records import Namespace, Site

MEDIA, SPECIAL, MAIN, USER, FILE, INTERFACE, TEMPLATE, CATEGORY = -2, -1, 0, 2, 6, 8, 10, 14
MAX_TITLE_BYTES = 255

# Every wiki understands these, whatever its language, and an export does not list them.
_CANONICAL = {
    MEDIA: ("Media",),
    SPECIAL: ("Special",),
    1: ("Talk",),
    USER: ("User",),
    3: ("User talk",),
    4: ("Project",),
    5: ("Project talk",),
    FILE: ("File", "Image"),
    7: ("File talk", "Image talk"),
    INTERFACE: ("MediaWiki",),
    9: ("MediaWiki talk",),
    TEMPLATE: ("Template",),
    11: ("Template talk",),
    12: ("Help",),
    13: ("Help talk",),
    CATEGORY: ("Category",),
    15: ("Category talk",),
}
_SPACES = re.compile(r"[ _\xa0\u1680\u180e\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+")
_DIRECTION_MARKS = re.compile(r"[\u200e\u200f\u202a-\u202e]")
_ENTITY = re.compile(r"&(?:\w{1,32}|#\d{1,7}|#[xX][\da-fA-F]{1,6});")
_ILLEGAL = re.compile(
    r"[<>\[\]{}|\x00-\x1f\x7f\ud800-\udfff\ufffc\ufffd]|%[0-9a-fA-F]{2}|&\w+;|~~~|^:|(?:^|/)\.\.?(?:/|$)"
)


class Titles:
    """MediaWiki's title rules, for one wiki."""

    def __init__(self, site: Site) -> None:
        self.site = site
        self._by_id = {number: Namespace(number, names[0]) for number, names in _CANONICAL.items()}
        self._by_id |= {MAIN: Namespace(MAIN, "")} | {space.id: space for space in site.namespaces}
        self._by_name = {name.lower(): number for number, names in _CANONICAL.items() for name in names}
        for space in site.namespaces:
            self._by_name |= {_SPACES.sub(" ", name).lower(): space.id for name in (space.name, *space.aliases) if name}
        self._parse = lru_cache(1 << 17)(self._parse_afresh)

    def normalise(self, text: str) -> str:
        """The full title that `text` names, or "" if it names none."""
        return self.parse(text)[1]

    def parse(self, text: str, default: int = MAIN) -> tuple[int, str]:
        """The namespace and the full title. Text with neither a prefix nor a leading colon is in `default`."""
        # The longest title, with every byte escaped, and a fragment.
        return self._parse(text, default) if len(text) <= 16 * MAX_TITLE_BYTES else (MAIN, "")

    def _parse_afresh(self, text: str, number: int) -> tuple[int, str]:
        if "%" in text:
            text = unquote(text)
        if "&" in text:
            text = _ENTITY.sub(lambda entity: unescape(entity[0]), text)
        if not text.isascii():
            text = unicodedata.normalize("NFC", _DIRECTION_MARKS.sub("", text))
        name = _SPACES.sub(" ", text.partition("#")[0]).strip()
        if name.startswith(":"):
            number, name = MAIN, name[1:].lstrip()
        prefix, colon, rest = name.partition(":")
        if colon and (named := self._by_name.get(prefix.rstrip().lower())) is not None:
            number, name = named, rest.lstrip()
        if not name or _ILLEGAL.search(name) or len(name.encode()) > MAX_TITLE_BYTES:
            return MAIN, ""
        space = self._by_id[number]
        if space.capitalised:
            name = _capital(name[0]) + name[1:]
        return number, f"{space.name}:{name}" if space.name else name


def _capital(letter: str) -> str:
    """Leaves alone the letters that have no single capital (ß) or none for starting a word (Georgian)."""
    capital = letter.upper()
    return capital if len(capital) == 1 and letter.title() != letter else letter

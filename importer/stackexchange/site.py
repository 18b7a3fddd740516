"""The site that a dump came from: its addresses, and its licences."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from footpath.config.errors import FootpathError
from footpath.importer.archive.records import key_of
from footpath.importer.files import excerpt

_HOST = r"[a-z0-9-]+(?:\.[a-z0-9-]+)+"
_NAMED = re.compile(rf"(?:https?://)?(?:www\.)?({_HOST})/?", re.IGNORECASE)
_PROFILE = re.compile(rf"(?:https?://)?(?:www\.)?({_HOST})/u(?:sers)?/(-?\d+)(?:[/?#].*)?", re.IGNORECASE)
_QUESTION = re.compile(rf"//({_HOST})/questions/(\d{{1,18}})/([\w-]+)")
_POST = re.compile(r"/(?:(?:q|a)/(\d{1,18})|questions/(\d{1,18})(?:/[^/?#]*(?:/(\d{1,18}))?)?)(?!\d)")
# From 8 April 2011, and from 2 May 2018. Newer dumps name each post's licence.
_LICENCES = ((1_525_219_200, "CC BY-SA 4.0"), (1_302_220_800, "CC BY-SA 3.0"), (0, "CC BY-SA 2.5"))


@dataclass(frozen=True, slots=True)
class Origin:
    host: str

    def post_key(self, number: int) -> str:
        return key_of(self.host, str(number))

    def absolute(self, address: str) -> str:
        return (
            f"https:{address}"
            if address[:2] == "//"
            else f"https://{self.host}{address}"
            if address[:1] == "/"
            else address
        )

    def post_in(self, address: str) -> int:
        """The id of the site's post that an absolute address leads to, or 0."""
        host, _, path = address.partition("//")[2].partition("/")
        found = host.lower().removeprefix("www.") == self.host and _POST.match(f"/{path}")
        return int(found[1] or found[3] or found[2]) if found else 0


def named_origin(site: str) -> Origin:
    if not (named := _NAMED.fullmatch(site.strip())):
        raise FootpathError(f"{excerpt(site)} is not a site's host name, such as cooking.stackexchange.com.")
    return Origin(named[1].lower())


def guess_origin(folder: str, links: Iterable[tuple[str, str, str]]) -> Origin:
    """Dumps are named after their host. Otherwise it is the host whose links, in `links`, spell the titles here."""
    if re.fullmatch(rf"{_HOST}\.com|[a-z]+\.(?:com|net)", folder.lower()):
        return Origin(folder.lower())
    hosts = Counter(host for host, slug, title in links if slug[:20] == _slug(title)[:20])
    if not hosts:
        raise FootpathError(
            "The dump does not say which site it is from, and the licence needs links. Use --site HOST."
        )
    return Origin(hosts.most_common(1)[0][0].removeprefix("www."))


def question_links(body: str) -> list[tuple[str, str, str]]:
    """The host, id and slug of each."""
    return _QUESTION.findall(body)


def licence_at(time: int) -> str:
    return next(name for start, name in _LICENCES if max(time, 0) >= start)


def person_key(profile_url: str) -> str:
    if not (profile := _PROFILE.fullmatch(profile_url.strip())):
        raise FootpathError(f"{excerpt(profile_url)} is not a profile's address, such as https://HOST/users/12.")
    return key_of(profile[1].lower(), "user", profile[2])


def _slug(title: str) -> str:
    return "-".join(re.findall(r"\w+", title.lower().replace("'", "")))

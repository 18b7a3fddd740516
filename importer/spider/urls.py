"""One spelling for each URL, so that what is checked against the rules is what is requested."""

import re
from urllib.parse import quote, urljoin, urlsplit

from urllib3.util import parse_url

from footpath.importer.spider.errors import RefusedError

LONGEST_URL = 2000
PORTS = {"http": 80, "https": 443}
_OCTET = r"(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)"
# Resolvers read a name that ends in a number, such as 0x7f.1, as an address, and not all alike.
_HOST = re.compile(
    rf"(?:{_OCTET}\.){{3}}{_OCTET}|\[[\da-f:.]+\]|(?:[\w-]{{1,63}}\.)*(?!(?:\d+|0x[\da-f]*)$)[\w-]{{1,63}}", re.ASCII
)
_ESCAPE = re.compile(r"%([0-9A-Fa-f]{2})?")
_UNCLEAR = re.compile(r"[\\\x00-\x1f\x7f]")


def normalised(written: str, base: str = "") -> str:
    """An absolute URL in ASCII, without fragment, default port, dot segments or needless escapes."""
    written = written.strip().partition("#")[0]
    if _UNCLEAR.search(_short(written)):
        raise RefusedError("The address holds a backslash or a control character.")
    try:
        parts = urlsplit(urljoin(base, written))
        if parts.scheme not in PORTS:
            raise RefusedError("The address must start with https:// or http://.")
        if "@" in parts.netloc:
            raise RefusedError("The address must not hold a user name or password.")
        # Escapes go first, or %2E%2E would outlive the removal of dot segments.
        url = parse_url(f"{parts.scheme}://{parts.netloc}{_escaped(parts.path)}")
        query = _escaped(parts.query)
    except ValueError as error:
        raise RefusedError("The address has no valid host and port.") from error
    if not _HOST.fullmatch(url.host or "") or len(url.host or "") > 253 or url.port == 0:
        raise RefusedError("The host must be a name, or an IP address in its usual spelling.")
    port = "" if url.port in (None, PORTS[parts.scheme]) else f":{url.port}"
    return _short(f"{parts.scheme}://{url.host}{port}{url.path or '/'}{'?' if query else ''}{query}")


def origin_of(url: str) -> str:
    return "/".join(url.split("/", 3)[:3])


def host_of(url: str) -> str:
    return urlsplit(url).hostname or ""


def _short(url: str) -> str:
    if len(url) > LONGEST_URL:
        raise RefusedError(f"The address is longer than {LONGEST_URL:,} characters.")
    return url


def _escaped(text: str) -> str:
    def respelt(escape: re.Match[str]) -> str:
        return quote(bytes.fromhex(escape[1]), safe="") if escape[1] else "%25"

    return quote(_ESCAPE.sub(respelt, text), safe="%/?:@!$&'()*+,;=")

"""Reads one line of an Apache or nginx access log."""

import re
from datetime import datetime
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple

_QUOTED = r'"((?:[^"\\]++|\\.)*+)"'
_LINE = re.compile(
    rf"\s*+([^\[]++)\[(\d\d?/\w++/\d{{4}}):(\d\d):(\d\d):(\d\d)(?:\.\d++)? ?([+-]\d\d:?\d\d)\]\s++{_QUOTED}"
    rf"\s++(\d{{3}})\s++[\d-]++(?:\s++{_QUOTED}\s++{_QUOTED}(?:\s++{_QUOTED})?|(?!\s*+\"))",
    re.A,
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_VIRTUAL_HOST = re.compile(r"[\w.-]+:\d+")
_PROXIES = [
    ip_network(network)
    for network in ("10.0.0.0/8", "127.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "::1/128", "fc00::/7")
]


class Request(NamedTuple):
    client: str
    """All that stands before the time: perhaps a virtual host, then the address, identity and user name."""
    time: float
    method: str
    url: str
    status: int
    agent: str | None
    """None in the common format, which does not record it."""
    forwarded_for: str


def read_request(line: str) -> Request | None:
    fields = _LINE.match(line)
    if not fields:
        return None
    client, day, hour, minute, second, zone, request, status, _, agent, forwarded_for = fields.groups()
    midnight = _midnight(day, zone)
    if midnight is None:
        return None
    method, _, rest = request.partition(" ")
    time = midnight + int(hour) * 3600 + int(minute) * 60 + int(second)
    return Request(client, time, method, rest.partition(" ")[0], int(status), agent, forwarded_for or "")


@lru_cache(1 << 14)
def source(client: str, forwarded_for: str) -> str:
    """The reader's address, or its /64 for IPv6, where one household has many.

    Anyone can send a forwarded-for header, so it is believed only from a proxy on a private network.
    """
    words = client.split() or [""]
    after_host = len(words) > 3 and (_VIRTUAL_HOST.fullmatch(words[0]) or _address(words[1]))
    name = words[1] if after_host and words[1] != "-" else words[0]
    address = _address(name)
    for hop in reversed(forwarded_for.split(",")):
        proxied = name == "unix:" or (address and any(address in network for network in _PROXIES))
        if not proxied or not (behind := _address(hop.strip())):
            break
        name, address = "", behind
    if isinstance(address, IPv6Address):
        return str(ip_network((int(address) >> 64 << 64, 64)) if int(address) >> 64 else address)
    return str(address or name)


def _address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


@lru_cache(64)
def _midnight(day: str, zone: str) -> float | None:
    """Servers write English month names in every locale, so `strptime`, which follows the locale, will not do."""
    number, month, year = day.split("/")
    try:
        iso = f"{year}-{_MONTHS.index(month[:3].lower()) + 1:02}-{number:0>2}T00:00{zone}"
        return datetime.fromisoformat(iso).timestamp()
    except ValueError:
        return None

"""Reads one line of an Apache or nginx access log."""

import re
from datetime import datetime
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import cast

_TEXT = r'[^"\\]*+(?:\\.[^"\\]*+)*+'
_LINE = re.compile(
    rf'\s*+([^\[]++)\[(\d\d?/\w++/\d{{4}}:\d\d:\d\d:\d\d(?:\.\d++)? ?[+-]\d\d:?\d\d)\]\s++"({_TEXT})"'
    rf'\s++(\d{{3}})\s++[\d-]++(?:\s++"{_TEXT}"\s++"({_TEXT})"(?:\s++"({_TEXT})")?|(?!\s*+"))',
    re.A,
)
_STAMP = re.compile(r"([^:]++):(\d\d):(\d\d):(\d\d)[^+-]*+(.+)")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_VIRTUAL_HOST = re.compile(r"[\w.-]+:\d+")
_PROXIES = [
    ip_network(network)
    for network in ("10.0.0.0/8", "127.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "::1/128", "fc00::/7")
]


Request = tuple[str, str, str, str | None]
"""As written: the time, what was asked for, the status, and the user agent, which the common format lacks."""
Fields = tuple[str, str, str, str, str | None, str | None]
"""A request between its client (perhaps a virtual host, then the address, identity and user name) and forwarded-for."""


def split_line(line: str) -> Fields | None:
    fields = _LINE.match(line)
    return cast("Fields", fields.groups()) if fields else None


@lru_cache(1 << 12)
def read_stamp(stamp: str) -> float | None:
    """Takes a request's time. None for a day that does not exist."""
    day, hour, minute, second, zone = _STAMP.findall(stamp)[0]
    midnight = _midnight(day, zone)
    return None if midnight is None else midnight + int(hour) * 3600 + int(minute) * 60 + int(second)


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

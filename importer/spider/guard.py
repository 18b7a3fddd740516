"""Opens connections, and only to addresses that the spider may reach."""

import socket
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from threading import Thread

from footpath.importer.spider.errors import FetchError, RefusedError

_NAT64 = IPv6Network("64:ff9b::/96")
_UNICAST = IPv6Network("2000::/3")
# Some versions of Python call these global: protocol assignments, 6to4, examples, and Azure's host services.
_SPECIAL = tuple(
    map(ip_network, ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16", "3fff::/20", "168.63.129.16/32"))
)


def resolve(host: str) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


@dataclass(frozen=True, slots=True)
class Guard:
    allowed: Sequence[IPv4Network | IPv6Network]
    resolve: Callable[[str], list[str]] = resolve
    connect: Callable[[tuple[str, int], float], socket.socket] = socket.create_connection

    def open(self, host: str, port: int, deadline: float) -> socket.socket:
        """Resolves once and connects by number, so that no second answer can differ from the one checked."""
        addresses = [_unmapped(ip_address(found)) for found in self._resolved(host, deadline)]
        for address in addresses:
            if not (_is_public(address) or any(address in network for network in self.allowed)):
                raise RefusedError(f"{host} is at {address}, which is not public. See spider.allowed_networks.")
        problem = "no address"
        for tried, address in enumerate(addresses):
            share = max(deadline - time.monotonic(), 0.001) / (len(addresses) - tried)
            try:
                return self.connect((str(address), port), share)
            except OSError as error:
                problem = error.strerror or str(error)
        raise FetchError(f"Cannot connect to {host}: {problem}.")

    def _resolved(self, host: str, deadline: float) -> list[str]:
        """In a thread, because the system's resolver takes no time limit."""
        answer = Future[list[str]]()

        def ask() -> None:
            try:
                answer.set_result(self.resolve(host))
            except OSError as error:
                answer.set_exception(error)

        Thread(target=ask, daemon=True).start()
        try:
            return answer.result(deadline - time.monotonic())
        except OSError as error:
            raise FetchError(f"Cannot look up {host}: {error.strerror or 'timed out'}.") from error


def _unmapped(address: IPv4Address | IPv6Address) -> IPv4Address | IPv6Address:
    return address.ipv4_mapped or address if isinstance(address, IPv6Address) else address


def _is_public(address: IPv4Address | IPv6Address) -> bool:
    if address in _NAT64:
        return _is_public(IPv4Address(address.packed[-4:]))
    if address.version == 6 and address not in _UNICAST:
        return False
    return address.is_global and not address.is_multicast and not any(address in network for network in _SPECIAL)

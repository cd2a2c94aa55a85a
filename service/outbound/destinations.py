"""Find where a user's URL leads, and whether the server may go there."""

import re
import socket
from collections.abc import Callable, Sequence
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple
from urllib.parse import urlsplit

from service.outbound.attempt import Failure

Resolver = Callable[[str], Sequence[str]]

_PRINTABLE = re.compile(r"[!-\[\]-~]+")
_UNICAST = ip_network("2000::/3")  # This leaves out the mapped, compatible and site-local forms.
_NAT64 = ip_network("64:ff9b::/96")
# Some versions of Python call these tunnels and special ranges global.
_SPECIAL = "192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16", "3fff::/20"


class Destination(NamedTuple):
    secure: bool
    host: str
    port: int
    path: str
    addresses: Sequence[str]  # Connect to these, since DNS may answer differently if asked again.


def look_up(host: str) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


def check_url(url: str, *, private: bool = False, resolve: Resolver = look_up) -> Destination:
    """Resolve a URL without connecting. Unless `private`, fail if any address is not public."""
    try:
        parts = urlsplit(url)
        secure, host, port = parts.scheme == "https", parts.hostname, parts.port
    except ValueError:
        raise Failure("bad_url") from None
    well_formed = _PRINTABLE.fullmatch(url) and "@" not in parts.netloc and port != 0
    if not (well_formed and host and parts.scheme in ("http", "https")):
        raise Failure("bad_url")
    try:
        addresses = resolve(host)
    except (OSError, UnicodeError):
        addresses = []
    if not addresses:
        raise Failure("unknown_host")
    if not private and not all(_is_public(ip_address(each)) for each in addresses):
        raise Failure("private_address")
    path = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    return Destination(secure, host, port or (443 if secure else 80), path, addresses)


def _is_public(address: IPv4Address | IPv6Address) -> bool:
    if address in _NAT64:
        return _is_public(IPv4Address(address.packed[-4:]))
    if address.version == 6 and address not in _UNICAST:
        return False
    special = address.is_multicast or any(address in ip_network(each) for each in _SPECIAL)
    return address.is_global and not special

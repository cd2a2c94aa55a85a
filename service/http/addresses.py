"""Find out where a request comes from, when proxies stand in between."""

from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from service.settings import PREFIX, CannotStart

Network = IPv4Network | IPv6Network


def read_proxies(listed: str) -> list[Network]:
    try:
        return [ip_network(each.strip()) for each in listed.split(",") if each.strip()]
    except ValueError as error:
        raise CannotStart(
            f"{PREFIX}PROXIES must list addresses or networks, like 127.0.0.1,10.0.0.0/8: {error}."
        ) from None


def origin(peer: str, forwarded_for: str, proxies: Sequence[Network]) -> str:
    """Return the nearest hop that is not our proxy. The visitor may have typed those before it."""
    address, hops = _parsed(peer), forwarded_for.split(",")
    while address and hops and any(address in network for network in proxies):
        if not (earlier := _parsed(hops.pop())):
            break
        address = earlier
    if isinstance(address, IPv6Address):  # One household has a whole /64.
        return str(IPv6Network((int(address), 64), strict=False))
    return str(address or "unknown")


def _parsed(hop: str) -> IPv4Address | IPv6Address | None:
    """Parse an address, less any port, as in 192.0.2.1:5000 or [2001:db8::1]:5000."""
    hop = hop.strip()
    if hop.startswith("["):
        hop = hop[1:].partition("]")[0]
    elif hop.count(":") == 1:
        hop = hop.partition(":")[0]
    try:
        address = ip_address(hop)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address

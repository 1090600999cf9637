"""Where a webhook may point. An application must not be able to reach the network that the service runs in."""

import asyncio
import socket
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from yarl import URL

from events.refusals import Malformed

LOOKUP_SECONDS = 3
# Outside this block IPv6 has no public addresses, whatever an older Python says of them.
GLOBAL_UNICAST = ip_network("2000::/3")
NAT64 = ip_network("64:ff9b::/96")
# Protocol assignments, relays, tunnels and documentation, of which Python's own lists have varied.
SPECIAL = tuple(map(ip_network, ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16", "3fff::/20")))


def may_reach(written: str, allowed: Iterable[str]) -> bool:
    """Whether this IP address is public, or in one of the allowed networks."""
    address = ip_address(written)
    if isinstance(address, IPv6Address) and (address.ipv4_mapped or address in NAT64):
        address = IPv4Address(address.packed[-4:])
    if any(address in ip_network(network) for network in allowed):
        return True
    is_unicast = address in GLOBAL_UNICAST if address.version == 6 else not address.is_multicast
    return is_unicast and address.is_global and not any(address in network for network in SPECIAL)


def host_of(url: str) -> str:
    """The URL's host, parsed by the same library that will connect to it."""
    with suppress(ValueError):
        parsed = URL(url)
        if (
            parsed.scheme in ("http", "https")
            and parsed.raw_host
            and parsed.port
            and url.isprintable()
            and " " not in url
        ):
            parsed.raw_host.encode("idna")
            return parsed.raw_host
    raise _refused("`url` must be a whole http or https address, such as https://bot.example.com/chronicler.")


def written_addresses(host: str) -> list[str] | None:
    """What a host stands for, if that can be told with no lookup."""
    name = host.rstrip(".")
    if name == "localhost" or name.endswith(".localhost"):
        return ["127.0.0.1", "::1"]
    with suppress(ValueError):
        return [str(ip_address(host))]
    try:
        socket.inet_aton(name)
    except OSError:
        return None
    raise _refused("Write the IPv4 address in `url` as four decimal numbers.")


async def require_reachable(url: str, allowed: Iterable[str]) -> None:
    """A name that has no address yet is let through. Each connection is checked again, in any case."""
    host = host_of(url)
    addresses = written_addresses(host) or await _looked_up(host)
    if addresses and not any(may_reach(address, allowed) for address in addresses):
        raise _refused("`url` is not a public address. An operator can allow its network in CHRONICLER_WEBHOOK_ALLOW.")


async def _looked_up(host: str) -> list[str]:
    with suppress(OSError):
        async with asyncio.timeout(LOOKUP_SECONDS):
            found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
            return [str(address[0]) for *_, address in found]
    return []


def _refused(detail: str) -> Malformed:
    return Malformed("invalid_field", detail, field="url")

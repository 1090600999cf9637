"""The rate limit on requests with no working credential. One that has a credential is never refused by it."""

from collections.abc import Mapping
from ipaddress import IPv4Address, IPv6Address, ip_address

from api.http.call import Call
from api.http.operations import Operation
from events.refusals import Refusal, TooMany, Unauthenticated

# Of what anyone may read, these count. Pages and probes do not.
COUNTED = ("/v1/", "/openapi.json")


async def run_within_limits(operation: Operation, call: Call, path: Mapping[str, str]) -> object:
    if operation.public and operation.method == "GET" and operation.path.startswith(COUNTED):
        try:
            _spend(call)
        except TooMany as too_many:
            try:
                await call.credential()
            except Unauthenticated:
                raise too_many from None
    try:
        return await operation.run(call, path)
    except Refusal as refusal:
        # The one public write is redeeming an invite, whose code is its credential.
        if isinstance(refusal, Unauthenticated) or (operation.public and operation.method != "GET"):
            _spend(call)
        raise


def _spend(call: Call) -> None:
    peer, _ = call.scope.get("client") or ("", 0)
    call.node.rates.spend_as_stranger(origin(peer, call.header(b"x-forwarded-for")))


def origin(peer: str, forwarded_for: str | None) -> str:
    """A peer on a private network is taken for a proxy, which puts the address that it saw last in the header."""
    address = _parsed(peer)
    if forwarded_for and (address is None or not address.is_global):
        address = _parsed(forwarded_for.rpartition(",")[2].strip()) or address
    # One subscriber commonly has a whole /64.
    return address.packed[:8].hex() if isinstance(address, IPv6Address) else str(address)


def _parsed(written: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(written)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address

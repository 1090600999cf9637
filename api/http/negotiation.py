"""Headers that hold lists: `Accept`, `Accept-Encoding`, `If-Match`, `If-None-Match` and `Prefer`."""

import re
from collections.abc import Iterable

WEIGHT = re.compile(r"q=([01](?:\.[0-9]*)?|\.[0-9]+)")
ANY = "*"
GZIP = ("gzip", "x-gzip")


def prefers(accept: str, wanted: str, others: Iterable[str]) -> bool:
    """Whether `wanted` outweighs the others. It wins a tie only if it is named outright."""
    weights = _weights(accept)

    def weight(media_type: str) -> float:
        ranges = (media_type, f"{media_type.partition('/')[0]}/*", "*/*")
        return next((weights[one] for one in ranges if one in weights), 0.0)

    own, rival = weight(wanted), max((weight(one) for one in others if one != wanted), default=0.0)
    return own > rival or (own == rival > 0 and wanted in weights)


def preference(prefer: str, name: str) -> str | None:
    """The value that `Prefer` gives to `name` (RFC 7240). If it gives several, the first counts."""
    for one in prefer.split(","):
        given, _, value = one.partition(";")[0].partition("=")
        if given.strip().lower() == name:
            return value.strip().strip('"')
    return None


def takes_gzip(accept_encoding: str) -> bool:
    weights = _weights(accept_encoding)
    weight = next((weights[name] for name in (*GZIP, ANY) if name in weights), 0.0)
    return weight > 0 and weight >= weights.get("identity", 0.0)


def _weights(header: str) -> dict[str, float]:
    weights = {}
    for one in header.lower().split(","):
        kind, *parameters = "".join(one.split()).split(";")
        weights[kind] = next((float(found[1]) for found in map(WEIGHT.fullmatch, parameters) if found), 1.0)
    return weights


def tags_in(header: str) -> list[str]:
    """Without their quotes. A weak tag counts, since a proxy that compresses an answer makes its ETag weak."""
    return [tag.strip().removeprefix("W/").strip('"') for tag in header.split(",") if tag.strip()]

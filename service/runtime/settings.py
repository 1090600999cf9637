"""What an operator can set. Each field is read from the variable CHRONICLER_<FIELD>."""

import os
from collections.abc import Mapping
from ipaddress import ip_network
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from events.demands import demand_in

PREFIX = "CHRONICLER_"
REDIS_SCHEMES = ("redis://", "rediss://", "unix://")


class SettingError(Exception):
    """The environment holds a value that cannot be used."""


class Ceilings(Struct, frozen=True, forbid_unknown_fields=True):
    """Requests in one window of `service.access.rates`, and open streams for one credential."""

    game: Annotated[int, Meta(ge=1)] = 10_000
    application: Annotated[int, Meta(ge=1)] = 100_000
    streams: Annotated[int, Meta(ge=1)] = 500
    # Requests from one address that have no working credential.
    strangers: Annotated[int, Meta(ge=1)] = 300


class ServiceSettings(Struct, frozen=True, kw_only=True):
    database_url: str | None = None
    redis_url: str | None = None
    api_key: str | None = None
    rate_limit: Ceilings | None = Ceilings()
    pool_size: Annotated[int, Meta(ge=2)] = 10
    # By default, none behind a pooler.
    statement_cache_size: Annotated[int, Meta(ge=0)] | None = None
    cached_games: Annotated[int, Meta(ge=1)] = 1000
    # A listener that takes this long to accept one message is dropped.
    stall_seconds: Annotated[float, Meta(gt=0)] = 30.0
    # Networks that webhooks may be sent to although they are not public, such as 10.0.0.0/8.
    webhook_allow: tuple[str, ...] = ()


def settings_from(environment: Mapping[str, str] = os.environ) -> ServiceSettings:
    given: dict[str, object] = {}
    for field in msgspec.structs.fields(ServiceSettings):
        variable = PREFIX + field.name.upper()
        if value := environment.get(variable, "").strip():
            try:
                given[field.name] = _read(value, field.type)
            except msgspec.ValidationError as error:
                why = f"it {demand}" if (demand := demand_in(str(error))) else error
                raise SettingError(f"{variable} cannot be {value!r}: {why}.") from None
    settings = msgspec.convert(given, ServiceSettings)
    if settings.redis_url and not settings.redis_url.startswith(REDIS_SCHEMES):
        raise SettingError(f"{PREFIX}REDIS_URL must start with one of {', '.join(REDIS_SCHEMES)}")
    return settings


def _read(value: str, kind: object) -> object:
    if kind == str | None:
        return value
    if kind == Ceilings | None:
        return _ceilings(value.lower())
    if kind == tuple[str, ...]:
        return _networks(value)
    return msgspec.convert(value, kind, strict=False)


def _networks(value: str) -> tuple[str, ...]:
    try:
        return tuple(str(ip_network(network)) for network in value.replace(",", " ").split())
    except ValueError as error:
        raise msgspec.ValidationError(f"{error}; write networks such as `127.0.0.0/8,::1`") from None


def _ceilings(value: str) -> Ceilings | None:
    if value == "off":
        return None
    pairs = [part.partition("=") for part in value.split(",")]
    try:
        return msgspec.convert({name.strip(): number.strip() for name, _, number in pairs}, Ceilings, strict=False)
    except msgspec.ValidationError:
        raise msgspec.ValidationError("write `off`, or any of `game=N,application=N,streams=N,strangers=N`") from None

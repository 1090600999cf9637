"""What an operator can set. Each field is read from the variable CHRONICLER_<FIELD>."""

import os
from collections.abc import Mapping
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

PREFIX = "CHRONICLER_"


class SettingError(Exception):
    """The environment holds a value that cannot be used."""


class ServiceSettings(Struct, frozen=True, kw_only=True):
    database_url: str | None = None
    redis_url: str | None = None
    api_key: str | None = None
    pool_size: Annotated[int, Meta(ge=2)] = 10
    # PgBouncer before 1.21 needs 0.
    statement_cache_size: Annotated[int, Meta(ge=0)] = 100
    cached_games: Annotated[int, Meta(ge=1)] = 1000
    # A listener that takes this long to accept one message is dropped.
    stall_seconds: Annotated[float, Meta(gt=0)] = 30.0


def settings_from(environment: Mapping[str, str] = os.environ) -> ServiceSettings:
    given: dict[str, object] = {}
    for field in msgspec.structs.fields(ServiceSettings):
        variable = PREFIX + field.name.upper()
        if value := environment.get(variable, "").strip():
            try:
                given[field.name] = (
                    value if field.type == str | None else msgspec.convert(value, field.type, strict=False)
                )
            except msgspec.ValidationError as error:
                raise SettingError(f"{variable} cannot be {value!r}: {error}.") from None
    return msgspec.convert(given, ServiceSettings)

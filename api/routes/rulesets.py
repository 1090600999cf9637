"""Rulesets.

The games that this service referees. They need no credential, and change only when it is started again.
"""

import asyncio
from functools import cache
from typing import Annotated, cast

import msgspec
from msgspec import Meta

from api.http.call import Call
from api.http.operations import operation
from api.http.shapes import AnyContent, AnySettings
from api.openapi.schemas import Schema
from api.openapi.unions import Unions
from events.messages import Record, type_of
from events.rulings import Amend, Insert, Redo, Rewind
from events.words import Document
from service.rules.deciding import COMMON_RULES
from service.rules.registry import all_rulesets, ruleset_named
from service.rules.ruleset import AnyRuleset


class RulesetSummary(Record, frozen=True):
    """A ruleset that games can be created with."""

    id: str
    name: str
    summary: str
    version: Annotated[int, Meta(description="The latest version of its rules, which new games are played by.")]


class RulesetList(Record, frozen=True):
    """Every ruleset."""

    rulesets: tuple[RulesetSummary, ...]


class CommandDescription(Record, frozen=True):
    """One command that a game of this ruleset takes."""

    type: str
    gm_only: Annotated[bool, Meta(description="If false, some of its fields or uses may still be the GM's.")]
    schema: Annotated[Schema, Meta(description="JSON Schema 2020-12.")]


class Ruleset(RulesetSummary, frozen=True, kw_only=True):
    """A ruleset, in enough detail to build a form for each of its commands."""

    settings: Annotated[AnySettings, Meta(description="The defaults.")]
    content: Annotated[AnyContent, Meta(description="The starter content.")]
    commands: Annotated[tuple[CommandDescription, ...], Meta(description="Its own, every game's, and the rulings.")]
    settings_schema: Schema
    content_schema: Schema
    definitions: Annotated[dict[str, Schema], Meta(description="What `#/$defs/Name` refers to.")] = msgspec.field(
        name="$defs"
    )


@operation("GET", "/v1/rulesets", public=True)
async def list_rulesets(call: Call) -> RulesetList:
    """List the rulesets."""
    return RulesetList(tuple(RulesetSummary(one.id, one.name, one.summary, one.version) for one in all_rulesets()))


@operation("GET", "/v1/rulesets/{ruleset}", public=True)
async def get_ruleset(call: Call, ruleset: str) -> Ruleset:
    """Read a ruleset's settings, starter content and command schemas."""
    return await asyncio.to_thread(_described, ruleset_named(ruleset))


@cache
def _described(ruleset: AnyRuleset) -> Ruleset:
    schemas, playable = Unions("#/$defs/", [ruleset]).schemas, ruleset.codec.playable
    gm_only = {Amend, Rewind, Redo, Insert} | {
        rule.command for rule in (*COMMON_RULES.values(), *ruleset.rules) if rule.gm_only
    }
    commands = zip(playable, schemas.all_of(playable), strict=True)
    return Ruleset(
        ruleset.id,
        ruleset.name,
        ruleset.summary,
        ruleset.version,
        settings=_document(ruleset.projection.blank.settings),
        content=_document(ruleset.starter_content),
        commands=tuple(
            CommandDescription(type_of(kind), kind in gm_only, schemas.resolve(to)) for kind, to in commands
        ),
        settings_schema=schemas.resolve(schemas.of(type(ruleset.projection.blank.settings), given=True)),
        content_schema=schemas.resolve(schemas.of(type(ruleset.starter_content), given=True)),
        definitions=schemas.named,
    )


def _document(value: Record) -> Document:
    return cast("Document", msgspec.to_builtins(value, str_keys=True))

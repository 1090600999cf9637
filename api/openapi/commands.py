"""The unions of commands.

A command has one schema, sent or answered, so that a client can send it back as it is. The exception is one that makes
a character: it always has an `id` once it is resolved, and may be sent without. Its own schema is the resolved one, and
a second, whose name ends in `Input`, leaves `id` optional. So do `amend` and `insert`, which may hold such a command.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import get_args

from api.openapi.schemas import NULL, Schema, Schemas, struct_type
from events.characters import NewCharacter
from events.codec import Codec
from events.messages import Command, Event, type_of
from events.requests import RequestRuling, RulingRequested
from events.rulings import Amend, Insert, Ruling
from projections.views import Option
from service.engine.actions import Action
from service.rules.previews import Preview

DESCRIPTIONS = {
    "Command": "What a member may ask for. A game takes the commands of its own ruleset, and those with no prefix.",
    "CommandInput": "Any `Command`. Wherever it makes a character, `id` may be left out.",
    "NewCharacterInput": "A command that makes a character. The server makes up an `id` if it has none.",
    "OrdinaryCommand": "Any command but a ruling or `answer`. One from the server can be sent back as it is.",
    "RecordedCommand": "A command as the log holds it: resolved, with ids for names and every field written out.",
    "RequestedRuling": "A ruling as a player asked for it. A command in it is not resolved, and may lack its `id`.",
}


class Commands:
    def __init__(self, schemas: Schemas, codecs: Sequence[Codec], *, resolved: bool) -> None:
        """Without `resolved`, the schemas are only for what is sent, and one for each command will do."""
        self._schemas = schemas
        self._resolved = resolved
        self._playable = [kind for codec in codecs for kind in codec.playable]
        self._stored = [kind for codec in codecs for kind in codec.stored]
        self._makers = [kind for kind in self._playable if resolved and issubclass(kind, NewCharacter)]

    def named(self, name: str) -> Schema:
        return self._schemas.define(name, lambda: {"description": DESCRIPTIONS[name]} | self._build(name))

    def held_by(self, owner: type | None) -> Schema:
        """What a field of `owner` that holds a command may be. With no owner, it is a request's body."""
        if owner is None or issubclass(owner, Action):
            return self.named("CommandInput")
        if issubclass(owner, RequestRuling | RulingRequested):
            return self.named("RequestedRuling")
        if issubclass(owner, Option):
            return self._schemas.union([self.named("OrdinaryCommand"), self.named("RequestedRuling")])
        return self.named("OrdinaryCommand" if issubclass(owner, Amend | Preview) else "RecordedCommand")

    def own_schema(self, kind: type) -> Schema | None:
        """The command's schema where it differs from what its Python type gives, or else None."""
        return self._variant(kind, "", _with_id_required) if kind in self._makers else None

    def _build(self, name: str) -> Schema:
        match name:
            case "Command":
                return by_type(self._schemas, self._playable)
            case "OrdinaryCommand":
                both = (kind for kind in self._playable if kind in self._stored)
                return by_type(self._schemas, (kind for kind in both if not issubclass(kind, Ruling)))
            case "RecordedCommand":
                return by_type(self._schemas, self._stored)
            case "NewCharacterInput":
                inputs = {type_of(kind): self._variant(kind, "Input", dict) for kind in self._makers}
                return self._schemas.tagged("type", inputs)
            case "RequestedRuling":
                return {"anyOf": [*self._schemas.all_of(get_args(Ruling)), *self._holders()]}
        return {"anyOf": [self.named("Command"), *self._new_characters(), *self._holders()]}

    def _new_characters(self) -> list[Schema]:
        return [self.named("NewCharacterInput")] if self._makers else []

    def _holders(self) -> list[Schema]:
        def amend(schema: Schema) -> Schema:
            return _holding(schema, [self.named("OrdinaryCommand"), *self._new_characters()])

        def insert(schema: Schema) -> Schema:
            # An answer can quote a request to insert any command at all, even one that could never be inserted.
            others = [*self._new_characters(), *self._holders()]
            return _holding(schema, [self.named("RecordedCommand"), *others])

        if not self._resolved:
            return []
        return [self._variant(Amend, "Input", amend), self._variant(Insert, "Input", insert)]

    def _variant(self, kind: type, suffix: str, change: Callable[[Schema], Schema]) -> Schema:
        schemas = self._schemas
        name = schemas.name_for(kind, given=True) + suffix
        return schemas.define(name, lambda: change(schemas.fields(struct_type(kind), given=True)), (kind, True))


def by_type(schemas: Schemas, kinds: Iterable[type[Command | Event]]) -> Schema:
    distinct = sorted(dict.fromkeys(kinds), key=lambda kind: "." in type_of(kind))
    return schemas.tagged("type", dict(zip(map(type_of, distinct), schemas.all_of(distinct), strict=True)))


def _with_id_required(schema: Schema) -> Schema:
    """`id` comes straight after `type`, since generated classes take their required fields in order."""
    fields = schema["properties"]
    id_ = next(member for member in fields["id"].get("anyOf", [fields["id"]]) if member != NULL)
    first = {"type": fields["type"], "id": id_}
    return schema | {"properties": first | fields | first, "required": [*dict.fromkeys([*first, *schema["required"]])]}


def _holding(schema: Schema, commands: list[Schema]) -> Schema:
    return schema | {"properties": schema["properties"] | {"command": {"anyOf": [*commands, NULL]}}}

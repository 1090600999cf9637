"""What the core leaves open (any command, any view, a ruleset's settings), as unions over the given rulesets."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import inspect

from api.openapi.commands import Commands, by_type
from api.openapi.schemas import NULL, Schema, Schemas, bare, struct_type
from events.common import ChangeSettings, ContentDefined, DefineContent, Settings, SettingsChanged
from events.membership import GameCreated
from events.messages import AnyCommand, AnyEvent, Command, Record
from projections.views import View
from service.games.games import NewGame
from service.rules.previews import Preview
from service.rules.registry import RULESET_IDS
from service.rules.ruleset import AnyRuleset
from service.rules.type_names import packaged_types, pascal

# The fields that hold JSON whose shape is a ruleset's.
DOCUMENTS: dict[tuple[type | None, str | None], str] = {
    (NewGame, "settings"): "SettingsChange",
    (NewGame, "content"): "ContentChange",
    (ChangeSettings, "settings"): "SettingsChange",
    (DefineContent, "content"): "ContentChange",
    (SettingsChanged, "settings"): "SettingsChange",
    (ContentDefined, "content"): "ContentChange",
    (GameCreated, "settings"): "Settings",
    (GameCreated, "content"): "Content",
}
DESCRIPTIONS = {
    "Event": "A fact. A later release may add kinds; show the act's `text` for one that you do not know.",
    "State": "A game as you may see it.",
    "Preview": "What a command other than a ruling would do.",
    "Sheet": "A character or an enemy, in the shape of the game's ruleset.",
    "Debts": "The open Debts. Empty in a ruleset that has none.",
    "Combat": "The fight, or null when there is none.",
    "Settings": "All of a game's settings.",
    "SettingsChange": "Some settings of the game's own ruleset. Those that are left out stay as they are.",
    "Content": "A game's library, by kind and id. Kinds that hold secrets are there for the GM alone.",
    "ContentChange": "Entries of the game's own ruleset to add or replace, by kind and id. A null one is removed.",
}


class Unions:
    def __init__(self, prefix: str, rulesets: Sequence[AnyRuleset], *, resolved: bool = False) -> None:
        """`resolved` says that the schemas must also hold for the commands in answers."""
        self._rulesets = rulesets
        names: dict[type, str] = {one.projection.view_type: pascal(f"{one.id}.state") for one in rulesets}
        for ruleset in rulesets:
            if ruleset.id not in RULESET_IDS:
                names = packaged_types(ruleset) | names
        self.schemas = Schemas(prefix, self._stand_in, names)
        self.commands = Commands(self.schemas, [ruleset.codec for ruleset in rulesets], resolved=resolved)

    def named(self, name: str) -> Schema:
        return self.schemas.define(name, lambda: {"description": DESCRIPTIONS[name]} | self._build(name))

    def _stand_in(self, kind: inspect.Type, owner: type | None, field: str | None) -> Schema | None:
        match kind:
            case inspect.Metadata(extra={"union": str(name)}):
                return self.named(name)
            case inspect.DictType() if (owner, field) in DOCUMENTS:
                return self.named(DOCUMENTS[owner, field])
            case inspect.StrType() if field == "ruleset" and owner is NewGame:
                return {"type": "string", "enum": [ruleset.id for ruleset in self._rulesets]}
            case inspect.StrType() if field == "ruleset" and owner and issubclass(owner, View):
                return {"type": "string", "const": self._shown_by(owner).id}
            case inspect.StructType() if kind.cls is Settings and owner and issubclass(owner, View):
                # A view need not narrow `settings`: it is given the game's own.
                return self.schemas.of(type(self._shown_by(owner).projection.blank.settings))
            case inspect.CustomType() if kind.cls is AnyCommand:
                return self.commands.held_by(owner)
            case inspect.StructType() if issubclass(kind.cls, Command):
                return self.commands.own_schema(kind.cls)
            case inspect.CustomType() if kind.cls is AnyEvent:
                return self.named("Event")
            case inspect.StructType() if kind.cls in (View, Preview):
                return self.named("State" if kind.cls is View else "Preview")
        return None

    def _shown_by(self, view: type) -> AnyRuleset:
        owners = [ruleset for ruleset in self._rulesets if ruleset.projection.view_type is view]
        if len(owners) != 1:
            raise ValueError(f"{view.__name__} is the view of {len(owners)} rulesets. Give each a class of its own.")
        return owners[0]

    def _build(self, name: str) -> Schema:
        schemas = self.schemas
        match name:
            case "Event":
                return by_type(schemas, (kind for ruleset in self._rulesets for kind in ruleset.codec.events))
            case "State":
                return schemas.tagged("ruleset", {r.id: schemas.of(r.projection.view_type) for r in self._rulesets})
            case "Preview":
                return self._previews()
            case "SettingsChange":
                return self._settings_change()
            case "ContentChange":
                return self._content_change()
        part: Callable[[AnyRuleset], Schema] = {
            "Sheet": lambda ruleset: self._of_state(ruleset, "sheets", {})["additionalProperties"],
            "Debts": lambda ruleset: self._of_state(ruleset, "debts", {"type": "array", "items": {"type": "string"}}),
            "Combat": lambda ruleset: self._of_state(ruleset, "combat", NULL),
            "Settings": lambda ruleset: schemas.of(type(ruleset.projection.blank.settings)),
            "Content": self._content,
        }[name]
        union = schemas.union([part(ruleset) for ruleset in self._rulesets])
        return {"type": "array", "items": self._debt(union)} if name == "Debts" else union

    def _previews(self) -> Schema:
        # A client that takes the first member that fits must meet the fuller previews before the plain one.
        fuller = self.schemas.all_of(one.preview_type for one in self._rulesets if one.preview_type is not Preview)
        plain = self.schemas.define("PlainPreview", lambda: self.schemas.fields(struct_type(Preview), given=False))
        return self.schemas.union([*fuller, plain])

    def _of_state(self, ruleset: AnyRuleset, name: str, otherwise: Schema) -> Schema:
        field = next((one for one in struct_type(ruleset.projection.view_type).fields if one.name == name), None)
        return self.schemas.describe(bare(field.type), given=False) if field else otherwise

    def _debt(self, lists: Schema) -> Schema:
        """A ruleset with no Debts has an empty list of plain values, which says nothing about what a Debt is."""
        items = [one["items"] for one in lists.get("anyOf", [lists]) if "items" in one]
        return self.schemas.union([item for item in items if "$ref" in item] or items)

    def _content(self, ruleset: AnyRuleset) -> Schema:
        def build() -> Schema:
            whole = self.schemas.fields(struct_type(type(ruleset.starter_content)), given=False)
            secret = ruleset.projection.secret_content
            return whole | {"required": [kind for kind in whole["required"] if kind not in secret]}

        return self.schemas.define(pascal(f"{ruleset.id}.content"), build)

    def _settings_change(self) -> Schema:
        fields = self._fields_of(type(ruleset.projection.blank.settings) for ruleset in self._rulesets)
        return _closed({name: self.schemas.union(each) for name, each in fields.items()})

    def _content_change(self) -> Schema:
        def entries(each: list[Schema]) -> Schema:
            entry = self.schemas.union([*(one["additionalProperties"] for one in each), NULL])
            return each[0] | {"additionalProperties": entry}

        fields = self._fields_of(type(ruleset.starter_content) for ruleset in self._rulesets)
        return _closed({kind: entries(each) for kind, each in fields.items()})

    def _fields_of(self, kinds: Iterable[type[Record]]) -> dict[str, list[Schema]]:
        """Every ruleset's fields, merged into one object for a change of settings or content. All are optional.

        As a union, its first member would fit any change, and a generated client would drop the others' fields.
        """
        fields: dict[str, list[Schema]] = {}
        for kind in kinds:
            for name, field in self.schemas.fields(struct_type(kind), given=True)["properties"].items():
                fields.setdefault(name, []).append({key: value for key, value in field.items() if key != "default"})
        return fields


def _closed(properties: dict[str, Schema]) -> Schema:
    return {"type": "object", "properties": properties, "required": [], "additionalProperties": False}

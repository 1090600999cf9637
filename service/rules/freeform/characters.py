"""Making, changing and removing characters."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, TypeVar

from service.rules import kit
from service.rules.freeform import fights, state
from service.rules.freeform.state import MOST, Character, FreeformView, Game, Level, Number, Term, Track

T = TypeVar("T")
C = TypeVar("C", bound=kit.Command)

REMEMBERED = 500


class TrackGiven(kit.Record, frozen=True):
    """A track. A new one with no `value` starts at its `max`; in an edit, what is left out stays."""

    value: Level | None = None
    max: Level | None = None

    def __post_init__(self) -> None:
        if self.value is None and self.max is None:
            raise ValueError("A track needs a `value` or a `max`")

    def over(self, old: Track | None) -> Track:
        old = old or Track(self.max or 0, None)
        return Track(0, old.max if self.max is None else self.max).at(old.value if self.value is None else self.value)


ValueName = Annotated[str, kit.Meta(max_length=40, pattern=r"^\w+$(?!\n)")]
Tracks = Annotated[dict[Term, TrackGiven], kit.Meta(max_length=MOST["tracks"], description="Such as `hp`, by name.")]
Values = Annotated[dict[ValueName, Number], kit.Meta(max_length=MOST["values"], description="For rolls, as `@dex`.")]


class CreateCharacter(kit.NewCharacter, frozen=True, kw_only=True, tag="freeform.create_character"):
    """Make a character."""

    name: kit.Name
    owner: Annotated[
        kit.Id | None,
        kit.Meta(
            description="By default, the player who asks, or nobody if a GM does. "
            "With no player, only the GM sees its numbers and dice."
        ),
    ] = None
    tracks: Tracks = {}
    values: Values = {}


class AddEnemy(kit.NewEnemies, frozen=True, kw_only=True, tag="freeform.add_enemy"):
    """GM: bring in enemies, whose numbers only the GM sees."""

    name: kit.Name
    tracks: Tracks = {}
    values: Values = {}


class EditCharacter(kit.Command, frozen=True, kw_only=True, tag="freeform.edit_character"):
    """Set a character's name, owner, tracks or values. Null removes an entry, and those left out stay."""

    character: kit.Name
    name: kit.Name | None = None
    owner: Annotated[kit.Id | None, kit.Meta(description="GM. The member to hand it to.")] = None
    tracks: Annotated[dict[Term, TrackGiven | None], kit.Meta(max_length=2 * MOST["tracks"])] = {}
    values: Annotated[dict[ValueName, Number | None], kit.Meta(max_length=2 * MOST["values"])] = {}

    @property
    def overwrites(self) -> tuple[str, ...]:
        tracks = [name for name, given in self.tracks.items() if given and given.value is not None]
        return tuple([kit.pointer("sheets", self.character, "tracks", name) for name in tracks])


class RemoveCharacter(kit.Command, frozen=True, tag="freeform.remove_character"):
    """GM: take a character out of the game, and out of any fight."""

    character: kit.Name


class Created(kit.Event, frozen=True, kw_only=True, tag="freeform.character_created"):
    """A character entered the game. If `concealed`, only the GM gets its tracks and values."""

    character: str
    name: str
    owner: str | None
    kind: str
    tracks: dict[str, Track]
    values: dict[str, int]
    concealed: bool


class Edited(kit.Event, frozen=True, kw_only=True, tag="freeform.character_edited"):
    """A character took these, and lost the entries that are null. If `concealed`, only the GM gets the entries."""

    character: str
    name: str | None
    owner: str | None
    tracks: dict[str, Track | None]
    values: dict[str, int | None]
    concealed: bool


class Removed(kit.Event, frozen=True, tag="freeform.character_removed"):
    """A character left the game."""

    character: str
    name: str


def _spelt(given: Mapping[str, T], known: Iterable[str], field: str) -> dict[str, T]:
    """`HP` means the `hp` that a sheet has already."""
    spellings = {kit.plain(name): name for name in (*given, *known)}
    if len(entries := {spellings[kit.plain(name)]: entry for name, entry in given.items()}) < len(given):
        raise kit.Malformed("invalid_field", f"`{field}` names one entry twice.", field=field)
    return entries


def _tidied(command: C, known: Character | None = None) -> C:
    parts = {part: _spelt(getattr(command, part), getattr(known, part, ()), part) for part in ("tracks", "values")}
    return kit.replace(command, **parts)


def admit_create(game: Game, command: CreateCharacter, asker: kit.Asker) -> CreateCharacter:
    kit.require_room(game.characters)
    command = kit.with_id(game, _tidied(command), game.characters, asker)
    return kit.replace(command, owner=asker.owner_for(game, command.owner))


def admit_add_enemy(game: Game, command: AddEnemy, asker: kit.Asker) -> AddEnemy:
    return kit.admit_enemies(game, _tidied(command), command.name, game.characters, asker)


def create(game: Game, command: CreateCharacter | AddEnemy, context: kit.Context[Game]) -> Iterator[kit.Event]:
    if isinstance(command, AddEnemy):
        kind, owner, arrivals = "enemy", None, kit.arrivals(command, command.name)
    else:
        kind, owner, arrivals = "character", command.owner, [(kit.id_of(command), command.name)]
    tracks, concealed = {name: given.over(None) for name, given in command.tracks.items()}, not game.is_player(owner)
    for id_, name in arrivals:
        kit.require_unused(game.characters, id_)
        yield Created(
            character=id_, name=name, owner=owner, kind=kind, tracks=tracks, values=command.values, concealed=concealed
        )


def admit_edit(game: Game, command: EditCharacter, asker: kit.Asker) -> EditCharacter:
    one = game.controlled(command.character, asker)
    if command.owner:
        asker.owner_for(game, command.owner)
    for part in ("tracks", "values"):
        for name, entry in getattr(command, part).items():
            if entry is None:
                state.entry_named(one, part, name)
    return kit.replace(_tidied(command, one), character=one.id)


def edit(game: Game, command: EditCharacter, context: kit.Context[Game]) -> Iterator[kit.Event]:
    one = game.character(command.character)
    edited = Edited(
        character=one.id,
        name=command.name,
        owner=command.owner,
        tracks={name: given.over(one.tracks.get(name)) if given else None for name, given in command.tracks.items()},
        values=command.values,
        concealed=not game.is_player(command.owner or one.owner),
    )
    state.require_within_limits(evolve(game, edited).characters[one.id])
    yield edited


def remove(game: Game, command: RemoveCharacter, context: kit.Context[Game]) -> Iterator[kit.Event]:
    if (one := game.characters.get(command.character)) is None:
        raise kit.Moot("already_gone", f'"{command.character}" is not in the game.')
    if game.combat and one.id in game.combat.characters:
        yield fights.Left(one.id, one.name)
    yield Removed(one.id, one.name)


def evolve(game: Game, event: Created | Edited | Removed) -> Game:
    id_ = event.character
    if isinstance(event, Created):
        one = Character(id=id_, name=event.name, owner=event.owner, kind=event.kind)
    elif isinstance(event, Edited):
        one = game.characters[id_]
        one = kit.replace(one, name=event.name or one.name, owner=event.owner or one.owner)
    else:
        gone = (*game.gone, id_)[-REMEMBERED:] if game.conceals(id_) else game.gone
        return kit.replace(game, characters=kit.without(game.characters, id_), gone=gone)
    return game.having(
        kit.replace(one, tracks=_merged(one.tracks, event.tracks), values=_merged(one.values, event.values))
    )


def _merged(old: Mapping[str, T], changes: Mapping[str, T | None]) -> dict[str, T]:
    return {name: entry for name, entry in {**old, **changes}.items() if entry is not None}


def narrate(view: FreeformView, event: Created | Edited | Removed) -> Iterator[kit.Sentence]:
    if isinstance(event, Removed):
        yield f"{event.name} leaves the story."
        return
    entries = [
        f"no {name}" if entry is None else f"{name} {entry}"
        for name, entry in (*event.tracks.items(), *event.values.items())
    ]
    if isinstance(event, Created):
        deed = f"{event.name} {'appears' if event.kind == 'enemy' else 'enters the story'}"
    else:
        deed = f"{kit.character_name(view, event.character)}'s {'name' if event.name else 'sheet'} is changed"
    yield f"{deed} ({', '.join(entries)})." if entries else f"{deed}."
    if isinstance(event, Edited) and event.owner:
        yield kit.Mention(f"{kit.character_name(view, event.character)} is now played by ", event.owner, ".")

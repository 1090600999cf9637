"""What is true in a freeform game, and how much of it each member sees."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from service.rules import kit

MOST = {"tracks": 20, "values": 50, "tags": 20}
HIGHEST = 1_000_000_000
HP = "hp"

Term = Annotated[str, kit.Meta(max_length=40, pattern=r"\S")]
Level = Annotated[int, kit.Meta(ge=0, le=HIGHEST)]
Number = Annotated[int, kit.Meta(ge=-HIGHEST, le=HIGHEST)]


class Settings(kit.Settings, frozen=True, kw_only=True):
    """The options of a freeform game."""

    down_at_zero: Annotated[Term | None, kit.Meta(description="Whoever has this track at 0 gets no turns.")] = None


class Track(kit.Record, frozen=True):
    """A number that goes up and down in play, from 0 to its `max` if it has one."""

    value: int
    max: int | None

    def __str__(self) -> str:
        return f"{self.value}" if self.max is None else f"{self.value}/{self.max}"

    def at(self, value: int) -> "Track":
        return Track(max(0, min(value, HIGHEST if self.max is None else self.max)), self.max)


class Character(kit.Sheet, frozen=True, kw_only=True):
    tracks: dict[str, Track] = {}
    values: dict[str, int] = {}
    tags: dict[str, int | None] = {}

    def track_called(self, name: str | None) -> str | None:
        return spelling_in(self.tracks, name) if name else None

    def is_down(self, settings: Settings) -> bool:
        track = self.track_called(settings.down_at_zero)
        return track is not None and self.tracks[track].value == 0


class Sheet(kit.Sheet, frozen=True, kw_only=True):
    """A character. Only the GM gets the `tracks` and `values` of one that no player owns."""

    tracks: dict[str, Track] | kit.UnsetType = kit.UNSET
    values: dict[str, int] | kit.UnsetType = kit.UNSET
    tags: Annotated[dict[str, int | None], kit.Meta(description="The rounds left of each, or null if it stays.")]
    down: Annotated[bool, kit.Meta(description="Whether the track in `settings.down_at_zero` is at 0.")]


class Combatant(kit.Record, frozen=True):
    """A place in the order, held from round `since`."""

    character: str
    initiative: int
    since: int


class Turn(kit.Record, frozen=True):
    """Whose turn it is."""

    character: str


class Combat(kit.Record, frozen=True):
    """A fight. `id` is the act that started it. `turn` is null while nobody in it can act."""

    id: int
    round: int = 1
    order: tuple[Combatant, ...] = ()
    turn: Turn | None = None
    acted: Annotated[tuple[str, ...], kit.Meta(description="Who has had this round's turn.")] = ()

    @property
    def characters(self) -> list[str]:
        return [one.character for one in self.order]


class Game(kit.Table, frozen=True, kw_only=True):
    settings: Settings = Settings()
    characters: dict[str, Character] = {}
    combat: Combat | None = None
    rolls: dict[int, kit.KeptRoll] = {}
    # The ids of the GM's characters that were removed, whose old commands stay secret if a hero takes the id.
    gone: tuple[str, ...] = ()

    def is_player(self, member: str | None) -> bool:
        return self.plays(member) and member not in self.gms

    def conceals(self, character: str | None) -> bool:
        return character not in self.characters or not self.is_player(self.characters[character].owner)

    def shows_commands_of(self, character: str | None) -> bool:
        return not self.conceals(character) and character not in self.gone

    def controlled(self, asked: str, asker: kit.Asker) -> Character:
        """Ask this first, so that nobody learns of another's tracks or values from a refusal."""
        character = kit.find(self.characters, asked, "character")
        asker.require_control(character.owner, character.name)
        return character

    def character(self, id_: str) -> Character:
        return kit.by_id(self.characters, id_, "character")

    def having(self, character: Character) -> "Game":
        return kit.replace(self, characters=self.characters | {character.id: character})


class FreeformView(kit.View, frozen=True, kw_only=True):
    """A freeform game, as you may see it."""

    settings: Settings = Settings()
    sheets: dict[str, Sheet]
    debts: Annotated[tuple[str, ...], kit.Meta(description="Always empty.")] = ()
    combat: Combat | None


def view(game: Game, viewer: kit.Viewer) -> FreeformView:
    sheets = {
        id_: _sheet(one, game.settings, viewer.is_gm or not game.conceals(id_)) for id_, one in game.characters.items()
    }
    return FreeformView(sheets=sheets, combat=game.combat)


@kit.remembered
def _sheet(one: Character, settings: Settings, whole: bool) -> Sheet:
    sheet = Sheet(id=one.id, name=one.name, owner=one.owner, kind=one.kind, tags=one.tags, down=one.is_down(settings))
    return kit.replace(sheet, tracks=one.tracks, values=one.values) if whole else sheet


def out_of_bounds(game: Game) -> Iterator[str]:
    for id_, one in game.characters.items():
        yield from (f"{id_} has too many {part}" for part, most in MOST.items() if len(getattr(one, part)) > most)
        yield from (f"{id_}'s {name} is off its track" for name, own in one.tracks.items() if own != own.at(own.value))
        yield from (f"{id_}'s {tag} has run out" for tag, left in one.tags.items() if left is not None and left < 1)
    if combat := game.combat:
        if len(set(combat.characters) & set(game.characters)) < len(combat.order):
            yield "the order holds someone twice, or someone who is not in the game"
        if combat.turn and combat.turn.character not in combat.characters:
            yield "the turn is with someone who is not in the fight"


def spelling_in(names: Iterable[str], asked: str) -> str | None:
    return next((name for name in names if kit.plain(name) == kit.plain(asked)), None)


def entry_named(one: Character, part: str, asked: str) -> str:
    """The sheet's own spelling of one of its tracks, values or tags."""
    entries: dict[str, object] = getattr(one, part)
    return kit.find_among(entries, asked, lambda name: (name,), part[:-1], f"on {one.name}'s sheet")


def require_within_limits(one: Character) -> None:
    for part, most in MOST.items():
        if len(getattr(one, part)) > most:
            raise kit.Broken("sheet_full", f"{one.name} can have at most {most} {part}. Remove one first.")

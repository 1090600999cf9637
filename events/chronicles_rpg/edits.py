"""The Narrator's last word on any number."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import asdict

from events.chronicles_rpg.sheets import Group
from events.chronicles_rpg.spotlight import Purse
from events.chronicles_rpg.words import DiceCount, Faces, Sentence, Small, Stage
from events.messages import Command, Event, Record
from events.words import Amount, Difference, Face, Id, Name, Positive

StageAmounts = Annotated[dict[Stage, Amount], Meta(max_length=5)]


class GroupEdit(Record, frozen=True):
    """New numbers for one Dice Group."""

    dice: DiceCount | None = None
    extraordinary: DiceCount | None = None
    harm: Small | None = None
    potency: Small | None = None


class EditSheet(Command, frozen=True, tag="chronicles_rpg.edit_sheet"):
    """Set values on a sheet. Its player may change `name` and `away`; the rest is the Narrator's."""

    character: Name
    name: Name | None = None
    owner: Annotated[
        Id | None, Meta(description="Move a Player Character, even a Lost one, to this member's Legend.")
    ] = None
    away: bool | None = None
    groups: Annotated[dict[Name, GroupEdit], Meta(max_length=50)] = {}
    potency: Small | None = None
    lag: Small | None = None
    locked: bool | None = None
    friction: Small | None = None
    criticals: Small | None = None
    critical_faces: Faces | None = None
    fates: Faces | None = None
    glimpses: Small | None = None
    concealed: bool | None = None
    crisis: bool | None = None
    defeated: bool | None = None
    plot_dice: DiceCount | None = None
    plot: Annotated[
        Annotated[tuple[Face, ...], Meta(max_length=4)] | None, Meta(description="Unused Plot Dice numbers. Secret.")
    ] = None
    adjust: Annotated[
        dict[Literal["potency", "lag", "friction", "criticals", "glimpses"], Difference],
        Meta(description="Differences."),
    ] = {}
    reason: Sentence | None = None

    @property
    def overwrites(self) -> tuple[str, ...]:
        sheet = f"/sheets/{self.character}"
        own = [f"{sheet}/{field}" for field in SheetValues.__struct_fields__ if getattr(self, field) is not None]
        edits = [(id_, field, value) for id_, edit in self.groups.items() for field, value in asdict(edit).items()]
        return (*own, *(f"{sheet}/groups/{id_}/{field}" for id_, field, value in edits if value is not None))


class EditLegend(Command, frozen=True, tag="chronicles_rpg.edit_legend"):
    """GM: set what a Legend has left."""

    legend: Annotated[Id, Meta(description="The member whose Legend it is.")]
    chapters: Amount | None = None
    deeds: Amount | None = None
    familiarity: Amount | None = None
    max_spotlight: Amount | None = None
    spent: StageAmounts = {}
    stolen: StageAmounts = {}
    reason: Sentence | None = None

    @property
    def overwrites(self) -> tuple[str, ...]:
        places = {"chapters": self.chapters, "deeds": self.deeds, "familiarity": self.familiarity}
        own = [place for place, value in places.items() if value is not None]
        own += _in_purse("spotlight", self.max_spotlight, self.spent, self.stolen)
        return tuple(f"/legends/{self.legend}/{place}" for place in own)


class EditChronicle(Command, frozen=True, tag="chronicles_rpg.edit_chronicle"):
    """GM: set the Chronicle's Chapter and length, and the Narrator's Twists and Surge."""

    chapter: Positive | None = None
    last_chapter: Annotated[
        Amount | None, Meta(description="The Chapter whose end is the Chronicle's; 0 leaves it open.")
    ] = None
    ended: bool | None = None
    twists: Amount | None = None
    max_surge: Amount | None = None
    spent: StageAmounts = {}
    stolen: StageAmounts = {}
    reason: Sentence | None = None

    @property
    def overwrites(self) -> tuple[str, ...]:
        own = [place for place in ("chapter", "last_chapter", "ended", "twists") if getattr(self, place) is not None]
        return tuple(f"/{place}" for place in own + _in_purse("surge", self.max_surge, self.spent, self.stolen))


def _in_purse(name: str, maximum: int | None, spent: dict[Stage, int], stolen: dict[Stage, int]) -> list[str]:
    places = [*(f"{name}/spent/{stage}" for stage in spent), *(f"{name}/stolen/{stage}" for stage in stolen)]
    return places if maximum is None else [f"{name}/max", *places]


class SheetValues(Record, frozen=True):
    """The values that an edit set; null where it left one alone."""

    name: str | None = None
    owner: str | None = None
    away: bool | None = None
    potency: int | None = None
    lag: int | None = None
    locked: bool | None = None
    friction: int | None = None
    criticals: int | None = None
    critical_faces: tuple[int, ...] | None = None
    fates: tuple[int, ...] | None = None
    glimpses: int | None = None
    concealed: bool | None = None
    crisis: bool | None = None
    defeated: bool | None = None
    plot_dice: int | None = None


class SheetEdited(Event, frozen=True, tag="chronicles_rpg.sheet_edited"):
    """A sheet was changed by hand."""

    character: str
    values: SheetValues
    groups: dict[str, Group]
    reason: str | None


class LegendEdited(Event, frozen=True, tag="chronicles_rpg.legend_edited"):
    """The Narrator changed a Legend's resources by these differences, and set its purse."""

    legend: str
    chapters: int
    deeds: int
    familiarity: int
    max_spotlight: int
    purse: Purse
    reason: str | None


class ChronicleEdited(Event, frozen=True, tag="chronicles_rpg.chronicle_edited"):
    """The Narrator changed `chapter`, `twists` and `max_surge` by these differences, and set the rest."""

    chapter: int
    twists: int
    max_surge: int
    last_chapter: int | None
    ended: bool
    purse: Purse
    reason: str | None


EditEvent = SheetEdited | LegendEdited | ChronicleEdited

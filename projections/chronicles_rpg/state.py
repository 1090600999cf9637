"""What is true in a ChroniclesRPG game."""

from typing import Annotated, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from events.chronicles_rpg.actions import Action, DiceHeld
from events.chronicles_rpg.calls import RollCalled
from events.chronicles_rpg.content import Lore, RpgContent, RpgSettings
from events.chronicles_rpg.lore import Belief
from events.chronicles_rpg.sheets import Sheet
from events.chronicles_rpg.spotlight import Purse, Seal
from events.messages import Record
from events.refusals import Moot
from projections.names import by_id, find
from projections.table import Table


class Legend(Record, frozen=True):
    """What a player has used. What they have follows from this and the Chapter."""

    chapters_spent: int = 0
    deeds_spent: int = 0
    familiarity_spent: int = 0
    extra_spotlight: int = 0
    purse: Purse = Purse()
    seals: dict[str, Seal] = {}


class Combat(Record, frozen=True):
    """The taking of turns. `acted` holds everyone whose turn has come this round, `turn` those whose turn it is."""

    id: int
    round: int
    order: tuple[str, ...]
    turn: tuple[str, ...] = ()
    acted: tuple[str, ...] = ()
    refreshed: Annotated[
        tuple[str | None, ...], Meta(description="The Legends (null for Surge) that have had this round's Refresh.")
    ] = ()
    early: Annotated[
        tuple[str, ...],
        Meta(description="Those whom a ruling left acting ahead of their turn, which brings no new Moment."),
    ] = ()


class Recall(Record, frozen=True):
    tried: bool
    belief: Belief | None


class Snapshot(Record, frozen=True):
    """All that a Glimpse can put back."""

    sheets: dict[str, Sheet]
    legends: dict[str, Legend]
    surge: Purse
    plot: dict[str, tuple[int, ...]]


class Foresight(Record, frozen=True):
    """How things stood before an Action of someone with a Glimpse, and whom that Action has concerned."""

    before: Snapshot
    concerned: tuple[str, ...]
    # Known once it has resolved.
    succeeded: bool = False


class Hindsight(Record, frozen=True):
    """The Action that a Glimpse could take back now."""

    roll: int
    character: str
    foresight: Foresight
    after: Snapshot


NEW_LEGEND = Legend()


class RpgTable(Table, frozen=True, kw_only=True):
    settings: RpgSettings = RpgSettings()
    content: RpgContent = RpgContent()
    chapters_passed: int = 0
    last_chapter: int | None = None
    ended: bool = False
    sheets: dict[str, Sheet] = {}
    # The latest characters to be removed.
    departed: tuple[str, ...] = ()
    legends: dict[str, Legend] = {}
    surge: Purse = Purse()
    extra_surge: int = 0
    twists_spent: int = 0
    combat: Combat | None = None
    actions: dict[int, Action] = {}
    calls: dict[str, RollCalled] = {}
    opportunities: dict[int, str] = {}
    foresight: dict[int, Foresight] = {}
    hindsight: Hindsight | None = None
    # The secrets stay off the sheets, so that every viewer can share those.
    plot: dict[str, tuple[int, ...]] = {}
    held: dict[int, DiceHeld] = {}
    lore: dict[str, Lore] = {}
    recalls: dict[str, dict[str, Recall]] = {}

    @property
    def chapter(self) -> int:
        return max(1, self.settings.starting_chapter + self.chapters_passed)

    def sheet(self, id_: str) -> Sheet:
        """For `decide`. Raises `Moot` for a character who has left, and `Broken` for one who never existed."""
        if id_ not in self.sheets and id_ in self.departed:
            raise Moot("out_of_play", f'"{id_}" has left the Chronicle.')
        return by_id(self.sheets, id_, "character")

    def named(self, asked: str) -> Sheet:
        return find(self.sheets, asked, "character")

    def legend(self, owner: str) -> Legend:
        return self.legends.get(owner, NEW_LEGEND)

    def purse(self, owner: str | None) -> Purse:
        return self.surge if owner is None else self.legend(owner).purse

    def interrupted(self, roll: int) -> bool:
        return any(action.interrupts == roll for action in self.actions.values())

    def squad_of(self, sheet: Sheet) -> list[Sheet]:
        """Its Squad's members who are up and about, itself among them."""
        if sheet.squad is None:
            return [sheet]
        return [one for one in self.sheets.values() if one.squad == sheet.squad and (one is sheet or active(one))]

    def snapshot(self) -> Snapshot:
        return Snapshot(self.sheets, self.legends, self.surge, self.plot)

    def with_sheet(self, id_: str, /, **values: object) -> "RpgTable":
        return replace(self, sheets=self.sheets | {id_: replace(self.sheets[id_], **values)})

    def with_legend(self, owner: str, /, **values: object) -> "RpgTable":
        return replace(self, legends=self.legends | {owner: replace(self.legend(owner), **values)})

    def with_purse(self, owner: str | None, purse: Purse) -> "RpgTable":
        return replace(self, surge=purse) if owner is None else self.with_legend(owner, purse=purse)

    def with_action(self, roll: int, /, **values: object) -> "RpgTable":
        """Change a pending Action. Who can react to it is then worked out again, unless `values` sets `waiting`."""
        changed = replace(self.actions[roll], **{"waiting": None, **values})
        return replace(self, actions=self.actions | {roll: changed})


def active(sheet: Sheet) -> bool:
    return not (sheet.away or sheet.defeated)


V = TypeVar("V")


def less_one(values: tuple[V, ...], value: V) -> tuple[V, ...]:
    """`values` without the first `value`, if it is there."""
    if value not in values:
        return values
    at = values.index(value)
    return values[:at] + values[at + 1 :]


def less_all(values: tuple[V, ...], *gone: V) -> tuple[V, ...]:
    return tuple([value for value in values if value not in gone])

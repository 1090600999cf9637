"""The state of a Chronicle game."""

from typing import Any

from msgspec.structs import replace

from events.chronicle.attacks import Threatened
from events.chronicle.calls import RollCalled
from events.chronicle.content import Beast, ChronicleContent, ChronicleSettings, Condition
from events.chronicle.costs import CostDue, CostsOffered
from events.chronicle.magic import DonationAsked, PriceOwed
from events.chronicle.rolls import Rolled
from events.chronicle.sheets import Hero
from events.chronicle.words import TurnPart
from events.messages import Record
from projections.table import Table


class Enemy(Record, frozen=True, kw_only=True):
    id: str
    profile: Beast
    hp: int
    revealed: bool
    weakness_revealed: bool = False
    friendly: bool = False
    fled: bool = False
    used_specials: tuple[str, ...] = ()
    conditions: dict[str, Condition] = {}

    @property
    def name(self) -> str:
        return self.profile.name

    @property
    def max_hp(self) -> int:
        return self.profile.hp

    @property
    def down(self) -> bool:
        return self.hp == 0

    @property
    def out(self) -> bool:
        return self.down or self.fled


class Debt(Record, frozen=True):
    """A deferred Price. `text` is the spell that it was owed for."""

    id: str
    character: str
    weight: int
    text: str | None


class Turn(Record, frozen=True):
    """What a hero has used of this round's turn."""

    used: tuple[TurnPart, ...] = ()
    done: bool = False


FRESH_TURN = Turn()


class Fight(Record, frozen=True, kw_only=True):
    id: int
    title: str | None
    heroes: tuple[str, ...]
    # Everyone whom the GM runs by moves, friends included.
    enemies: tuple[str, ...]
    round: int = 1
    turn: str | None = None
    turns: dict[str, Turn] = {}
    enemy_phase: bool = False
    moved: tuple[str, ...] = ()
    # Whoever has left at some point, and so does not start the fight afresh by coming back.
    departed: tuple[str, ...] = ()

    def turn_of(self, hero: str) -> Turn:
        return self.turns.get(hero, FRESH_TURN)

    def waiting(self, heroes: dict[str, Hero]) -> tuple[str, ...]:
        """The heroes whom the enemies wait for."""
        turns = [] if self.enemy_phase else [(heroes[id_], self.turn_of(id_)) for id_ in self.heroes]
        return tuple(
            [hero.id for hero, turn in turns if not (hero.down or hero.away or turn.done or TurnPart.ROLL in turn.used)]
        )


class TenseScene(Record, frozen=True):
    """A tense scene. `id` is the act that started it."""

    id: int
    title: str | None


class ChronicleTable(Table, frozen=True, kw_only=True):
    """What is waiting for an answer is kept as the event that opened it."""

    settings: ChronicleSettings
    content: ChronicleContent
    heroes: dict[str, Hero] = {}
    enemies: dict[str, Enemy] = {}
    debts: dict[str, Debt] = {}
    fight: Fight | None = None
    scene: TenseScene | None = None
    rolls: dict[int, Rolled] = {}
    calls: dict[str, RollCalled] = {}
    threats: dict[str, Threatened] = {}
    prices: dict[int, PriceOwed] = {}
    donations: dict[int, DonationAsked] = {}
    setbacks: tuple[CostDue, ...] = ()
    offers: dict[str, CostsOffered] = {}
    helping: dict[str, str] = {}
    # Bonds that have given their Luck, as (holder, bonded): in this fight or scene, and outside those.
    stirred_in_danger: tuple[tuple[str, str], ...] = ()
    stirred_in_calm: tuple[tuple[str, str], ...] = ()

    @property
    def characters(self) -> dict[str, Hero | Enemy]:
        return {**self.heroes, **self.enemies}

    @property
    def in_danger(self) -> bool:
        return self.fight is not None or self.scene is not None

    def character(self, id_: str) -> Hero | Enemy | None:
        return self.heroes.get(id_) or self.enemies.get(id_)

    def fight_of(self, hero: str) -> Fight | None:
        return self.fight if self.fight and hero in self.fight.heroes else None

    def threats_to(self, hero: str) -> list[Threatened]:
        return [threat for threat in self.threats.values() if threat.character == hero]

    def debts_of(self, hero: str) -> list[Debt]:
        return [debt for debt in self.debts.values() if debt.character == hero]

    def can_defer(self, hero: Hero) -> bool:
        return len(self.debts_of(hero.id)) < hero.standing


def with_hero(table: ChronicleTable, id_: str, **changes: Any) -> ChronicleTable:
    if "hp" in changes:
        changes["down"] = changes["hp"] == 0
    return replace(table, heroes=table.heroes | {id_: replace(table.heroes[id_], **changes)})


def with_enemy(table: ChronicleTable, id_: str, **changes: Any) -> ChronicleTable:
    return replace(table, enemies=table.enemies | {id_: replace(table.enemies[id_], **changes)})


def fight_in(table: ChronicleTable) -> Fight:
    if table.fight is None:
        raise LookupError("an event of a fight, with no fight")
    return table.fight


def with_fight(table: ChronicleTable, **changes: Any) -> ChronicleTable:
    return replace(table, fight=replace(table.fight, **changes)) if table.fight else table


def price_prompt(roll: int) -> str:
    return f"{roll}.price"


def donation_prompt(roll: int) -> str:
    return f"{roll}.donation"

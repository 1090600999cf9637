"""A Chronicle game as one member sees it. Only enemies have secrets."""

from typing import Annotated, Literal

from msgspec import Meta

from events.chronicle.content import ChronicleSettings, Condition, SpecialMove, Weakness
from events.chronicle.sheets import Hero
from events.messages import Record
from projections.chronicle.state import ChronicleTable, Debt, Enemy, Fight, TenseScene, Turn
from projections.views import View, Viewer, remembered


class EnemySheet(Record, frozen=True, kw_only=True, tag_field="kind", tag="enemy"):
    """An enemy. For players, its numbers and moves are null until `revealed`, and its weakness until that is."""

    id: str
    name: str
    owner: str | None = None
    down: bool
    fled: bool
    friendly: Annotated[bool, Meta(description="Whether it is on the heroes' side.")]
    conditions: dict[str, Condition]
    used_specials: tuple[str, ...]
    revealed: bool
    weakness_revealed: bool
    hp: int | None
    max_hp: int | None
    armour: int | None
    damage: int | None
    move: str | None
    condition: Annotated[str | None, Meta(description="What its ordinary move inflicts.")]
    specials: tuple[SpecialMove, ...] | None
    tier: str | None
    text: Annotated[str | None, Meta(description="The GM's notes, never shown to players.")]
    weakness: Weakness | None


class Combat(Record, frozen=True, kw_only=True):
    """The fight under way. `id` is the act that started it."""

    id: int
    title: str | None
    round: int
    phase: Literal["heroes", "enemies"]
    heroes: tuple[str, ...]
    enemies: tuple[str, ...]
    friends: Annotated[tuple[str, ...], Meta(description="Those whom the GM runs on the heroes' side.")]
    turn: Annotated[str | None, Meta(description="The hero whose turn is open.")]
    turns: dict[str, Turn]
    waiting: Annotated[tuple[str, ...], Meta(description="The heroes who have yet to roll or pass.")]
    moved: Annotated[tuple[str, ...], Meta(description="The enemies and friends who have made their move this round.")]


Sheet = Hero | EnemySheet


class ChronicleView(View, frozen=True, kw_only=True):
    """The state of a Chronicle game."""

    settings: ChronicleSettings = ChronicleSettings()
    sheets: dict[str, Sheet]
    debts: tuple[Debt, ...]
    combat: Combat | None
    scene: TenseScene | None
    helping: Annotated[dict[str, str], Meta(description="Who has offered to help with whose next roll.")]

    def name_of(self, id_: str | None) -> str:
        return self.sheets[id_].name if id_ in self.sheets else id_ or "Something"


def view(table: ChronicleTable, viewer: Viewer) -> ChronicleView:
    return ChronicleView(
        sheets=_sheets(table.heroes, table.enemies, viewer.is_gm),
        debts=_debts(table.debts),
        combat=_combat(table.fight, table.heroes, table.enemies) if table.fight else None,
        scene=table.scene,
        helping=table.helping,
    )


@remembered
def _sheets(heroes: dict[str, Hero], enemies: dict[str, Enemy], for_gm: bool) -> dict[str, Sheet]:
    return {**heroes, **{id_: _enemy(enemy, for_gm) for id_, enemy in enemies.items()}}


@remembered
def _enemy(enemy: Enemy, for_gm: bool) -> EnemySheet:
    known = enemy.profile if for_gm or enemy.revealed else None
    return EnemySheet(
        id=enemy.id,
        name=enemy.name,
        down=enemy.down,
        fled=enemy.fled,
        friendly=enemy.friendly,
        conditions=enemy.conditions,
        used_specials=enemy.used_specials,
        revealed=enemy.revealed,
        weakness_revealed=enemy.weakness_revealed,
        hp=enemy.hp if known else None,
        max_hp=known.hp if known else None,
        armour=known.armour if known else None,
        damage=known.damage if known else None,
        move=known.move if known else None,
        condition=known.condition if known else None,
        specials=known.specials if known else None,
        tier=known.tier if known else None,
        text=enemy.profile.text if for_gm else None,
        weakness=enemy.profile.weakness if for_gm or enemy.weakness_revealed else None,
    )


@remembered
def _debts(debts: dict[str, Debt]) -> tuple[Debt, ...]:
    return tuple(debts.values())


@remembered
def _combat(fight: Fight, heroes: dict[str, Hero], enemies: dict[str, Enemy]) -> Combat:
    waiting = fight.waiting(heroes)
    return Combat(
        id=fight.id,
        title=fight.title,
        round=fight.round,
        phase="heroes" if waiting else "enemies",
        heroes=fight.heroes,
        enemies=tuple([id_ for id_ in fight.enemies if not enemies[id_].friendly]),
        friends=tuple([id_ for id_ in fight.enemies if enemies[id_].friendly]),
        turn=fight.turn,
        turns=fight.turns,
        waiting=waiting,
        moved=fight.moved,
    )

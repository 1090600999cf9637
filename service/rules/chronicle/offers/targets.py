"""Whom an offer may aim at, and what its label calls them."""

from events.chronicle.sheets import Hero
from projections.chronicle.state import ChronicleTable, Enemy
from projections.chronicle.wording import clipped
from projections.labels import distinct
from projections.views import remembered

LONGEST_NAME = 28


def called(table: ChronicleTable) -> dict[str, str]:
    """A short name for each character, with the id where two would read the same."""
    return _called(table.heroes, table.enemies)


@remembered
def _called(heroes: dict[str, Hero], enemies: dict[str, Enemy]) -> dict[str, str]:
    sheets: dict[str, Hero | Enemy] = {**heroes, **enemies}
    return distinct({id_: clipped(sheet.name, LONGEST_NAME) for id_, sheet in sheets.items()})


def _run_by_gm(table: ChronicleTable, *, friendly: bool) -> list[Enemy]:
    """Those of one side who stand, and are in the fight if there is one."""
    present = (table.enemies[id_] for id_ in (table.fight.enemies if table.fight else table.enemies))
    return [enemy for enemy in present if enemy.friendly is friendly and not enemy.out]


def foes(table: ChronicleTable) -> list[Enemy]:
    return _run_by_gm(table, friendly=False)


def party(table: ChronicleTable) -> list[Hero]:
    """The heroes who stand, and are in the fight if there is one."""
    present = (table.heroes[id_] for id_ in (table.fight.heroes if table.fight else table.heroes))
    return [hero for hero in present if not hero.down]


def allies(table: ChronicleTable) -> list[Hero | Enemy]:
    return [*party(table), *_run_by_gm(table, friendly=True)]

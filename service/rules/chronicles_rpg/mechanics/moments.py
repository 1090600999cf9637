"""A new Moment: what ends as it starts, and what it brings."""

from collections.abc import Iterable, Iterator, Sequence

from events.chronicles_rpg.actions import SavedActionExpired
from events.chronicles_rpg.fights import TurnAnticipated
from events.chronicles_rpg.plot_dice import PlotDiceRolled
from events.chronicles_rpg.sheets import Sheet
from events.chronicles_rpg.squads import SquadLeft
from events.chronicles_rpg.stages import MomentStarted
from events.chronicles_rpg.words import Stage
from events.messages import Event
from projections.chronicles_rpg.state import RpgTable, active
from service.rules.chronicles_rpg.spotlight import refresh_pools
from service.rules.chronicles_rpg.tags import expire_tags
from service.rules.context import Context


def start_moments(
    context: Context[RpgTable], characters: Sequence[str], pools: Iterable[str | None], *, turn: bool = False
) -> Iterator[Event]:
    yield from expire_saved(context, characters)
    yield from expire_tags(context, characters, Stage.MOMENT)
    yield from leave_squads(context, characters)
    combat = context.now.combat
    pools = tuple(pool for pool in dict.fromkeys(pools) if combat is None or pool not in combat.refreshed)
    yield MomentStarted(tuple(characters), turn, pools)
    yield from refresh_pools(context, pools, Stage.MOMENT)
    for character in characters:
        yield from roll_plot_dice(context, context.now.sheets[character])


def every_pool(table: RpgTable) -> tuple[str | None, ...]:
    return (*table.legends, None)


def expire_saved(context: Context[RpgTable], characters: Iterable[str]) -> Iterator[Event]:
    for character in characters:
        if (saved := context.now.sheets[character].saved) and saved.due:
            yield SavedActionExpired(character)


def leave_squads(context: Context[RpgTable], characters: Iterable[str]) -> Iterator[Event]:
    for sheet in [context.now.sheets[character] for character in characters]:
        if sheet.squad and sheet.leaving_squad:
            yield SquadLeft(sheet.id, sheet.squad, pending=False)


def roll_plot_dice(context: Context[RpgTable], sheet: Sheet) -> Iterator[Event]:
    dice = sheet.plot_dice if active(sheet) and not sheet.is_pc else 0
    if dice or context.now.plot.get(sheet.id):
        yield PlotDiceRolled(sheet.id, tuple(sorted(context.dice.roll(f"plot.{sheet.id}", dice, secret=True))))


def out_of_turn(table: RpgTable, character: str) -> bool:
    return table.combat is not None and character in table.combat.order and character not in table.combat.turn


def moment_due(table: RpgTable, character: str) -> bool:
    """Whether an Action of theirs would belong to a turn whose Moment has yet to begin."""
    return table.combat is not None and out_of_turn(table, character) and character not in table.combat.early


def begin_early(context: Context[RpgTable], character: str) -> Iterator[Event]:
    """A ruling can leave an Action ahead of its turn. The Moment begins with it, so that the turn is taken once."""
    table = context.now
    if moment_due(table, character):
        squad = [one for one in table.squad_of(table.sheets[character]) if moment_due(table, one.id)]
        early = tuple([one.id for one in squad if one.id == character or not _leaving(table, one.id, character)])
        yield TurnAnticipated(early)
        yield from start_moments(context, early, [table.sheets[id_].owner for id_ in early])


def _leaving(table: RpgTable, *characters: str) -> bool:
    return any(table.sheets[id_].leaving_squad for id_ in characters)

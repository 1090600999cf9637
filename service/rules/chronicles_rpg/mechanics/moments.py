"""A new Moment: what ends as it starts, and what it brings."""

from collections.abc import Iterable, Iterator, Sequence

from events.chronicles_rpg.actions import SavedActionExpired
from events.chronicles_rpg.squads import SquadLeft
from events.chronicles_rpg.stages import MomentStarted
from events.chronicles_rpg.words import Stage
from events.messages import Event
from projections.chronicles_rpg.state import RpgTable
from service.rules.chronicles_rpg.plot_dice import roll_plot_dice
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

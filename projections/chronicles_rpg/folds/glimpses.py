"""Folds for Glimpses."""

from typing import assert_never

from msgspec.structs import replace

from events.chronicles_rpg.actions import ActionDeclared
from events.chronicles_rpg.glimpses import Glimpsed, GlimpseEvent, GlimpseOpened
from events.messages import Event
from projections.chronicles_rpg.state import Hindsight, RpgTable
from projections.table import without


def evolve(table: RpgTable, event: GlimpseEvent) -> RpgTable:
    match event:
        case GlimpseOpened():
            hindsight = Hindsight(event.roll, event.character, table.foresight[event.roll], table.snapshot())
            return replace(table, foresight=without(table.foresight, event.roll), hindsight=hindsight)
        case Glimpsed():
            for owner, purse in event.purses.items():
                table = table.with_purse(owner, purse)
            for action in table.actions.values():
                table = table.with_action(action.roll)
            return replace(
                table,
                sheets=table.sheets | event.sheets,
                surge=event.surge,
                plot=table.plot | {id_: tuple(filter(None, numbers)) for id_, numbers in event.plot.items()},
                opportunities=without(table.opportunities, event.roll),
                hindsight=None,
            )
        case _:
            assert_never(event)


def note_concerned(table: RpgTable, event: Event) -> RpgTable:
    """Record who takes part in an Action, or in one that interrupts it. A Glimpse puts back only their sheets."""
    roll: int | None
    if isinstance(event, ActionDeclared):
        roll, characters = event.action.roll, [side.character for side in event.action.sides]
    else:
        roll, characters = getattr(event, "roll", None), [getattr(event, "character", "")]
    while roll is not None and roll in table.actions:
        if known := table.foresight.get(roll):
            concerned = tuple(dict.fromkeys([*known.concerned, *filter(None, characters)]))
            table = replace(table, foresight=table.foresight | {roll: replace(known, concerned=concerned)})
        roll = table.actions[roll].interrupts
    return table

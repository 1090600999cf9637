"""Folds for an Action on its way to its Resolution."""

from typing import assert_never

from msgspec.structs import replace

from events.chronicles_rpg.actions import (
    ActionDeclared,
    ActionEvent,
    ActionLapsed,
    ActionSaved,
    ActionTaken,
    DiceChanged,
    DiceHeld,
    HeldDiceShown,
    Locked,
    Passed,
    Rolled,
    RollSettled,
    SavedActionExpired,
    WindowOpened,
)
from events.chronicles_rpg.words import Result, Timing
from projections.chronicles_rpg.mechanics.verdicts import with_side
from projections.chronicles_rpg.state import Foresight, RpgTable, less_all, less_one
from projections.table import without


def evolve(table: RpgTable, event: ActionEvent) -> RpgTable:
    match event:
        case ActionTaken():
            return _action_taken(table, event)
        case ActionDeclared(action=action):
            if action.interrupts in table.actions:
                table = table.with_action(action.interrupts)
            table = replace(table, actions=table.actions | {action.roll: action})
            return replace(table, foresight={}, hindsight=None) if action.kind == "twist" else table
        case Rolled():
            if event.criticals:
                criticals = table.sheets[event.character].criticals + event.criticals
                table = table.with_sheet(event.character, criticals=criticals)
            values = {
                field: getattr(event, field) for field in ("group", "tier", "faces", "potency", "superior", "criticals")
            }
            return with_side_of(table, event.roll, event.character, **values)
        case DiceChanged():
            table = with_side_of(table, event.roll, event.character, faces=event.faces)
            return table.with_action(event.roll, offer=None) if event.cause == "leverage" else table
        case WindowOpened():
            action = table.actions[event.roll]
            return table.with_action(event.roll, waiting=event.waiting, fell=action.fell or action.sides)
        case Passed():
            action = table.actions[event.roll]
            offer = None if action.offer and action.offer.character == event.character else action.offer
            return table.with_action(
                event.roll, waiting=action.waiting and less_all(action.waiting, event.character), offer=offer
            )
        case RollSettled():
            if known := table.foresight.get(event.roll):
                known = replace(known, succeeded=event.outcome is Result.SUCCESS)
                table = replace(table, foresight=table.foresight | {event.roll: known})
            return resolved(table, event.roll)
        case ActionLapsed():
            return replace(resolved(table, event.roll), foresight=without(table.foresight, event.roll))
        case DiceHeld():
            return replace(table, held=table.held | {event.roll: event})
        case HeldDiceShown():
            return table
        case Locked():
            return table.with_sheet(event.character, locked=True)
        case ActionSaved():
            return table.with_sheet(event.character, saved=event.saved)
        case SavedActionExpired():
            return table.with_sheet(event.character, saved=None)
        case _:
            assert_never(event)


def resolved(table: RpgTable, roll: int) -> RpgTable:
    return replace(table, actions=without(table.actions, roll), held=without(table.held, roll), hindsight=None)


def with_side_of(table: RpgTable, roll: int, character: str, **values: object) -> RpgTable:
    return table.with_action(roll, sides=with_side(table.actions[roll], character, **values))


def added_to_blow(table: RpgTable, roll: int, field: str, amount: int) -> RpgTable:
    return with_blow(table, roll, **{field: getattr(table.actions[roll].blow, field) + amount})


def with_blow(table: RpgTable, roll: int, **values: object) -> RpgTable:
    blow = table.actions[roll].blow
    assert blow is not None
    return table.with_action(roll, blow=replace(blow, **values))


def _action_taken(table: RpgTable, event: ActionTaken) -> RpgTable:
    sheet = table.sheets[event.character]
    foresight = {} if event.timing in (Timing.ORDINARY, Timing.QUICK) else table.foresight
    if event.roll is not None and sheet.glimpses:
        foresight = foresight | {event.roll: Foresight(table.snapshot(), (sheet.id,))}
    boons = sheet.boons
    for boon in event.boons:
        boons = less_one(boons, boon)
    sheet = replace(
        sheet,
        lag=event.lag,
        friction=event.friction,
        criticals=0,
        last_item=event.item,
        boons=boons,
        saved=None if event.timing is Timing.SAVED else sheet.saved,
        concealed=sheet.concealed and not event.attack,
    )
    return replace(table, sheets=table.sheets | {sheet.id: sheet}, foresight=foresight, hindsight=None)

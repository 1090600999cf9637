"""One event, folded into the state."""

from typing import assert_never

from msgspec.structs import replace

from events.valoria.every import SheetEvent, ValoriaEvent
from events.valoria.fights import FightEvent
from events.valoria.hands import HandEvent
from events.valoria.rolls import CallClosed, RollCalled, Rolled, RollSettled
from events.valoria.social import Approached, NegotiationChanged, NegotiationEnded, NegotiationStarted
from events.valoria.spells import SpellEvent
from projections.table import without
from projections.valoria.folds import characters, fights, hands
from projections.valoria.state import ValoriaTable


def evolve(table: ValoriaTable, event: ValoriaEvent) -> ValoriaTable:
    if isinstance(event, (Rolled, RollSettled, Approached)):
        return table
    if isinstance(event, FightEvent):
        return fights.evolve(table, event)
    if isinstance(event, SheetEvent):
        return characters.evolve(table, event)
    if isinstance(event, HandEvent):
        return hands.evolve_cards(table, event)
    if isinstance(event, SpellEvent):
        return hands.evolve_windows(table, event)
    match event:
        case RollCalled():
            return replace(table, calls=table.calls | {event.prompt: event})
        case CallClosed():
            return replace(table, calls=without(table.calls, event.prompt))
        case NegotiationStarted(negotiation=talks) | NegotiationChanged(negotiation=talks):
            return replace(table, negotiations=table.negotiations | {talks.id: talks})
        case NegotiationEnded():
            return replace(table, negotiations=without(table.negotiations, event.negotiation))
        case _:
            assert_never(event)

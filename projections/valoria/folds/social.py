"""The negotiations under way."""

from typing import assert_never

from msgspec.structs import replace

from events.valoria.social import Approached, NegotiationChanged, NegotiationEnded, NegotiationStarted, SocialEvent
from projections.table import without
from projections.valoria.state import ValoriaTable


def evolve(table: ValoriaTable, event: SocialEvent) -> ValoriaTable:
    match event:
        case Approached():
            return table
        case NegotiationStarted(negotiation=talks) | NegotiationChanged(negotiation=talks):
            return replace(table, negotiations=table.negotiations | {talks.id: talks})
        case NegotiationEnded():
            return replace(table, negotiations=without(table.negotiations, event.negotiation))
        case _:
            assert_never(event)

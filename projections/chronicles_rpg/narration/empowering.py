"""Sentences for Empowering and Golden Opportunities."""

from collections.abc import Iterator
from typing import assert_never

from events.chronicles_rpg.empowering import Empowered, EmpoweringEvent, OpportunityDefined, OpportunityEarned
from projections.chronicles_rpg.views import RpgView
from projections.chronicles_rpg.wording import name_in
from projections.prose import because


def narrate(view: RpgView, event: EmpoweringEvent) -> Iterator[str]:
    who = name_in(view, event.character)
    match event:
        case Empowered():
            yield f"{who} Empowers the Roll with {event.tag}."
        case OpportunityEarned():
            yield f"{who} has a Golden Opportunity."
        case OpportunityDefined():
            yield because(f"{who}'s Golden Opportunity{'' if event.text else ' is settled at the table'}", event.text)
        case _:
            assert_never(event)

"""Sentences for Fates and Criticals."""

from collections.abc import Iterator
from typing import assert_never

from events.chronicles_rpg.fates import CriticalSpent, FateEvent, FateSpent, FatesRolled, FrictionAdded
from projections.chronicles_rpg.views import RpgView
from projections.chronicles_rpg.wording import name_in, showing
from projections.lines import Sentence
from projections.prose import counted, listed


def narrate(view: RpgView, event: FateEvent) -> Iterator[Sentence]:
    who = name_in(view, event.character)
    match event:
        case FateSpent():
            yield f"{who} spends the Fate {event.fate}{'' if event.roll else ', which is now Critical'}."
        case CriticalSpent():
            yield f"{who} spends a Critical{' for 1 more Harm' if event.roll else ''}."
        case FrictionAdded():
            yield f"{who}'s next Action has {event.amount} more Friction."
        case FatesRolled():
            has = f"{who} has {counted(len(event.fates), 'Fate')}"
            text = f"{has}, showing {listed(map(str, event.fates))}." if event.fates else f"{who} has no Fates."
            yield showing(has, event.fates, text=text)
            if event.glimpses:
                yield f"{who} has {counted(event.glimpses, 'Glimpse')}."
        case _:
            assert_never(event)

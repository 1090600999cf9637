"""Sentences for Harm."""

from collections.abc import Iterator
from typing import assert_never

from events.chronicles_rpg.harm import (
    CrisisEnded,
    Defeated,
    Harmed,
    HarmEvent,
    HarmRedirected,
    HarmResolved,
    Healed,
    Shattered,
)
from projections.chronicles_rpg.views import RpgView
from projections.chronicles_rpg.wording import fallen, group_name, name_in
from projections.prose import because, listed


def narrate(view: RpgView, event: HarmEvent) -> Iterator[str]:
    who = name_in(view, event.character)
    match event:
        case HarmRedirected():
            yield f"{who} sends {event.points} Harm to Fortune."
        case HarmResolved():
            if not event.amount:
                yield f"{who} takes no Harm."
        case Harmed():
            group = group_name(view, event.character, event.group)
            yield f"{who}'s {group} {'takes 1 Harm' if event.amount else 'is hit, but has no die to lose'}."
        case Healed():
            groups = (f"{amount} from {group_name(view, event.character, id_)}" for id_, amount in event.groups.items())
            yield f"{who} recovers Harm: {listed(groups)}."
        case Shattered():
            yield because(f"{who} is Shattered, and {'is Lost' if event.lost else 'enters Crisis'}", event.reason)
        case CrisisEnded():
            yield f"{who} is out of Crisis."
        case Defeated():
            kind = view.sheets[event.character].kind if event.character in view.sheets else None
            yield f"{who} is {fallen(kind)}."
        case _:
            assert_never(event)

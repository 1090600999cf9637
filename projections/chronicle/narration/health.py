"""A hero's health, in words."""

from collections.abc import Iterator
from typing import assert_never

from events.chronicle.health import (
    HealthEvent,
    HeroDied,
    HeroFell,
    HeroRose,
    HpLost,
    HpRegained,
    MaxHpChanged,
    Recovered,
    ScarNamed,
)
from projections.chronicle.views import ChronicleView
from projections.prose import because

RECOVERIES = {"breather": "takes a Breather", "rest": "takes a Rest", "hungry_rest": "takes a Rest, with no Rations"}


def narrate(view: ChronicleView, event: HealthEvent) -> Iterator[str]:
    name = view.name_of(event.character)
    match event:
        case HpLost():
            yield because(f"{name} loses {event.amount} HP", event.reason)
        case HpRegained():
            yield because(f"{name} regains {event.amount} HP" if event.amount else f"{name} is unhurt", event.reason)
        case MaxHpChanged():
            yield f"{name}'s max HP is now {event.max_hp}."
        case HeroFell():
            yield f"{name} is down!"
        case HeroRose():
            yield f"{name} gets up, with {event.hp} HP and a Scar."
        case ScarNamed():
            yield f'{name} bears a Scar: "{event.text}".'
        case HeroDied():
            yield because(f"{name} dies", event.text)
        case Recovered():
            yield f"{name} {RECOVERIES[event.kind]}."
        case _:
            assert_never(event)

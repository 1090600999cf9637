"""Goals and upgrades, in words."""

from collections.abc import Iterator
from typing import assert_never

from events.chronicle.growth import GoalSet, GoalStepReached, GrowthEvent, UpgradeSpent
from projections.chronicle.views import ChronicleView
from projections.prose import because, counted, sentence


def narrate(view: ChronicleView, event: GrowthEvent) -> Iterator[str]:
    name = view.name_of(event.character)
    match event:
        case GoalStepReached():
            deed = "completes the Goal" if event.completed else f"reaches step {event.step} of"
            yield f'{name} {deed} "{event.goal}", and earns {counted(event.upgrades + event.repaid, "upgrade")}.'
            if event.repaid:
                yield f"That pays for {counted(event.repaid, 'upgrade')} already spent."
            if event.text:
                yield sentence(event.text)
        case GoalSet():
            left = f'gives up "{event.abandoned}" and ' if event.abandoned else ""
            yield because(f"{name} {left}has a new Goal", event.goal.text)
        case UpgradeSpent():
            bought = f"{event.extra_hp} more HP" if event.extra_hp else "a talent"
            bought = f'the Trait "{event.trait}"' if event.trait else bought
            bought = f"{event.stat.title()} {event.rank}" if event.stat else bought
            unpaid = f"{name} has no upgrade to spend, but still gets {bought} and owes 1 upgrade."
            yield unpaid if event.owed else f"{name} spends an upgrade on {bought}."
        case _:
            assert_never(event)

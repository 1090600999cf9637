"""Rolls in words."""

from collections.abc import Iterator
from typing import assert_never

from events.valoria.rolls import Rolled, RollEvent, RollKind, RollOutcome, RollSettled
from projections.prose import spaced
from projections.valoria.wording import ActView, difficulty_name, ratings, successes

ROLLING = {
    RollKind.DEFEND: "defends",
    RollKind.HOLDING: "holds the spell",
    RollKind.INITIATIVE: "rolls initiative",
}
ATTACKS = {
    RollOutcome.CRITICAL_SUCCESS: "A critical hit!",
    RollOutcome.SUCCESS: "A hit.",
    RollOutcome.FAILURE: "A miss.",
    RollOutcome.CRITICAL_FAILURE: "A miss, and a critical failure!",
}
OUTCOMES = {
    RollOutcome.CRITICAL_SUCCESS: "a critical success!",
    RollOutcome.SUCCESS: "a success.",
    RollOutcome.FAILURE: "a failure.",
    RollOutcome.CRITICAL_FAILURE: "a critical failure!",
}


def narrate(view: ActView, event: RollEvent) -> Iterator[str]:
    match event:
        case Rolled():
            deed = f"{view.name(event.character)} {ROLLING.get(event.kind, 'rolls')}"
            pool = ", ".join(ratings({part.name: part.dice}) for part in event.parts)
            yield f"{deed} ({pool}): {spaced(event.faces)}, {successes(event.successes)}."
        case RollSettled(kind=RollKind.ATTACK):
            yield ATTACKS[event.outcome]
        case RollSettled(difficulty=int(needed)):
            yield f"Against {difficulty_name(needed)} ({needed}), {OUTCOMES[event.outcome]}"
        case RollSettled():
            yield f"The counterspell is {OUTCOMES[event.outcome]}"
        case _:
            assert_never(event)

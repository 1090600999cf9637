"""Rolls in words."""

from collections.abc import Iterator
from typing import assert_never

from events.pools import successes_in
from events.valoria.rolls import Rolled, RollEvent, RollKind, RollOutcome, RollSettled
from projections.lines import Die, Line, Tone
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
HITS = {RollOutcome.CRITICAL_SUCCESS: "Critical hit", RollOutcome.SUCCESS: "Hit", RollOutcome.FAILURE: "Miss"}
OUTCOMES = {
    RollOutcome.CRITICAL_SUCCESS: "a critical success!",
    RollOutcome.SUCCESS: "a success.",
    RollOutcome.FAILURE: "a failure.",
    RollOutcome.CRITICAL_FAILURE: "a critical failure!",
}


def narrate(view: ActView, event: RollEvent) -> Iterator[Line]:
    match event:
        case Rolled():
            deed = f"{view.name(event.character)} {ROLLING.get(event.kind, 'rolls')}"
            pool = ", ".join(ratings({part.name: part.dice}) for part in event.parts)
            yield Line(
                f"{deed} ({pool}): {spaced(event.faces)}, {successes(event.successes)}.",
                dice=tuple([Die(face, success=bool(successes_in([face]))) for face in event.faces]),
                label=f"{deed} ({pool}): {successes(event.successes)}",
            )
        case RollSettled(kind=RollKind.ATTACK):
            yield _verdict(ATTACKS[event.outcome], event, HITS.get(event.outcome))
        case RollSettled(difficulty=int(needed)):
            yield _verdict(f"Against {difficulty_name(needed)} ({needed}), {OUTCOMES[event.outcome]}", event)
        case RollSettled():
            yield _verdict(f"The counterspell is {OUTCOMES[event.outcome]}", event)
        case _:
            assert_never(event)


def _verdict(text: str, roll: RollSettled, word: str | None = None) -> Line:
    tone: Tone = "good" if roll.outcome.passed else "bad"
    return Line(text, outcome=word or roll.outcome.replace("_", " ").capitalize(), tone=tone)

"""Rolls, in words."""

from collections.abc import Iterator
from typing import assert_never

from events.chronicle.rolls import Casting, Guard, HelpGiven, HelpOffered, Rolled, RollEvent, RollSettled, Strike
from events.chronicle.words import Difficulty, RollKind, RollOutcome
from projections.chronicle.views import ChronicleView
from projections.chronicle.wording import DEEDS
from projections.lines import Die, Line, Sentence, Tone
from projections.prose import because, counted, listed, signed_dice, spaced

NUMBERS = ("No", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine")
OUTCOMES = {RollOutcome.SUCCESS: "a Success", RollOutcome.PARTIAL: "a Partial success", RollOutcome.MISS: "a Miss"}
TONES: dict[RollOutcome, Tone] = {RollOutcome.SUCCESS: "good", RollOutcome.PARTIAL: "mixed", RollOutcome.MISS: "bad"}


def narrate(view: ChronicleView, event: RollEvent) -> Iterator[Sentence]:
    name = view.name_of(event.character)
    match event:
        case Rolled():
            label = f"{name} {_attempt(view, event)}"
            dice = tuple([Die(face, success=face >= event.success_on) for face in event.faces])
            yield Line(f"{label}: {spaced(event.faces)}.", dice=dice, label=label)
            yield _count(event)
            if event.stakes:
                yield because("At stake", event.stakes)
        case RollSettled(outcome=outcome):
            if outcome is RollOutcome.MISS and event.kind is RollKind.CAST:
                yield Line(f"{name}'s spell meets only Silence.", outcome="Silence", tone="bad")
            elif outcome:
                text = f"{name}'s {DEEDS[event.kind]} is {OUTCOMES[outcome]}."
                yield Line(text, outcome=outcome.title(), tone=TONES[outcome])
        case HelpOffered():
            yield f"{name} offers to help {view.name_of(event.to)}." if event.to else f"{name} is no longer helping."
        case HelpGiven():
            pass
        case _:
            assert_never(event)


def left_standing(view: ChronicleView, roll: RollSettled) -> str:
    """Another deed can settle an earlier roll in passing, and what follows must not be taken for that deed's."""
    return f"{view.name_of(roll.character)}'s {DEEDS[roll.kind]} from act {roll.roll} stands as it fell."


def _attempt(view: ChronicleView, roll: Rolled) -> str:
    drawn_on = [f'"{part.name}"' for part in roll.parts if part.source in ("trait", "bond")]
    claims = [part for part in roll.parts if part.source in ("link", "modifier") and part.dice]
    for part in claims:
        reason = f'the link "{part.name}"' if part.source == "link" else part.name
        drawn_on.append(f"{signed_dice(part.dice)} for {reason}")
    if roll.helpers:
        drawn_on.append(f"help from {listed(map(view.name_of, roll.helpers))}")
    dice = counted(len(roll.faces), "die", "dice") + (f", with {listed(drawn_on)}" if drawn_on else "")
    match roll.purpose:
        case Strike() as strike:
            aim = ", going for its weakness" if strike.weakness else ""
            return f"attacks {view.name_of(strike.enemy)} with {strike.weapon}{aim} ({dice})"
        case Guard() as guard:
            return f"Defends against {guard.incoming} with {roll.stat.title()} ({dice})"
        case Casting() as spell:
            effect = f'"{spell.effect}"' if spell.effect else "a spell"
            target = f" on {view.name_of(spell.target)}" if spell.target else ""
            return f"casts {effect}{target} through {spell.school} ({dice})"
        case None:
            return f"rolls {roll.stat.title()} ({dice})"


def _count(roll: Rolled) -> str:
    number = NUMBERS[roll.successes] if roll.successes < len(NUMBERS) else roll.successes
    successes = f"{number} {'success' if roll.successes == 1 else 'successes'}"
    if roll.target is None:
        return f"{successes}."
    if isinstance(spell := roll.purpose, Casting) and spell.needs > 1:
        if roll.successes < spell.needs:
            return f"{successes} of the {spell.needs} that {spell.school} needs."
        return f"{successes}, as {spell.school} counts them."
    if roll.successes >= roll.target:
        return f"{successes}, with {roll.target} needed."
    strict = ", with no Partial" if roll.difficulty is Difficulty.VERY_HARD else ""
    return f"{successes} of the {roll.target} needed{strict}."

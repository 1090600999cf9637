"""Rolls, Luck, costs and magic, in words."""

from collections.abc import Iterator
from typing import assert_never

from events.chronicle.costs import CostChosen, CostDue, CostEvent, CostsOffered, PromptClosed
from events.chronicle.luck import LuckEvent, LuckGained, LuckSpent
from events.chronicle.magic import (
    DebtCalled,
    DebtEdited,
    DebtGrew,
    DonationAnswered,
    DonationAsked,
    MagicEvent,
    PriceDeferred,
    PriceOwed,
    PricePaid,
)
from events.chronicle.rolls import (
    CallAnswered,
    Casting,
    Guard,
    HelpGiven,
    HelpOffered,
    RollCalled,
    Rolled,
    RollEvent,
    RollSettled,
    Strike,
)
from events.chronicle.words import Difficulty, RollKind, RollOutcome
from projections.chronicle.phrases import cost_words, task_words
from projections.chronicle.views import ChronicleView
from projections.prose import because, listed, sentence, signed_dice, spaced

NUMBERS = ("No", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine")
OUTCOMES = {RollOutcome.SUCCESS: "a Success", RollOutcome.PARTIAL: "a Partial success", RollOutcome.MISS: "a Miss"}
DEEDS = {RollKind.CHECK: "roll", RollKind.ATTACK: "attack", RollKind.DEFEND: "Defend", RollKind.CAST: "spell"}
CLOSED = {"defend": "Defend", "roll": "roll", "cost": "bear the cost", "price": "pay the Price", "donation": "give HP"}


def tell_roll(view: ChronicleView, event: RollEvent) -> Iterator[str]:
    name = view.name_of(event.character)
    match event:
        case Rolled():
            yield f"{name} {_attempt(view, event)}: {spaced(event.faces)}."
            yield _count(event)
            if event.stakes:
                yield because("At stake", event.stakes)
        case RollSettled(outcome=outcome):
            if outcome is RollOutcome.MISS and event.kind is RollKind.CAST:
                yield f"{name}'s spell meets only Silence."
            elif outcome:
                yield f"{name}'s {DEEDS[event.kind]} is {OUTCOMES[outcome]}."
        case RollCalled():
            yield f"The GM asks {name} to roll {task_words(event)}."
            if event.stakes:
                yield because("At stake", event.stakes)
        case HelpOffered():
            yield f"{name} offers to help {view.name_of(event.to)}." if event.to else f"{name} is no longer helping."
        case HelpGiven() | CallAnswered():
            pass
        case _:
            assert_never(event)


def _attempt(view: ChronicleView, roll: Rolled) -> str:
    drawn_on = [f'"{part.name}"' for part in roll.parts if part.source in ("trait", "bond")]
    claims = [part for part in roll.parts if part.source in ("link", "modifier") and part.dice]
    drawn_on += [f"{signed_dice(part.dice)} for {part.name}" for part in claims]
    if roll.helpers:
        drawn_on.append(f"help from {listed(map(view.name_of, roll.helpers))}")
    dice = f"{len(roll.faces)} dice" + (f", with {listed(drawn_on)}" if drawn_on else "")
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


def tell_luck(view: ChronicleView, event: LuckEvent) -> Iterator[str]:
    name = view.name_of(event.character)
    match event:
        case LuckGained():
            why = {
                "trait": f' for the trouble caused by "{event.about}"',
                "goal": " for a sacrifice to the Goal",
                "bond": f" for the Bond with {view.name_of(event.hurt)}" if event.hurt else f' for "{event.about}"',
            }.get(event.cause, "")
            deed = f"{name} gains 1 Luck{why}" if event.amount else f"{name} would gain Luck{why}, but is at the limit"
            yield because(deed, event.reason)
        case LuckSpent():
            bought = "another success" if event.cause == "extra_success" else "a second Trait or Bond"
            yield f"{name} spends 1 Luck for {bought}." if event.amount else f"{name} keeps {bought}, with no Luck."
        case _:
            assert_never(event)


def tell_cost(view: ChronicleView, event: CostEvent) -> Iterator[str]:
    name = view.name_of(event.character)
    match event:
        case CostDue():
            if event.outcome is RollOutcome.PARTIAL:
                yield "It comes at a cost."
        case CostsOffered():
            names = {id_: sheet.name for id_, sheet in view.sheets.items()}
            costs = listed((f'"{cost_words(cost, names)}"' for cost in event.costs), "or")
            yield f"{name} must choose: {costs}." if len(event.costs) > 1 else f"The cost to {name} is {costs}."
        case CostChosen():
            yield because(f"{name} takes the cost", event.cost.text)
        case PromptClosed():
            yield because(f"{name} no longer has to {CLOSED[event.kind]}", event.reason)
        case _:
            assert_never(event)


def tell_magic(view: ChronicleView, event: MagicEvent) -> Iterator[str]:
    name = view.name_of(event.character)
    match event:
        case PriceOwed():
            yield f"Its Price is {event.amount} HP, now or as a Debt."
        case PricePaid():
            yield f"{name} can defer no more, and pays the Price." if event.forced else f"{name} pays the Price."
        case PriceDeferred(roll=None):
            yield because(f"{name} owes a Debt of weight {event.weight}", event.text)
        case PriceDeferred():
            yield f"{name} defers the Price, and owes a Debt."
        case DebtGrew():
            yield f"A Debt of {name}'s grows to weight {event.weight}."
        case DebtEdited():
            change = f"now has weight {event.weight}" if event.weight else "is forgiven"
            yield because(f"A Debt of {name}'s {change}", event.reason)
        case DebtCalled():
            payer = "" if event.payer == event.character else f", and it falls on {view.name_of(event.payer)}"
            yield f"{name}'s Debt of weight {event.weight} is called in{payer}."
            if event.consequence:
                yield sentence(event.consequence)
        case DonationAsked():
            yield f"It asks {name} for up to {event.amount} HP for {view.name_of(event.target)}."
        case DonationAnswered():
            yield f"{name} {'agrees' if event.agreed else 'refuses'} to give HP."
        case _:
            assert_never(event)

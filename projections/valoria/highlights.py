"""What a GM would want to hear had changed about an act: outcomes, whatever was used up, Wounds and falls."""

from collections.abc import Iterator, Sequence

from events.messages import Event
from events.valoria.effects import EffectEnded
from events.valoria.fights import FightEnded
from events.valoria.hands import CardsDiscarded
from events.valoria.items import ItemUsed
from events.valoria.rolls import Rolled, RollKind, RollOutcome, RollSettled
from events.valoria.social import NegotiationEnded
from events.valoria.spells import SpellSettled, WildMagicRolled, WindowOpened
from events.valoria.words import card_name
from events.valoria.wounds import Healed, Wounded
from projections.highlights import Highlight, Hit, Milestone, Remark, Spent, Verdict
from projections.prose import counted
from projections.valoria.views import ValoriaView
from projections.valoria.wording import ActView, successes

ROLLS = {RollKind.ATTACK: "attack", RollKind.CAST: "casting roll", RollKind.COUNTERSPELL: "counterspell"}
ATTACKS = {
    RollOutcome.CRITICAL_SUCCESS: "a critical hit",
    RollOutcome.SUCCESS: "a hit",
    RollOutcome.FAILURE: "a miss",
    RollOutcome.CRITICAL_FAILURE: "a miss, with a critical failure",
}
RESULTS = {"worked": "in effect", "failed": "miscast", "countered": "countered"}


def highlights(after: ValoriaView, events: Sequence[Event]) -> Iterator[Highlight]:
    view = ActView(after, events)
    # Wild Magic follows the settling of its spell, and belongs to the act that cast it.
    settled = None
    for event in events:
        match event:
            case RollSettled():
                outcome = ATTACKS[event.outcome] if event.kind is RollKind.ATTACK else f"a {event.outcome}"
                subject = f"{view.name(event.character)}'s {ROLLS.get(event.kind, 'roll')}"
                yield Verdict(subject, outcome.replace("_", " "))
            case Rolled(kind=RollKind.INITIATIVE):
                yield Verdict(f"{view.name(event.character)}'s initiative", successes(event.successes))
            case WindowOpened(spell=spell):
                yield Verdict(f"{view.name(spell.character)}'s spell", "open to a counterspell", spell.roll)
            case SpellSettled():
                settled = event.roll
                yield Verdict(f"{view.name(event.character)}'s spell", RESULTS[event.result], event.roll)
            case WildMagicRolled():
                yield Verdict(f"{view.name(event.character)}'s Wild Magic", event.surge.name, settled, here=True)
            case NegotiationEnded():
                yield Verdict(f'The negotiation "{event.name}"', event.verdict)
            case FightEnded():
                yield Milestone("The fight", "ends")
            case _:
                yield from _health(view, event)
                yield from _spending(view, event)


def _health(view: ActView, event: Event) -> Iterator[Highlight]:
    match event:
        case Wounded() if event.amount:
            yield Hit(view.name(event.character), counted(event.amount, "Wound"))
            if event.wounds == event.max_wounds:
                yield Milestone(view.name(event.character), "goes down")
        case Healed() if event.amount:
            yield Milestone(view.name(event.character), f"heals {counted(event.amount, 'Wound')}")
            if event.wounds + event.amount == event.max_wounds:
                yield Milestone(view.name(event.character), "gets back up")


def _spending(view: ActView, event: Event) -> Iterator[Highlight]:
    match event:
        case CardsDiscarded():
            for card in map(card_name, event.cards):
                yield Spent(view.name(event.character), 1, f"card (the {card})", f"cards (the {card})")
        case ItemUsed(charges=int()):
            name = view.name(event.character)
            yield Spent(name, 1, f"use of {event.name}", f"uses of {event.name}")
            if event.owed:
                yield Remark(f"{name}'s {event.name} had no use left. That use stands, and is owed.")
        case EffectEnded(cause="used"):
            yield Milestone(view.name(event.character), f'uses up "{event.name}"')

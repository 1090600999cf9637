"""What a GM would want to hear had changed about an act: how rolls went, what was spent, and who was hurt."""

from collections.abc import Iterator, Sequence

from events.chronicle.attacks import EnemyMoved, Threatened
from events.chronicle.costs import CostDue, PromptClosed
from events.chronicle.enemies import EnemyHealed, EnemyHurt
from events.chronicle.growth import UpgradeSpent
from events.chronicle.health import HeroFell, HpLost, Recovered
from events.chronicle.items import ItemUsed
from events.chronicle.luck import LuckSpent
from events.chronicle.rolls import Rolled, RollSettled
from events.chronicle.sheets import Hero
from events.chronicle.talents import TalentUsed
from events.messages import Event
from projections.chronicle.views import ChronicleView
from projections.chronicle.wording import DEEDS
from projections.highlights import Highlight, Hit, Remark, Spent, Verdict
from projections.prose import counted


def highlights(view: ChronicleView, events: Sequence[Event]) -> Iterator[Highlight]:
    costly = {event.roll for event in events if isinstance(event, CostDue)}
    fallen = {event.character for event in events if isinstance(event, HeroFell)}
    for event in events:
        match event:
            case Rolled() | RollSettled():
                yield _verdict(view, event, costly=event.roll in costly)
            case HpLost() | EnemyHurt() if event.amount != 0:
                harm = f"{event.dealt} damage" if isinstance(event, EnemyHurt) and event.amount is None else None
                yield Hit(view.name_of(event.character), harm or f"{event.amount} HP")
            case EnemyHealed() if event.amount != 0:
                amount = f"up to {event.given}" if event.amount is None else event.amount
                yield Remark(f"{view.name_of(event.character)} regains {amount} HP.")
            case Threatened(enemy=str(attacker)) if isinstance(view.sheets.get(attacker), Hero):
                blow = f"{view.name_of(attacker)}'s blow of {event.damage} damage"
                yield Remark(f"{view.name_of(event.character)} has to Defend against {blow}.")
            case Threatened(cause="opening" | "strike_back"):
                blow = f"{view.name_of(event.enemy)} answers {view.name_of(event.character)}'s attack"
                yield Remark(f"{blow} with a blow of {event.damage} damage.")
            case PromptClosed(kind="defend") if event.character not in fallen:
                name = view.name_of(event.character)
                yield Remark(
                    f"The hit on {name} is dropped, unanswered. To play it, insert {name}'s Defend before this act."
                )
            case _:
                yield from _spent(view, event)


def _verdict(view: ChronicleView, roll: Rolled | RollSettled, *, costly: bool) -> Verdict:
    outcome = f"a {roll.outcome.title()}" if roll.outcome else counted(roll.successes, "success", "successes")
    subject = f"{view.name_of(roll.character)}'s {DEEDS[roll.kind]}"
    return Verdict(subject, f"{outcome}, with a cost due" if costly else outcome, roll.roll)


def _spent(view: ChronicleView, event: Event) -> Iterator[Spent]:
    match event:
        # What is owed is spent all the same, so a ruling that turns one into the other gives nothing back.
        case LuckSpent() if event.amount or event.owed:
            yield Spent(view.name_of(event.character), 1, "Luck")
        case UpgradeSpent() if event.amount or event.owed:
            yield Spent(view.name_of(event.character), 1, "upgrade", "upgrades")
        case ItemUsed():
            yield Spent(view.name_of(event.character), 1, event.name)
        case TalentUsed(spent=True, name=name) | EnemyMoved(special=True, move=name):
            yield Spent(view.name_of(event.character), 1, f"use of {name}", f"uses of {name}")
        case Recovered(kind="breather"):
            yield Spent(view.name_of(event.character), 1, "Breather", "Breathers")

"""What a GM would want to hear had changed about an act: rolls, blows, hits, what was spent, and turns of fate."""

from collections.abc import Iterator, Sequence

from events.chronicle.attacks import Defended, EnemyMoved, Threatened
from events.chronicle.costs import CostDue, PromptClosed
from events.chronicle.enemies import EnemyFell, EnemyHealed, EnemyHurt
from events.chronicle.fights import FightLeft
from events.chronicle.growth import GoalStepReached, UpgradeSpent
from events.chronicle.health import HeroDied, HeroFell, HeroRose, HpLost, Recovered
from events.chronicle.heroes import CharacterRemoved
from events.chronicle.items import ItemUsed
from events.chronicle.luck import LuckGained, LuckSpent
from events.chronicle.magic import DebtCalled, DebtEdited, PriceDeferred
from events.chronicle.rolls import Guard, Rolled, RollSettled
from events.chronicle.sheets import Hero
from events.chronicle.talents import TalentUsed
from events.chronicle.words import Harm
from events.messages import Event
from projections.chronicle.departed import with_names
from projections.chronicle.views import ChronicleView
from projections.chronicle.wording import DEEDS, dropped_blow
from projections.highlights import Highlight, Hit, Milestone, Remark, Spent, Verdict
from projections.prose import counted

# HP that is lost for these causes is paid, and is no hit.
PAID = {Harm.PRICE: "as a Price", Harm.DEBT: "for a Debt", Harm.DONATION: "for a healing spell"}


def highlights(after: ChronicleView, events: Sequence[Event]) -> Iterator[Highlight]:
    costly = {event.roll for event in events if isinstance(event, CostDue)}
    answered = {one.purpose.prompt for one in events if isinstance(one, Rolled) and isinstance(one.purpose, Guard)}
    for at, (view, event) in enumerate(with_names(after, events)):
        match event:
            case Rolled() | RollSettled():
                yield _verdict(view, event, costly=event.roll in costly)
            case HpLost() if event.amount:
                name = view.name_of(event.character)
                harm = _harm(name, event, events[:at], events[at + 1 :])
                yield Milestone(name, f"pays {harm} {PAID[event.cause]}") if event.cause in PAID else Hit(name, harm)
            # Use `dealt` and `given`, which read the same whether or not a ruling changes if the enemy is revealed.
            case EnemyHurt(cause=Harm.DEBT):
                yield Milestone(view.name_of(event.character), f"takes {event.dealt} damage for a Debt")
            case EnemyHurt():
                yield Hit(view.name_of(event.character), f"{event.dealt} damage")
            case EnemyHealed():
                yield Remark(f"{view.name_of(event.character)} regains up to {event.given} HP.")
            case Threatened() if event.enemy or event.prompt not in answered:
                source = f" from {view.name_of(event.enemy)}" if event.enemy else ""
                yield Milestone(view.name_of(event.character), f"faces a blow of {event.damage}{source}")
            case PromptClosed(kind="defend"):
                yield Remark(dropped_blow(view.name_of(event.character)))
            case _:
                yield from _spent(view, event)
                yield from _milestones(view, event)
        if isinstance(event, HeroDied) and _left_open(event.character, events[:at]):
            yield Remark(dropped_blow(view.name_of(event.character)))


def _left_open(hero: str, events: Sequence[Event]) -> bool:
    """Whether these events aim a blow at the hero and do not close it. In version 1 a death closes it silently."""
    closed = {event.prompt for event in events if isinstance(event, PromptClosed)}
    return any(isinstance(one, Threatened) and one.character == hero and one.prompt not in closed for one in events)


def _harm(name: str, loss: HpLost, earlier: Sequence[Event], later: Sequence[Event]) -> str:
    """The harm in words. For a hero who falls, `loss.amount` is only the HP that was left, not the blow's size."""
    if not (later and isinstance(later[0], HeroFell) and later[0].character == loss.character):
        return f"{loss.amount} HP"
    # Find the Defend behind this loss, skipping any Luck that it earned.
    last = next((one for one in reversed(earlier) if not isinstance(one, LuckGained)), None)
    if isinstance(last, Defended) and last.damage and last.character == loss.character:
        return f"{last.damage} HP"
    return f"all the HP that {name} had left"


def _verdict(view: ChronicleView, roll: Rolled | RollSettled, *, costly: bool) -> Verdict:
    outcome = f"a {roll.outcome.title()}" if roll.outcome else counted(roll.successes, "success", "successes")
    subject = f"{view.name_of(roll.character)}'s {DEEDS[roll.kind]}"
    return Verdict(subject, f"{outcome}, with a cost due" if costly else outcome, roll.roll)


def _spent(view: ChronicleView, event: Event) -> Iterator[Spent]:
    match event:
        # Owed counts as spent, so that a ruling that turns one into the other does not read as a refund.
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


def _milestones(view: ChronicleView, event: Event) -> Iterator[Milestone]:
    match event:
        case HeroFell():
            does = "goes down"
        case HeroRose():
            does = "gets up with a Scar"
        case HeroDied():
            does = "dies"
        case EnemyFell():
            does = "falls"
        case FightLeft():
            does = "leaves the fight" if isinstance(view.sheets.get(event.character), Hero) else "flees"
        case CharacterRemoved():
            does = "leaves the story"
        case PriceDeferred():
            does = "takes on a Debt"
        case DebtCalled():
            does = "has a Debt come due"
        case DebtEdited(weight=0):
            does = "has a Debt forgiven"
        case GoalStepReached():
            does = "completes the Goal" if event.completed else f"reaches step {event.step} of the Goal"
        case _:
            return
    yield Milestone(view.name_of(event.character), does)

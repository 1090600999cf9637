"""What a Narrator would want to hear that a ruling had changed: outcomes, what was spent, and Harm."""

from collections import Counter
from collections.abc import Iterator, Sequence

from events.chronicles_rpg.actions import (
    Action,
    ActionDeclared,
    ActionKind,
    ActionLapsed,
    ActionTaken,
    DiceChanged,
    Rolled,
    RollSettled,
)
from events.chronicles_rpg.attacks import Parried, StrikeRolled
from events.chronicles_rpg.challenges import IntegrationResolved, RequirementChecked
from events.chronicles_rpg.deeds import TwistResolved
from events.chronicles_rpg.empowering import Empowered, OpportunityEarned
from events.chronicles_rpg.fates import CriticalSpent, FateSpent
from events.chronicles_rpg.glimpses import Glimpsed
from events.chronicles_rpg.harm import CrisisEnded, Defeated, Harmed, HarmResolved, Shattered
from events.chronicles_rpg.items import ItemLost
from events.chronicles_rpg.legends import ResourceSpent, SpotlightTraded
from events.chronicles_rpg.lore import LoreRecalled
from events.chronicles_rpg.plot_dice import PlotDiceRolled, PlotDieUsed
from events.chronicles_rpg.spotlight import SpotlightSealed, SpotlightSpent
from events.chronicles_rpg.stages import MomentStarted
from events.chronicles_rpg.tags import PresenceChecked
from events.chronicles_rpg.words import Boon, Kind, Result, Timing
from events.messages import Event
from projections.chronicles_rpg.mechanics.resources import currency
from projections.chronicles_rpg.mechanics.verdicts import awaited, succeeding
from projections.chronicles_rpg.narration.actions import lapses_named
from projections.chronicles_rpg.views import RpgView
from projections.chronicles_rpg.wording import TWIST, action_name, group_name, name_in, resource_names
from projections.highlights import Highlight, Hit, Milestone, Remark, Spent, Verdict
from projections.prose import listed, spaced


def highlights(view: RpgView, events: Sequence[Event]) -> Iterator[Highlight]:
    events = lapses_named(events)
    yield from _pending(view, events)
    for event in events:
        yield from _verdicts(view, event)
        yield from _spending(view, event)
        yield from _turning_points(view, event)
    yield from _hits(view, events)
    yield from _late_dice(view, events)


def _verdict(view: RpgView, roll: int, character: str, kind: ActionKind, success: bool, total: int) -> Verdict:
    good, bad = ("a hit", "a miss") if kind == "attack" else ("a success", "a failure")
    outcome = bad if not success else f"a total of {total}" if kind == "short" else good
    return Verdict(action_name(view, character, kind), outcome, roll)


def _pending(view: RpgView, events: Sequence[Event]) -> Iterator[Verdict]:
    """Each Action that this act began or touched and left unresolved, as its dice now stand."""
    begun = [event.action for event in events if isinstance(event, ActionDeclared)]
    touched = [*(action.roll for action in begun), *(getattr(event, "roll", None) for event in events)]
    for action in view.actions.values():
        if action.roll in touched and action.kind == "twist":
            yield Verdict(TWIST, "pending", action.roll)
        elif action.roll in touched and action.kind != "harm":
            verdict = _standing(view, action)
            outcome = "waiting for a defence" if awaited(action) else f"pending ({verdict.outcome} as it stands)"
            yield Verdict(verdict.subject, outcome, action.roll)


def _standing(view: RpgView, action: Action) -> Verdict:
    actor = action.sides[0]
    return _verdict(view, action.roll, actor.character, action.kind, succeeding(action), sum(actor.faces or ()))


def _verdicts(view: RpgView, event: Event) -> Iterator[Verdict]:
    who = name_in(view, getattr(event, "character", None))
    match event:
        case RollSettled():
            yield _verdict(view, event.roll, event.character, event.kind, event.outcome is Result.SUCCESS, event.total)
        case ActionLapsed() if event.kind:
            yield Verdict(action_name(view, event.character, event.kind), "without effect", event.roll)
        case TwistResolved():
            yield Verdict(TWIST, "overridden" if event.overridden else "in force", event.roll)
        case RequirementChecked():
            yield Verdict(f"{who}'s Requirement", "met" if event.passed else "not met")
        case PresenceChecked():
            yield Verdict(f"{who}'s Presence", "accepted" if event.passed else "refused")
        case LoreRecalled(belief=belief) if belief:
            yield Verdict(f"{who}'s recollection", "a belief" if belief.believed else "a Misconception seen through")
        case LoreRecalled():
            yield Verdict(f"{who}'s recollection", "a blank" if event.faces is not None else "untold")


def _spending(view: RpgView, event: Event) -> Iterator[Spent]:
    who = name_in(view, getattr(event, "character", None))
    match event:
        case ResourceSpent() if event.amount > 0:
            one, many = resource_names(event.resource)
            yield Spent(who, event.amount, one, None if many == one else many)
        case SpotlightSpent():
            for amount, what in ((event.spent, ""), (event.stolen, "Stolen ")):
                if amount:
                    yield Spent(who, amount, what + currency(event.legend))
        case SpotlightSealed(seal=seal):
            yield Spent(name_in(view, seal.character), seal.amount, "Sealed Spotlight")
        case SpotlightTraded() if event.amount < 0:
            yield Spent(who, -event.amount, "maximum Spotlight")
        case FateSpent():
            yield Spent(who, 1, "Fate", "Fates")
        case CriticalSpent():
            yield Spent(who, 1, "Critical", "Criticals")
        case Glimpsed():
            yield Spent(who, 1, "Glimpse", "Glimpses")
        case PlotDieUsed():
            yield Spent(who, 1, "Plot Die", "Plot Dice")
        case Parried():
            yield Spent(who, 1, "Parry", "Parries")
        case ItemLost():
            yield Spent(who, 1, event.name)
        case ActionTaken():
            used = ["free Action" if boon is Boon.PLOT else f"{boon.title()} boon" for boon in event.boons]
            for what in used + ["Saved Action"] * (event.timing is Timing.SAVED):
                yield Spent(who, 1, what, f"{what}s")


def _turning_points(view: RpgView, event: Event) -> Iterator[Milestone | Remark]:
    who = name_in(view, getattr(event, "character", None))
    match event:
        case ActionLapsed():
            what = action_name(view, event.character, event.kind) + f" in act {event.roll}" * (not event.character)
            yield Remark(f"{what} comes to nothing, since someone in it is out of play.")
        case Defeated():
            sheet = view.sheets.get(event.character)
            yield Milestone(who, "breaks" if sheet and sheet.kind is Kind.OBJECT else "goes down")
        case Shattered():
            yield Milestone(who, "becomes Lost" if event.lost else "Shatters into Crisis")
        case CrisisEnded():
            yield Milestone(who, "comes out of Crisis")
        case OpportunityEarned():
            yield Milestone(who, "earns a Golden Opportunity")
        case IntegrationResolved() if event.happens:
            yield Milestone(event.name, f"touches {who}")


def _hits(view: RpgView, events: Sequence[Event]) -> Iterator[Hit]:
    harm = Counter(event.character for event in events if isinstance(event, Harmed) and event.amount)
    for character, amount in harm.items():
        yield Hit(name_in(view, character), f"{amount} Harm")


def _late_dice(view: RpgView, events: Sequence[Event]) -> Iterator[Verdict | Milestone]:
    """Highlight the dice that a ruling can move to another act, so that its plan says if their faces change."""
    begun = [event.action for event in events if isinstance(event, ActionDeclared) and event.action.sides]
    actors = {(action.roll, action.sides[0].character) for action in begun}
    empowered = any(isinstance(event, Empowered) for event in events)
    blow, places = None, list[str]()
    for event in events:
        who = name_in(view, getattr(event, "character", None))
        match event:
            case StrikeRolled():
                yield Verdict("The Goon's die", f"a {event.face}", event.roll, here=True)
            case Rolled() if (event.roll, event.character) not in actors:
                yield Verdict(f"{who}'s defence", spaced(event.faces), event.roll, here=True)
            case Parried():
                yield Verdict(f"{who}'s Parry", spaced(event.faces), event.roll, here=True)
            case DiceChanged(cause="tie"):
                yield Verdict(f"{who}'s reroll of the tie", spaced(event.faces), event.roll, here=True)
            case DiceChanged(cause="potency") if not empowered:
                yield Verdict(f"{who}'s Roll after Potency", spaced(event.faces), event.roll, here=True)
            case RollSettled() | HarmResolved():
                blow, places = event.roll, []
            case Harmed() if blow:
                places.append(group_name(view, event.character, event.group))
                yield Verdict(action_name(view, event.character, "harm"), f"on {_tally(places)}", blow, here=True)
            case PlotDiceRolled() if event.numbers and any(isinstance(one, MomentStarted) for one in events):
                yield Milestone(who, "rolls fresh Plot Dice")


def _tally(places: Sequence[str]) -> str:
    return listed(place + f" ({times})" * (times > 1) for place, times in Counter(places).items())

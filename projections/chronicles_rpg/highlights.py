"""What a Narrator would want to hear that a ruling had changed: outcomes, what was spent, and Harm."""

from collections import Counter
from collections.abc import Iterator, Sequence

from events.chronicles_rpg.actions import Action, ActionDeclared, ActionKind, ActionLapsed, ActionTaken, RollSettled
from events.chronicles_rpg.attacks import Parried
from events.chronicles_rpg.challenges import IntegrationResolved, RequirementChecked
from events.chronicles_rpg.deeds import TwistResolved
from events.chronicles_rpg.empowering import OpportunityEarned
from events.chronicles_rpg.fates import CriticalSpent, FateSpent
from events.chronicles_rpg.glimpses import Glimpsed
from events.chronicles_rpg.harm import Defeated, Harmed, Shattered
from events.chronicles_rpg.items import ItemLost
from events.chronicles_rpg.legends import ResourceSpent, SpotlightTraded
from events.chronicles_rpg.lore import LoreRecalled
from events.chronicles_rpg.plot_dice import PlotDieUsed
from events.chronicles_rpg.spotlight import SpotlightSealed, SpotlightSpent
from events.chronicles_rpg.tags import PresenceChecked
from events.chronicles_rpg.words import Boon, Kind, Result, Timing
from events.messages import Event
from projections.chronicles_rpg.mechanics.resources import currency
from projections.chronicles_rpg.mechanics.verdicts import awaited, succeeding
from projections.chronicles_rpg.views import RpgView
from projections.chronicles_rpg.wording import name_in, resource_names
from projections.highlights import Highlight, Hit, Remark, Spent, Verdict

TWIST = "The Narrator's Twist"
_NOUNS = {"attack": "attack", "short": "Short Roll", "chance": "Chance Roll", "opposed": "Opposed Roll"}


def highlights(view: RpgView, events: Sequence[Event]) -> Iterator[Highlight]:
    yield from _pending(view, events)
    for event in events:
        yield from _verdicts(view, event)
        yield from _spending(view, event)
        yield from _remarks(view, event)
    yield from _hits(view, events)


def _verdict(view: RpgView, roll: int, character: str, kind: ActionKind, success: bool, total: int) -> Verdict:
    good, bad = ("a hit", "a miss") if kind == "attack" else ("a success", "a failure")
    outcome = bad if not success else f"a total of {total}" if kind == "short" else good
    return Verdict(f"{name_in(view, character)}'s {_NOUNS.get(kind, 'Roll')}", outcome, roll)


def _pending(view: RpgView, events: Sequence[Event]) -> Iterator[Verdict]:
    """Each Action that this act began or touched and left unresolved, as its dice now stand."""
    begun = [event.action for event in events if isinstance(event, ActionDeclared)]
    touched = [*(action.roll for action in begun), *(getattr(event, "roll", None) for event in events)]
    for action in view.actions.values():
        if action.roll in touched and action.kind != "harm":
            verdict = _standing(view, action)
            yield Verdict(verdict.subject, "waiting for a defence", action.roll) if awaited(action) else verdict
    for action in begun:
        if action.kind != "harm" and ActionLapsed(action.roll) in events:
            yield Verdict(_standing(view, action).subject, "without effect", action.roll)


def _standing(view: RpgView, action: Action) -> Verdict:
    if action.kind == "twist":
        return Verdict(TWIST, "in force", action.roll)
    actor = action.sides[0]
    return _verdict(view, action.roll, actor.character, action.kind, succeeding(action), sum(actor.faces or ()))


def _verdicts(view: RpgView, event: Event) -> Iterator[Verdict]:
    who = name_in(view, getattr(event, "character", None))
    match event:
        case RollSettled():
            yield _verdict(view, event.roll, event.character, event.kind, event.outcome is Result.SUCCESS, event.total)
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


def _remarks(view: RpgView, event: Event) -> Iterator[Remark]:
    who = name_in(view, getattr(event, "character", None))
    match event:
        case ActionLapsed():
            yield Remark(f"What act {event.roll} began comes to nothing, since someone in it is out of play.")
        case Shattered():
            yield Remark(f"{who} is Shattered, and {'is Lost' if event.lost else 'enters Crisis'}.")
        case OpportunityEarned():
            yield Remark(f"{who} has a Golden Opportunity from act {event.roll}.")
        case IntegrationResolved() if event.happens:
            yield Remark(f"{event.name} touches {who}.")


def _hits(view: RpgView, events: Sequence[Event]) -> Iterator[Hit]:
    harm = Counter(event.character for event in events if isinstance(event, Harmed) and event.amount)
    for character, amount in harm.items():
        yield Hit(name_in(view, character), f"{amount} Harm")
    for event in events:
        # A Goon keeps no Harm, so its fall is all that there is to tell.
        if isinstance(event, Defeated) and (sheet := view.sheets.get(event.character)) and sheet.kind is Kind.GOON:
            yield Hit(sheet.name, "a neutralising Strike")

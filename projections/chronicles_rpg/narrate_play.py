"""Sentences for Actions and all that happens to them. An event that needs no words has none."""

from typing import assert_never

from events.chronicles_rpg.actions import (
    Action,
    ActionDeclared,
    ActionEvent,
    ActionLapsed,
    ActionSaved,
    ActionTaken,
    DiceChanged,
    Locked,
    Passed,
    Rolled,
    RollSettled,
    SavedActionExpired,
    WindowOpened,
)
from events.chronicles_rpg.challenges import (
    CallClosed,
    ChallengeEvent,
    IntegrationResolved,
    RequirementChecked,
    RollCalled,
    Waived,
)
from events.chronicles_rpg.deeds import DeedEvent, DeedPerformed, Glimpsed, GlimpseOpened, TwistResolved
from events.chronicles_rpg.harm import (
    CrisisEnded,
    Defeated,
    Harmed,
    HarmEvent,
    HarmRedirected,
    HarmResolved,
    Healed,
    Intercepted,
    Parried,
    ParryReadied,
    Shattered,
    StrikeRolled,
)
from events.chronicles_rpg.reactions import (
    CriticalSpent,
    Empowered,
    FateSpent,
    FrictionAdded,
    Leveraged,
    OpportunityDefined,
    OpportunityEarned,
    PlotDiceRolled,
    PlotDieUsed,
    PlotEffect,
    ReactionEvent,
)
from events.chronicles_rpg.words import Kind, Result, Talent, Tier, Timing
from projections.chronicles_rpg.mechanics.verdicts import succeeding
from projections.chronicles_rpg.prompts import called_for
from projections.chronicles_rpg.views import RpgView
from projections.chronicles_rpg.wording import group_name, name_in, names_in
from projections.prose import because, counted, listed, spaced

_CHANGES = {
    "potency": "Potency rerolls leave",
    "fate": "The Fate leaves",
    "leverage": "The swap leaves",
    "parry": "The Parry leaves",
    "empower": "The reroll leaves",
    "plot": "The Plot Die leaves",
    "tie": "The tie is rolled again, which leaves",
}
_PLOT_EFFECTS = {
    PlotEffect.REPLACE: "to replace a die",
    PlotEffect.ACTION: "for a free Action",
    PlotEffect.NEGATE: "to cancel 1 Harm",
    PlotEffect.ADD_DIE: "to add a die",
    PlotEffect.FEATURE: "on a Plot Feature",
}


def tell_action(view: RpgView, event: ActionEvent) -> str | None:
    who = name_in(view, getattr(event, "character", None))
    match event:
        case ActionTaken():
            kind = {Timing.QUICK: "a Quick", Timing.SAVED: "a Saved", Timing.PLOT: "a free"}.get(event.timing)
            return f"{who} takes {kind} Action." if kind else None
        case ActionDeclared():
            return _declared(view, event.action)
        case Rolled():
            talent = event.group in tuple(Talent) and event.tier is Tier.EXTRAORDINARY
            group = "Extraordinary " * talent + group_name(view, event.character, event.group)
            criticals = f" ({counted(event.criticals, 'Critical')})" if event.criticals else ""
            return f"{who} rolls {group}: {spaced(event.faces)}{criticals}."
        case DiceChanged():
            return f"{_CHANGES[event.cause]} {who} with {spaced(event.faces)}."
        case WindowOpened():
            still = view.actions.get(event.roll)
            if still is None or still.waiting != event.waiting:
                return None
            return f"{_so_far(view, still)}Waiting for {names_in(view, event.waiting)}."
        case Passed():
            return f"{who} lets it stand."
        case RollSettled():
            return ("Overruled: " if event.overruled else "") + _settled(view, who, event)
        case ActionLapsed():
            return f"What act {event.roll} began comes to nothing."
        case Locked():
            return f"{who} can take no more Actions this Moment."
        case ActionSaved():
            return f"{who} saves an Action."
        case SavedActionExpired():
            return f"{who}'s Saved Action is gone."
        case _:
            assert_never(event)


def _declared(view: RpgView, action: Action) -> str | None:
    if action.kind == "twist":
        return because("The Narrator plays a Twist", action.text)
    who, *others = (name_in(view, side.character) for side in action.sides)
    needs = f" (a {action.threshold} passes)" if action.threshold else ""
    if action.kind == "harm":
        return because(f"Harm threatens {who}", action.text)
    if action.kind == "attack":
        if action.sides[0].faces == () and action.sides[-1].faces is None:
            return f"{who} attacks {listed(others)}, who needs a {action.threshold} to defend."
        return f"{who} attacks {listed(others)}{needs}."
    if action.integration:
        return because(f"{action.integration.name} tests {who}{needs}", action.integration.trigger)
    if others:
        return because(f"{who} takes on {listed(others)}{needs}", action.text)
    return because(f"{who} makes an attempt{needs}", action.text) if action.text else None


def _so_far(view: RpgView, action: Action) -> str:
    if action.kind in ("twist", "harm", "short"):
        return ""
    good, bad = ("hit", "miss") if action.kind == "attack" else ("succeed", "fail")
    return f"{name_in(view, action.sides[0].character)} is about to {good if succeeding(action) else bad}. "


def _settled(view: RpgView, who: str, event: RollSettled) -> str:
    success = event.outcome is Result.SUCCESS
    if event.kind == "short" and success:
        return f"{who}'s total is {event.total}."
    if event.kind == "attack":
        return f"{who} {'hits' if success else 'misses'}."
    if event.kind == "opposed" and event.winner and not success:
        return f"{name_in(view, event.winner)} beats {who}."
    return f"{who} {'succeeds' if success else 'fails'}."


def tell_challenge(view: RpgView, event: ChallengeEvent) -> str | None:
    match event:
        case RequirementChecked():
            dice = f"{counted(event.dice, 'die', 'dice')} of {group_name(view, event.character, event.group)}"
            verdict = "meets" if event.passed else "falls short of"
            return f"With {dice}, {name_in(view, event.character)} {verdict} a Requirement of {event.needed}."
        case RollCalled():
            return because(
                f"The Narrator asks {name_in(view, event.character)} to roll {called_for(event)}", event.reason
            )
        case CallClosed():
            return None if event.answered else f"{name_in(view, event.character)} does not try."
        case Waived():
            return because(f"{name_in(view, event.character)} need not roll after all", event.reason)
        case IntegrationResolved():
            if event.happens:
                return because(f"{event.name} touches {name_in(view, event.character)}", event.outcome)
            return f"{event.name} passes {name_in(view, event.character)} by."
        case _:
            assert_never(event)


def tell_harm(view: RpgView, event: HarmEvent) -> str | None:
    who = name_in(view, getattr(event, "character", None))
    match event:
        case ParryReadied():
            return f"{who} readies a Parry of {counted(event.parry.dice, 'die', 'dice')}."
        case Parried():
            return f"{who} Parries: {spaced(event.faces)}."
        case Intercepted():
            return f"{who} steps in the way."
        case HarmRedirected():
            return f"{who} sends {event.points} Harm to Fortune."
        case StrikeRolled():
            return f"The Goon's die shows {event.face}."
        case HarmResolved():
            return None if event.amount else f"{who} takes no Harm."
        case Harmed():
            group = group_name(view, event.character, event.group)
            return f"{who}'s {group} {'takes 1 Harm' if event.amount else 'is hit, but has no die to lose'}."
        case Healed():
            groups = (f"{amount} from {group_name(view, event.character, id_)}" for id_, amount in event.groups.items())
            return f"{who} recovers Harm: {listed(groups)}."
        case Shattered():
            return because(f"{who} is Shattered, and {'is Lost' if event.lost else 'enters Crisis'}", event.reason)
        case CrisisEnded():
            return f"{who} is out of Crisis."
        case Defeated():
            kind = view.sheets[event.character].kind if event.character in view.sheets else None
            return (
                f"{who} is {'neutralised' if kind is Kind.GOON else 'broken' if kind is Kind.OBJECT else 'defeated'}."
            )
        case _:
            assert_never(event)


def tell_reaction(view: RpgView, event: ReactionEvent) -> str | None:
    who = name_in(view, event.character)
    match event:
        case Leveraged():
            group = group_name(view, event.character, event.group)
            return f"{who} Leverages {name_in(view, event.side)}'s Roll with {group}: {spaced(event.faces)}."
        case Empowered():
            return f"{who} Empowers the Roll with {event.tag}."
        case OpportunityEarned():
            return f"{who} has a Golden Opportunity."
        case OpportunityDefined():
            return because(f"{who}'s Golden Opportunity{'' if event.text else ' is settled at the table'}", event.text)
        case FateSpent():
            return f"{who} spends the Fate {event.fate}{'' if event.roll else ', which is now Critical'}."
        case CriticalSpent():
            return f"{who} spends a Critical{' for 1 more Harm' if event.roll else ''}."
        case FrictionAdded():
            return f"{who}'s next Action has {event.amount} more Friction."
        case PlotDiceRolled():
            numbers = spaced(filter(None, event.numbers))
            held = f"{who} has {counted(len(event.numbers), 'Plot Die', 'Plot Dice')}"
            return because(held, numbers) if event.numbers else None
        case PlotDieUsed():
            return f"{who} spends a Plot Die, a {event.number}, {_PLOT_EFFECTS[event.effect]}."
        case _:
            assert_never(event)


def tell_deed(view: RpgView, event: DeedEvent) -> str | None:
    match event:
        case DeedPerformed(deed=deed):
            told = because(f"{name_in(view, event.character)} performs a Legendary Deed, {deed.option}", deed.text)
            return told + (f" It is known to {listed(deed.witnesses)}." if deed.witnesses else "")
        case TwistResolved():
            return "The Twist is overridden." if event.overridden else "The Twist stands."
        case GlimpseOpened():
            return None
        case Glimpsed():
            return f"It was only a Glimpse: {name_in(view, event.character)} takes back the Action of act {event.roll}."
        case _:
            assert_never(event)

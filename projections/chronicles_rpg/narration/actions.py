"""Sentences for an Action on its way to its Resolution."""

from collections.abc import Iterator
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
from events.chronicles_rpg.words import Result, Talent, Tier, Timing
from projections.chronicles_rpg.mechanics.verdicts import succeeding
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


def narrate(view: RpgView, event: ActionEvent) -> Iterator[str]:
    who = name_in(view, getattr(event, "character", None))
    match event:
        case ActionTaken():
            kind = {Timing.QUICK: "a Quick", Timing.SAVED: "a Saved", Timing.PLOT: "a free"}.get(event.timing)
            if kind:
                yield f"{who} takes {kind} Action."
        case ActionDeclared():
            if told := _declared(view, event.action):
                yield told
        case Rolled():
            talent = event.group in tuple(Talent) and event.tier is Tier.EXTRAORDINARY
            group = "Extraordinary " * talent + group_name(view, event.character, event.group)
            criticals = f" ({counted(event.criticals, 'Critical')})" if event.criticals else ""
            yield f"{who} rolls {group}: {spaced(event.faces)}{criticals}."
        case DiceChanged():
            yield f"{_CHANGES[event.cause]} {who} with {spaced(event.faces)}."
        case WindowOpened():
            still = view.actions.get(event.roll)
            if still is None or still.waiting != event.waiting:
                return
            yield f"{_so_far(view, still)}Waiting for {names_in(view, event.waiting)}."
        case Passed():
            yield f"{who} lets it stand."
        case RollSettled():
            yield ("Overruled: " if event.overruled else "") + _settled(view, who, event)
        case ActionLapsed():
            yield f"What act {event.roll} began comes to nothing."
        case Locked():
            yield f"{who} can take no more Actions this Moment."
        case ActionSaved():
            yield f"{who} saves an Action."
        case SavedActionExpired():
            yield f"{who}'s Saved Action is gone."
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

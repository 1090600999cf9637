"""Sentences for an Action on its way to its Resolution."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from events.chronicles_rpg.actions import (
    Action,
    ActionDeclared,
    ActionEvent,
    ActionLapsed,
    ActionSaved,
    ActionTaken,
    DiceChanged,
    DiceHeld,
    HeldDiceShown,
    Locked,
    Passed,
    Rolled,
    RollSettled,
    SavedActionExpired,
    WindowOpened,
)
from events.chronicles_rpg.words import Result, Talent, Tier, Timing
from events.messages import Event
from projections.chronicles_rpg.mechanics.verdicts import succeeding
from projections.chronicles_rpg.views import RpgView
from projections.chronicles_rpg.wording import action_name, group_name, name_in, names_in, showing, verdict
from projections.lines import Line, Sentence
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


def narrate(view: RpgView, event: ActionEvent) -> Iterator[Sentence]:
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
            rolls = f"{who} rolls {'Extraordinary ' * talent}{group_name(view, event.character, event.group)}"
            criticals = f" ({counted(event.criticals, 'Critical')})" if event.criticals else ""
            yield showing(f"{rolls}{criticals}", event.faces, text=f"{rolls}: {spaced(event.faces)}{criticals}.")
        case DiceChanged():
            leaves = f"{_CHANGES[event.cause]} {who} with"
            yield showing(leaves, event.faces, text=f"{leaves} {spaced(event.faces)}.")
        case WindowOpened():
            still = view.actions.get(event.roll)
            if still is None or still.waiting != event.waiting:
                return
            if still.kind not in ("twist", "harm", "short"):
                yield _so_far(view, still)
            yield f"Waiting for {names_in(view, event.waiting)}."
        case Passed():
            yield f"{who} lets it stand."
        case RollSettled():
            yield _settled(view, who, event)
        case ActionLapsed():
            yield f"{action_name(view, event.character, event.kind)} in act {event.roll} comes to nothing."
        case DiceHeld() | HeldDiceShown():
            pass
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
            least = "a 6" if action.threshold == 6 else f"a {action.threshold} or more"
            return f"{who} attacks {listed(others)}, who needs {least} to defend."
        return f"{who} attacks {listed(others)}{needs}."
    if action.integration:
        return because(f"{action.integration.name} tests {who}{needs}", action.integration.trigger)
    if others:
        return because(f"{who} takes on {listed(others)}{needs}", action.text)
    return because(f"{who} makes an attempt{needs}", action.text) if action.text else None


def _so_far(view: RpgView, action: Action) -> str:
    good, bad = ("hit", "miss") if action.kind == "attack" else ("succeed", "fail")
    return f"{name_in(view, action.sides[0].character)} is about to {good if succeeding(action) else bad}."


def _settled(view: RpgView, who: str, event: RollSettled) -> Line:
    success, overruled = event.outcome is Result.SUCCESS, "Overruled: " * event.overruled
    if event.kind == "short" and success:
        return Line(f"{overruled}{who}'s total is {event.total}.", outcome=f"Total {event.total}")
    if event.kind == "attack":
        return verdict(f"{overruled}{who} {'hits' if success else 'misses'}.", "Hit" if success else "Miss", success)
    if event.kind == "opposed" and event.winner and not success:
        return verdict(f"{overruled}{name_in(view, event.winner)} beats {who}.", "Failure", success)
    return verdict(f"{overruled}{who} {'succeeds' if success else 'fails'}.", event.outcome.title(), success)


def lapses_named(events: Sequence[Event]) -> list[Event]:
    """An Action that lapsed in the act that began it was never really taken, so its lapse is all there is to tell."""
    lapsed = {event.roll for event in events if isinstance(event, ActionLapsed)}
    begun = (event.action for event in events if isinstance(event, ActionDeclared))
    void = {action.roll: action for action in begun if action.roll in lapsed}
    told: list[Event] = []
    for event in events:
        roll = event.action.roll if isinstance(event, ActionDeclared) else getattr(event, "roll", None)
        if roll not in void:
            told.append(event)
        elif isinstance(event, ActionLapsed):
            told.append(ActionLapsed(event.roll, void[event.roll].sides[0].character, void[event.roll].kind))
        elif not isinstance(event, ActionDeclared | Rolled | DiceChanged):
            told.append(event)
    return told


def threshold_in(view: RpgView, events: Sequence[Event], roll: int) -> int | None:
    """The lowest face that passes the Action `roll`, from this act's events or else from the view."""
    settled = None
    for event in events:
        if isinstance(event, ActionDeclared) and event.action.roll == roll:
            return event.action.threshold
        if isinstance(event, RollSettled) and event.roll == roll:
            settled = event
    if settled is None:
        return view.actions[roll].threshold if roll in view.actions else None
    if settled.threshold is None and settled.kind in ("roll", "intuition", "chance") and not settled.overruled:
        # Version 1 kept no record of it. All that is certain is that the best die of a success passed.
        return max(settled.faces) if settled.outcome is Result.SUCCESS else None
    return settled.threshold

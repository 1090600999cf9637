"""The Resolution of an Action: who won, and what follows."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.chronicles_rpg.actions import Action, ActionKind, DiceChanged, DiceHeld, Locked, RollSettled
from events.chronicles_rpg.challenges import IntegrationResolved
from events.chronicles_rpg.empowering import OpportunityEarned
from events.chronicles_rpg.glimpses import GlimpseOpened
from events.chronicles_rpg.harm import Harmed
from events.chronicles_rpg.words import Result, Talent
from events.chronicles_rpg.work import WorkStarted
from events.messages import Event
from projections.chronicles_rpg.mechanics.groups import has_die_to_lose
from projections.chronicles_rpg.mechanics.verdicts import leaders
from projections.chronicles_rpg.state import RpgTable
from service.rules.chronicles_rpg.mechanics.late_dice import LateDice, late_dice
from service.rules.chronicles_rpg.mechanics.wounds import inflict
from service.rules.chronicles_rpg.tags import gain_tag
from service.rules.context import Context


def settle(context: Context[RpgTable], roll: int, verdict: Result | None, harm: int) -> Iterator[Event]:
    action = context.now.actions[roll]
    actor, ahead = action.sides[0].character, leaders(action)
    dice = tie_dice = late_dice(context, roll)
    while verdict is None and action.threshold is None and len(ahead) > 1:
        for side in action.sides:
            if side.character in ahead:
                faces = yield from tie_dice.roll(f"tie.{side.character}", len(side.faces or ()))
                yield DiceChanged(roll, side.character, faces, "tie")
        # Dice were held only for the first tie, so any further reroll draws fresh ones.
        action, tie_dice = context.now.actions[roll], LateDice(context, DiceHeld(roll, {}, {}))
        ahead = leaders(
            replace(action, sides=tuple(side for side in action.sides if side.character in ahead), contest=True)
        )
    if verdict is not None:
        ahead = tuple(
            side.character for side in action.sides if (side.character == actor) == (verdict is Result.SUCCESS)
        )
    outcome = Result.SUCCESS if actor in ahead else Result.FAILURE
    faces = action.sides[0].faces or ()
    winner, overruled = next(iter(ahead), None), verdict is not None
    threshold = action.threshold if context.now.rules_version >= 2 else None
    strike = context.now.rules_version >= 2 and action.blow is not None and action.blow.strike
    yield RollSettled(
        roll, actor, action.kind, outcome, faces, sum(faces), winner, overruled, threshold=threshold, strike=strike
    )
    yield from (
        OpportunityEarned(roll, side.character) for side in action.sides if side.golden and side.character in ahead
    )
    yield from _consequences(dice, action, outcome, harm)
    if roll in context.now.foresight:
        yield GlimpseOpened(roll, actor)


def _consequences(dice: LateDice, action: Action, outcome: Result, harm: int) -> Iterator[Event]:
    context, actor = dice.context, action.sides[0]
    if integration := action.integration:
        happens = integration.favorable == (outcome is Result.SUCCESS)
        yield IntegrationResolved(actor.character, integration.name, integration.outcome, happens)
        if happens and integration.tag:
            yield from gain_tag(context, actor.character, integration.tag)
    elif outcome is Result.FAILURE:
        if actor.faces:
            yield from pay_for_failure(context, actor.character, action.kind)
    elif action.blow:
        yield from inflict(dice, action, harm)
    elif action.work:
        yield WorkStarted(actor.character, f"{action.roll}.work", replace(action.work, length=sum(actor.faces or ())))


def pay_for_failure(context: Context[RpgTable], character: str, kind: ActionKind) -> Iterator[Event]:
    yield Locked(character)
    intuition = context.now.sheets[character].groups.get(Talent.INTUITION)
    if kind == "intuition" and intuition and has_die_to_lose(intuition):
        yield Harmed(character, Talent.INTUITION.value, 1, None)

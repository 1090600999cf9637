"""An act that leaves its Action pending draws, face down, the dice that settling it may take."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.chronicles_rpg.actions import Action, Blow, DiceHeld
from events.chronicles_rpg.words import MOST_DICE
from events.messages import Event
from projections.chronicles_rpg.mechanics.verdicts import awaited, harm_due
from projections.chronicles_rpg.state import RpgTable
from service.rules.chronicles_rpg.mechanics.late_dice import LateDice
from service.rules.chronicles_rpg.mechanics.wounds import landing
from service.rules.context import Context


def hold_dice(context: Context[RpgTable]) -> Iterator[Event]:
    table = context.now
    if table.rules_version < 2 or (action := table.actions.get(context.number)) is None:
        return
    dice = LateDice(context, DiceHeld(action.roll, {}, {}), face_down=True)
    for side in awaited(action):
        yield from dice.roll(f"defence.{side.character}", MOST_DICE)
        if action.blow and (parry := table.sheets[side.character].parry):
            yield from dice.roll(f"parry.{side.character}", parry.dice)
    if action.threshold is None and (action.contest or len(action.sides) > 2):
        for side in action.sides:
            yield from dice.roll(f"tie.{side.character}", MOST_DICE if side.faces is None else len(side.faces))
    if action.blow and not action.blow.strike:
        yield from _hold_harm(dice, action, action.blow)
    elif action.blow and action.blow.strike_die is None:
        yield from dice.roll("strike", 1)
    if dice.held.faces or dice.held.picks:
        yield dice.held


def _hold_harm(dice: LateDice, action: Action, blow: Blow) -> Iterator[Event]:
    table, actor = dice.context.now, action.sides[0]
    sheet, most = table.sheets[action.sides[-1].character], harm_due(table, action)
    if action.kind == "attack":
        # Hold enough dice for the worst case: a later defence or Intercept with a Potency of only 1.
        most = max(most, blow.amount + actor.potency - 1) + actor.criticals // 2
    for point in range(most):
        if id_ := (yield from landing(dice, sheet, blow, point)):
            group = sheet.groups[id_]
            sheet = replace(sheet, groups=sheet.groups | {id_: replace(group, harm=group.harm + 1)})

"""Plot Dice: numbers that the Narrator keeps hidden, and spends to make a character matter."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from events.chronicles_rpg.actions import DiceChanged
from events.chronicles_rpg.plot_dice import PlotDiceRolled, PlotDieUsed, PlotEffect, UsePlotDie
from events.chronicles_rpg.sheets import Sheet
from events.chronicles_rpg.words import MOST_DICE
from events.messages import Event
from events.refusals import Moot, Refusal
from projections.chronicles_rpg.mechanics.reactions import camp_of
from projections.chronicles_rpg.mechanics.verdicts import face_to_replace, harm_coming, swapped
from projections.chronicles_rpg.state import RpgTable, active
from projections.names import by_id, find_id
from projections.prose import listed
from service.rules.asking import Asker
from service.rules.chronicles_rpg.leverage import require_face, side_with_dice
from service.rules.chronicles_rpg.mechanics.window import latest, open_to_change, pending
from service.rules.chronicles_rpg.spotlight import use_feature
from service.rules.context import Context
from service.rules.ruleset import Rule


def roll_plot_dice(context: Context[RpgTable], sheet: Sheet) -> Iterator[Event]:
    dice = sheet.plot_dice if active(sheet) and not sheet.is_pc else 0
    if dice or context.now.plot.get(sheet.id):
        yield PlotDiceRolled(sheet.id, tuple(sorted(context.dice.roll(f"plot.{sheet.id}", dice, secret=True))))


def admit_use_plot_die(table: RpgTable, command: UsePlotDie, asker: Asker) -> UsePlotDie:
    sheet = table.named(command.character)
    held = table.plot.get(sheet.id, ())
    if command.number not in held:
        raise Refusal("no_such_plot_die", f"{sheet.name} has no Plot Die of {command.number}. Left: {listed(held)}.")
    resolved = UsePlotDie(sheet.id, command.number, command.effect)
    if command.effect in (PlotEffect.ACTION, PlotEffect.FEATURE):
        resolved = replace(resolved, roll=pending(table, command.roll).roll if command.roll else latest(table))
        if command.effect is PlotEffect.ACTION:
            return resolved
        asked = command.feature or next(iter(sheet.plot_features), "")
        return replace(resolved, feature=find_id(sheet.plot_features, asked, "Plot Feature", f"that {sheet.name} has"))
    action = open_to_change(table, command.roll or latest(table, sheet.id), asker)
    resolved = replace(resolved, roll=action.roll)
    if camp_of(action, sheet.id) is None:
        raise Refusal("not_involved", f"Act {action.roll} does not involve {sheet.name}.")
    if command.effect is PlotEffect.NEGATE:
        if not harm_coming(table, action, sheet.id):
            raise Refusal("no_harm_coming", f"{sheet.name} has no Harm to cancel.")
    elif command.effect is PlotEffect.ADD_DIE:
        if len(side_with_dice(action, sheet.id).faces or ()) >= MOST_DICE:
            raise Refusal("group_full", f"A Roll has {MOST_DICE} dice at most.")
    else:
        side = side_with_dice(action, table.named(command.side).id if command.side else sheet.id)
        face = command.replace or face_to_replace(action, side, side.character == sheet.id)
        require_face(side, face)
        return replace(resolved, side=side.character, replace=face)
    return resolved


def use_plot_die(table: RpgTable, command: UsePlotDie, context: Context[RpgTable]) -> Iterator[Event]:
    sheet = table.sheet(command.character)
    effects = _effects(table, sheet, command, context)
    yield PlotDieUsed(sheet.id, command.number, command.effect, command.roll)
    yield from effects


def _effects(table: RpgTable, sheet: Sheet, command: UsePlotDie, context: Context[RpgTable]) -> Iterable[Event]:
    if command.effect is PlotEffect.ACTION:
        return ()
    if command.effect is PlotEffect.FEATURE:
        return use_feature(context, sheet.id, by_id(sheet.plot_features, command.feature or "", "Plot Feature"))
    action = pending(table, command.roll)
    if command.effect is PlotEffect.NEGATE:
        if action.blow is None or action.sides[-1].character != sheet.id:
            raise Moot("no_harm_coming", f"{sheet.name} has no Harm to cancel.")
        return ()
    side = side_with_dice(action, command.side or sheet.id)
    faces = side.faces or ()
    if command.effect is PlotEffect.REPLACE:
        return [DiceChanged(action.roll, side.character, swapped(faces, command.replace or 1, command.number), "plot")]
    added = context.dice.roll("added", min(1, MOST_DICE - len(faces)))
    return [DiceChanged(action.roll, side.character, faces + added, "plot")]


RULES = (Rule(UsePlotDie, admit_use_plot_die, use_plot_die, gm_only=True),)
